//! All that can be worked out before a die is rolled.

use super::moves::{Deed, Extra, Move};
use super::status::{self, Guard, Status, Types};
use super::table::{Roll, Tables};
use super::worth;
use crate::compute::fight::{
    Circumstance, Cost, Counterspell, Group, Heads, Refill, Regurgitation, Resource, Rules, Side,
    Source, StatBlock, Timing, Trait,
};

#[derive(Debug)]
pub struct Plan {
    pub rules: Rules,
    /// The party's kinds, then the foes'.
    pub sides: [Vec<Kind>; 2],
    /// Each creature's name, by id.
    pub names: Vec<String>,
}

/// What the creatures of one group share.
#[derive(Debug, Default)]
pub struct Kind {
    pub count: u32,
    /// Its place among its side's kinds, which indexes an enemy move's prospects.
    pub index: usize,
    pub creature_type: String,
    pub armour_class: i32,
    pub hit_points: i32,
    pub hit_dice: Option<HitDice>,
    pub initiative: i32,
    pub saves: [i32; 6],
    pub guard: Guard,
    pub absorbs: Types,
    pub immunities: Status,
    pub steadfast_against: Status,
    pub strength: i32,
    pub counterspell: Option<Counterspell>,
    pub heads: Option<Heads>,
    pub regurgitates: Option<Regurgitation>,
    pub status: Status,
    pub resources: Vec<Resource>,
    pub moves: Vec<Move>,
    pub menus: Menus,
    /// When it has nothing to decide: the one attack that it makes, and how many times.
    pub habit: Option<(usize, u32)>,
    /// The strongest first.
    pub extras: Vec<Extra>,
    /// It gains by hitting one target twice, so its routine does not change target.
    pub keeps_target: bool,
    pub parries: Vec<Parry>,
    pub retaliation: Option<(String, Roll)>,
    pub regeneration: Regeneration,
    /// The greatest blow that Relentless withstands.
    pub relentless: i32,
    pub legendary_actions: u32,
    pub legendary_resistances: u32,
    /// Its mean damage in a round.
    pub threat: f32,
}

/// Indexes of the moves with each timing, the most promising first.
#[derive(Debug, Default)]
pub struct Menus {
    pub action: Vec<usize>,
    pub bonus: Vec<usize>,
    /// The bonus actions that may be better taken before the action.
    pub opening: Vec<usize>,
    pub free: Vec<usize>,
    pub legendary: Vec<usize>,
    pub death: Vec<usize>,
    /// What it does when provoked.
    pub answers: Vec<usize>,
}

#[derive(Debug)]
pub struct Parry {
    pub name: String,
    pub bonus: i32,
    pub cost: Option<Cost>,
    pub at_range: bool,
    pub lasts: bool,
}

#[derive(Debug)]
pub struct HitDice {
    pub all: Roll,
    pub count: u32,
    pub sides: u32,
}

#[derive(Debug, Default)]
pub struct Regeneration {
    pub hit_points: i32,
    pub stopped_by: Types,
    pub from_zero: bool,
}

impl Plan {
    pub fn new(party: &[Group], foes: &[Group], rules: &Rules) -> Self {
        let mut tables = Tables::default();
        let mut sides = [party, foes].map(|side| {
            let groups = side.iter().filter(|group| group.count > 0).enumerate();
            let kind = |(index, group): (usize, &Group)| Kind {
                count: group.count,
                index,
                ..Kind::new(&group.block, rules, &mut tables)
            };
            groups.map(kind).collect::<Vec<_>>()
        });
        worth::appraise(&mut sides);
        sides.iter_mut().flatten().for_each(Kind::write_menus);
        Self {
            rules: *rules,
            sides,
            names: [party, foes].map(Group::names).concat(),
        }
    }

    pub fn kinds(&self, side: Side) -> &[Kind] {
        &self.sides[side as usize]
    }
}

impl Kind {
    fn new(block: &StatBlock, rules: &Rules, tables: &mut Tables) -> Self {
        let hit_dice = block.hit_dice.as_ref().and_then(|dice| {
            let pool = dice.pools().first()?;
            Some(HitDice {
                all: tables.roll(dice),
                count: pool.count,
                sides: pool.sides,
            })
        });
        let mut kind = Self {
            creature_type: block.kind.clone(),
            armour_class: block.armour_class,
            hit_points: block.hit_points,
            hit_dice,
            initiative: block.initiative,
            saves: block.saves,
            guard: Guard::of(block),
            absorbs: status::any_of(&block.absorbs),
            immunities: status::of_all(&block.condition_immunities),
            steadfast_against: status::of_all(&block.steadfast_against),
            strength: 10 + block.extra_strength,
            counterspell: block.counterspell,
            heads: block.heads,
            regurgitates: block.regurgitates,
            resources: block.resources.clone(),
            moves: block
                .actions
                .iter()
                .map(|action| Move::new(action, rules, tables))
                .collect(),
            legendary_actions: block.legendary_actions,
            ..Self::default()
        };
        for passive in &block.traits {
            kind.status |= kind.learn(passive, tables);
        }
        kind.extras
            .sort_by(|a, b| b.hurt.mean().total_cmp(&a.hurt.mean()));
        let recharges = |pool: &Resource| matches!(pool.refill, Refill::Recharge(_));
        for (has, flag) in [
            (block.resources.iter().any(recharges), status::RECHARGES),
            (
                block.actions.iter().any(|it| it.timing.trigger().is_some()),
                status::RETALIATES,
            ),
            (block.counterspell.is_some(), status::COUNTERSPELLS),
            (block.heads.is_some(), status::MANY_HEADED),
            (block.regurgitates.is_some(), status::REGURGITATES),
            (block.legendary_actions > 0, status::LEGENDARY),
        ] {
            kind.status |= if has { flag } else { 0 };
        }
        kind
    }

    /// Notes a trait's numbers, and returns the bits that it sets.
    fn learn(&mut self, passive: &Trait, tables: &mut Tables) -> Status {
        match passive {
            Trait::PackTactics => status::PACK_TACTICS,
            Trait::Reckless => status::RECKLESS,
            Trait::BloodFrenzy => status::BLOOD_FRENZY,
            Trait::Invisible | Trait::Gaze => status::FAVOURED | status::ELUSIVE,
            Trait::Elusive => status::ELUSIVE,
            Trait::NoCriticalHits => status::NO_CRITICAL_HITS,
            Trait::MagicResistance => status::MAGIC_RESISTANCE,
            Trait::Evasion => status::EVASION,
            Trait::UncannyDodge => status::UNCANNY_DODGE,
            Trait::UndeadFortitude => status::UNDEAD_FORTITUDE,
            Trait::LegendaryResistance(uses) => {
                self.legendary_resistances = *uses;
                0
            }
            Trait::Relentless(most) => {
                self.relentless = *most;
                status::RELENTLESS
            }
            &Trait::Parry {
                ref name,
                bonus,
                cost,
                at_range,
                lasts,
            } => {
                self.parries.push(Parry {
                    name: name.clone(),
                    bonus,
                    cost,
                    at_range,
                    lasts,
                });
                status::PARRIES
            }
            Trait::Regeneration {
                hit_points,
                stopped_by,
                from_zero,
            } => {
                self.regeneration = Regeneration {
                    hit_points: *hit_points,
                    stopped_by: status::any_of(stopped_by),
                    from_zero: *from_zero,
                };
                status::REGENERATES
            }
            Trait::Retaliation { name, damage } => {
                self.retaliation = Some((name.clone(), tables.damage(damage, Source::Mundane)));
                status::RETALIATES
            }
            Trait::OnHit(extra) => {
                self.keeps_target |= extra.when == Some(Circumstance::SecondHit);
                self.extras.push(Extra::new(extra, tables));
                status::HAS_EXTRAS
            }
        }
    }

    fn write_menus(&mut self) {
        let moves = &self.moves;
        let menu = |wanted: fn(&Move) -> bool| {
            let mut menu: Vec<usize> = (0..moves.len())
                .filter(|&index| wanted(&moves[index]))
                .collect();
            menu.sort_by(|&a, &b| moves[b].ceiling.total_cmp(&moves[a].ceiling));
            menu
        };
        self.menus = Menus {
            action: menu(|it| it.terms.timing == Timing::Action),
            bonus: menu(|it| it.terms.timing == Timing::Bonus),
            opening: menu(|it| it.terms.timing == Timing::Bonus && it.is_support()),
            free: menu(|it| it.terms.timing == Timing::Free),
            legendary: menu(|it| matches!(it.terms.timing, Timing::Legendary(_))),
            death: menu(|it| it.terms.timing == Timing::Death),
            answers: menu(|it| it.terms.timing.trigger().is_some()),
        };
        self.habit = self.find_habit();
    }

    fn find_habit(&self) -> Option<(usize, u32)> {
        let is_unconditional =
            |it: &Move| it.terms.cost.is_none() && !it.choosy && it.terms.repeats.is_none();
        let repeated_attack = |index: usize| {
            let (attack, times) = match &self.moves[index].deed {
                Deed::Routine(steps) => match &steps[..] {
                    [step] if step.options.len() == 1 => (step.options[0], step.count),
                    _ => return None,
                },
                _ => (index, 1),
            };
            let is_attack = matches!(self.moves[attack].deed, Deed::Strike(_));
            (is_attack
                && is_unconditional(&self.moves[index])
                && is_unconditional(&self.moves[attack]))
            .then_some((attack, times))
        };
        let ways: Vec<_> = self
            .menus
            .action
            .iter()
            .map(|&index| repeated_attack(index))
            .collect::<Option<_>>()?;
        let most = ways.iter().copied().max()?;
        let is_all = self.menus.bonus.is_empty()
            && self.menus.free.is_empty()
            && self.heads.is_none()
            && !self.keeps_target;
        (is_all && ways.iter().all(|way| way.0 == most.0)).then_some(most)
    }
}
