//! What each move promises against each kind of enemy, in hit points dealt or spared.
//!
//! These figures only rank a creature's choices. They never decide what a roll does, so rough
//! weights are enough.

use super::moves::{Ailment, Deed, Hurt, Move, Peril};
use super::plan::Kind;
use super::status::{self, Status};
use crate::compute::fight::{
    Boon, Condition, Ending, Finish, MAX_HIT_POINTS, Refill, Requirement, Timing, WhileHolding,
    chance_to_fail, chance_to_hit,
};

/// How many more rounds a creature plans for.
pub const ROUNDS_AHEAD: f32 = 3.0;

/// The share of a victim's damage that each condition is worth for a turn, the worst first.
const SEVERITY: [(Status, f32); 8] = [
    (status::PETRIFIED | status::HELPLESS, 1.5),
    (status::CANNOT_ACT, 1.0),
    (status::CONFUSED, 0.8),
    (status::BLINDED | status::RESTRAINED, 0.5),
    (
        status::HINDERED & !(status::PRONE | status::RATTLED) | status::SLOWED,
        0.3,
    ),
    (status::RATTLED | status::of(Condition::Outlined), 0.15),
    (status::PRONE, 0.05),
    (
        status::GRAPPLED | status::FESTERING | status::of(Condition::Reeling),
        0.02,
    ),
];

#[derive(Debug, Clone, Copy, Default)]
pub struct Prospect {
    /// The chance of a hit, or of a failed save.
    pub lands: f32,
    pub damage: f32,
    /// The damage when it does not land.
    pub otherwise: f32,
    /// The worth of its conditions when it lands.
    pub control: f32,
}

impl Prospect {
    /// The mean damage that a target with so many hit points can take from it.
    #[inline]
    pub fn damage_within(&self, hit_points: f32) -> f32 {
        // Overkill counts a little, since a bigger blow is surer to finish the job.
        let useful = |damage: f32| {
            if damage > hit_points {
                hit_points * (1.1 - 0.1 * hit_points / damage)
            } else {
                damage
            }
        };
        self.lands * useful(self.damage) + (1.0 - self.lands) * useful(self.otherwise)
    }

    fn most(&self, hit_points: i32) -> f32 {
        self.damage_within(hit_points as f32) + self.lands * self.control
    }
}

/// Fills in every move's prospects and every kind's threat.
pub fn appraise(sides: &mut [Vec<Kind>; 2]) {
    // A condition is worth a share of its victim's threat, which the first pass finds.
    for _pass in 0..2 {
        let [party, foes] = sides;
        appraise_side(party, foes);
        appraise_side(foes, party);
    }
}

fn mean_over(kinds: &[Kind], value: impl Fn(&Kind) -> f32) -> f32 {
    kinds
        .iter()
        .map(|kind| kind.count as f32 * value(kind))
        .sum::<f32>()
        / headcount(kinds)
}

fn headcount(kinds: &[Kind]) -> f32 {
    kinds.iter().map(|kind| kind.count as f32).sum()
}

fn appraise_side(side: &mut [Kind], enemies: &[Kind]) {
    let incoming = mean_over(enemies, |enemy| enemy.threat) * headcount(enemies) / headcount(side);
    for kind in side {
        let at_will = kind.extras.iter().filter(|extra| {
            extra.terms.attacks.is_empty()
                && extra.terms.cost.is_none()
                && extra.terms.when.is_none()
                && !extra.terms.needs_critical
        });
        let extra_damage: f32 = at_will.map(|extra| extra.hurt.mean()).sum();
        for it in &mut kind.moves {
            it.prospects = enemies
                .iter()
                .map(|enemy| prospect(it, enemy, extra_damage))
                .collect();
            let useless = it
                .prospects
                .iter()
                .filter(|prospect| prospect.most(1) == 0.0)
                .count();
            it.choosy = it.terms.requires.is_some()
                || it.terms.when.is_some()
                || it.terms.while_holding != WhileHolding::Usable
                || it.is_once_each()
                || it.only_afflicts()
                || (1..enemies.len()).contains(&useless);
            it.thrift = match it
                .terms
                .cost
                .map(|cost| kind.resources[cost.resource].refill)
            {
                None | Some(Refill::Recharge(_)) => 1.0,
                Some(Refill::ShortRest | Refill::LongRest) => 0.8,
            };
        }
        let (threat, hits) = threat(kind, enemies);
        kind.threat = threat;
        for index in 0..kind.moves.len() {
            credit_openings(&mut kind.moves, index);
        }
        for index in 0..kind.moves.len() {
            kind.moves[index].ceiling = ceiling(&kind.moves[index], &kind.moves, enemies);
            if let Deed::Boon(favour) = &mut kind.moves[index].deed {
                favour.worth = boon_worth(&favour.boon, threat, hits, incoming);
            }
        }
    }
}

/// A move that brings about what another requires, as a grab does for a bite, shares its worth.
fn credit_openings(moves: &mut [Move], index: usize) {
    let inflicts = moves[index].inflicts;
    let is_opened = |it: &&Move| inflicts & it.needs != 0;
    for enemy in 0..moves[index].prospects.len() {
        let gains = moves
            .iter()
            .filter(is_opened)
            .map(|it| it.prospects[enemy].most(100));
        let gain = gains.fold(0.0, f32::max);
        let prospect = &mut moves[index].prospects[enemy];
        if prospect.control > 0.0 {
            prospect.control += gain / 2.0;
        }
    }
}

/// Adds up `value` over a move's steps, taking the best option of each.
fn over_steps(it: &Move, moves: &[Move], value: &impl Fn(&Move) -> f32) -> f32 {
    let Deed::Routine(steps) = &it.deed else {
        return value(it);
    };
    let best = |options: &[usize]| {
        options
            .iter()
            .map(|&option| value(&moves[option]))
            .fold(0.0, f32::max)
    };
    steps
        .iter()
        .map(|step| step.count as f32 * best(&step.options))
        .sum()
}

fn targets(it: &Move, enemies: &[Kind]) -> f32 {
    match &it.deed {
        Deed::Blast(blast) => (blast.targets as f32).min(headcount(enemies)),
        _ => 1.0,
    }
}

/// Its mean damage in a round, and its mean number of hits.
fn threat(kind: &Kind, enemies: &[Kind]) -> (f32, f32) {
    let in_a_round = |value: &dyn Fn(&Move, &Kind) -> f32| {
        let on_average = |it: &Move| {
            f32::from(it.terms.is_usual()) * mean_over(enemies, |enemy| value(it, enemy))
        };
        let best = |timing: Timing| {
            let menu = kind.moves.iter().filter(|it| it.terms.timing == timing);
            let share = |it: &Move| if it.terms.cost.is_some() { 0.5 } else { 1.0 };
            menu.map(|it| share(it) * over_steps(it, &kind.moves, &on_average))
                .fold(0.0, f32::max)
        };
        best(Timing::Action)
            + best(Timing::Bonus)
            + best(Timing::Legendary(1)) * kind.legendary_actions as f32
    };
    let damage = in_a_round(&|it, enemy| {
        targets(it, enemies) * it.prospects[enemy.index].damage_within(enemy.hit_points as f32)
    });
    let hits = in_a_round(&|it, enemy| match it.deed {
        Deed::Strike(_) => it.prospects[enemy.index].lands,
        _ => 0.0,
    });
    (damage, hits)
}

fn ceiling(it: &Move, moves: &[Move], enemies: &[Kind]) -> f32 {
    let of_single = |it: &Move| {
        let each = enemies
            .iter()
            .map(|enemy| it.prospects[enemy.index].most(enemy.hit_points));
        match it.is_support() {
            true => f32::MAX,
            false => each.fold(0.0, f32::max) * targets(it, enemies),
        }
    };
    over_steps(it, moves, &of_single) * it.thrift * lasting_gain(it, ROUNDS_AHEAD)
}

/// What a move's worth is multiplied by for the repeats that it buys.
pub fn lasting_gain(it: &Move, rounds_left: f32) -> f32 {
    match it.terms.repeats {
        None => 1.0,
        Some(Timing::Action) => 1.0 + 0.2 * rounds_left,
        Some(_) => 1.0 + 0.7 * rounds_left,
    }
}

fn boon_worth(boon: &Boon, threat: f32, hits: f32, incoming: f32) -> f32 {
    // A point on a d20 moves damage by about a twelfth, and advantage by about a third.
    let bonus = boon
        .bonus_die
        .map_or(0.0, |sides| (sides as f32 + 1.0) / 2.0);
    let offence = bonus / 12.0 + f32::from(boon.advantage) / 3.0;
    let defence = bonus / 48.0
        + boon.armour_class as f32 / 12.0
        + f32::from(boon.elusive) / 3.0
        + (boon.resistances.len() as f32 / 8.0).min(0.5);
    let damage = boon
        .damage
        .as_ref()
        .map_or(0.0, |damage| damage.dice.mean() as f32);
    threat * offence
        + incoming * defence
        + hits * damage
        + boon.temporary_hit_points as f32 / ROUNDS_AHEAD
}

fn prospect(it: &Move, enemy: &Kind, extra_damage: f32) -> Prospect {
    if let Some(Requirement::Kind(wanted)) = &it.terms.requires
        && !enemy.creature_type.is_empty()
        && enemy.creature_type != *wanted
    {
        return Prospect::default();
    }
    match &it.deed {
        Deed::Strike(strike) => {
            let rider = (strike.rider.as_ref())
                .map_or(Prospect::default(), |rider| of_peril(rider, it, enemy));
            let damage = mean_damage(&strike.hit, enemy);
            let extra = if it.is_weapon() && damage > 0.0 {
                let types = status::from_source(it.damage_type(), it.terms.source);
                extra_damage * enemy.guard.admit(2, types) as f32 / 2.0
            } else {
                0.0
            };
            Prospect {
                lands: chance_to_hit(strike.bonus, enemy.armour_class) as f32,
                damage: damage + extra + rider.damage_within(enemy.hit_points as f32),
                otherwise: 0.0,
                control: control(&strike.hit, enemy) + rider.lands * rider.control,
            }
        }
        Deed::Blast(blast) => of_peril(&blast.peril, it, enemy),
        _ => Prospect::default(),
    }
}

fn of_peril(peril: &Peril, it: &Move, enemy: &Kind) -> Prospect {
    let mut lands = (peril.save).map_or(1.0, |(ability, dc)| {
        chance_to_fail(enemy.saves[ability as usize], dc) as f32
    });
    if enemy.status & status::MAGIC_RESISTANCE != 0 && !it.is_weapon() {
        lands *= lands;
    }
    let damage = mean_damage(&peril.hurt, enemy);
    Prospect {
        lands,
        damage,
        otherwise: damage * peril.success.share() as f32,
        control: control(&peril.hurt, enemy),
    }
}

fn mean_damage(hurt: &Hurt, enemy: &Kind) -> f32 {
    if matches!(hurt.finish, Some(Finish::Dies | Finish::DropsToZero)) {
        return MAX_HIT_POINTS as f32;
    }
    hurt.rolls
        .iter()
        .map(|roll| roll.mean * enemy.guard.admit(2, roll.types) as f32 / 2.0)
        .sum()
}

fn control(hurt: &Hurt, enemy: &Kind) -> f32 {
    let severity = |conditions: Status| {
        SEVERITY
            .iter()
            .find(|(mask, _)| mask & conditions != 0)
            .map_or(0.0, |found| found.1)
    };
    let worth = |ailment: &Ailment| {
        let conditions = ailment.against(enemy.immunities);
        let stays = |ability, dc| chance_to_fail(enemy.saves[ability as usize], dc) as f32;
        let turns = match ailment.ends {
            _ if conditions == 0 => 0.0,
            Ending::Never => ROUNDS_AHEAD,
            Ending::Turns(turns) => turns as f32,
            Ending::Save { ability, dc } | Ending::SaveOrSuffer { ability, dc } => {
                1.0 / (1.01 - stays(ability, dc))
            }
            Ending::SaveOrWorsen { ability, dc, .. } => {
                1.0 + 3.0 * ROUNDS_AHEAD * stays(ability, dc)
            }
            Ending::Escape(_) | Ending::Action | Ending::Swallowed => 2.0,
            Ending::Damage => 1.0,
        };
        let each_turn = ailment.each_turn.as_ref().map_or(0.0, |roll| roll.mean);
        let longest = if matches!(ailment.ends, Ending::SaveOrWorsen { .. }) {
            turns
        } else {
            ROUNDS_AHEAD
        };
        turns.min(longest) * (severity(conditions) * enemy.threat.max(1.0) + each_turn)
    };
    hurt.ailments.iter().map(worth).sum()
}
