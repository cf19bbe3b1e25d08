//! Bounds every number and list of a block, which may have come from a link.

use std::ops::RangeInclusive;

use super::{
    Action, Allies, BlockFault, Boon, Contest, Cost, Counterspell, Effect, Ending, Harm,
    MAX_ACTIONS, MAX_ATTACKS, MAX_BONUS, MAX_CREATURES, MAX_DAMAGE_PARTS, MAX_HIT_POINTS,
    MAX_LEVEL, OnHit, Rank, Refill, Save, StatBlock, Targets, Timing, Trait,
};
use crate::compute::dice::MAX_SIDES;

const MAX_NAME_BYTES: usize = 1_000;
const MAX_AFFLICTIONS: usize = 20;
/// The engine keeps a bit for each.
const MAX_EXTRAS: usize = 64;
const MAX_USES: u32 = 100_000;

type Checked = Result<(), BlockFault>;

fn require(holds: bool, fault: BlockFault) -> Checked {
    if holds { Ok(()) } else { Err(fault) }
}

fn within<T: PartialOrd>(value: T, range: RangeInclusive<T>, what: &'static str) -> Checked {
    require(range.contains(&value), BlockFault::OutOfRange(what))
}

fn check_bonus(bonus: i32) -> Checked {
    require((-MAX_BONUS..=MAX_BONUS).contains(&bonus), BlockFault::Bonus)
}

fn check_points(points: i32) -> Checked {
    within(points, 0..=MAX_HIT_POINTS, "a number of hit points")
}

fn check_die(sides: Option<u32>) -> Checked {
    within(sides.unwrap_or(1), 1..=MAX_SIDES, "a die")
}

fn check_name(name: &str) -> Checked {
    within(name.len(), 0..=MAX_NAME_BYTES, "a name")
}

fn check_targets(&(Targets::Chosen(count) | Targets::Area(count)): &Targets) -> Checked {
    within(count, 0..=MAX_USES, "a number of targets")
}

fn check_allies(who: Allies) -> Checked {
    match who {
        Allies::Itself => Ok(()),
        Allies::UpTo(count) => within(count, 1..=MAX_CREATURES, "a number of allies"),
    }
}

fn check_harm(harm: &Harm) -> Checked {
    require(
        harm.damage.len() <= MAX_DAMAGE_PARTS,
        BlockFault::DamageParts,
    )?;
    check_die(harm.saps_strength)?;
    let mut afflictions = harm.afflictions.iter().chain(&harm.on_bad_failure);
    within(
        afflictions.clone().count(),
        0..=MAX_AFFLICTIONS,
        "a list of conditions",
    )?;
    afflictions.try_for_each(|affliction| match affliction.ends {
        Ending::Save { dc, .. }
        | Ending::SaveOrSuffer { dc, .. }
        | Ending::SaveOrWorsen { dc, .. }
        | Ending::Escape(dc) => check_bonus(dc),
        _ => Ok(()),
    })
}

fn check_save(save: &Save) -> Checked {
    check_bonus(save.dc).and(check_harm(&save.failure))
}

fn check_boon(boon: &Boon) -> Checked {
    check_allies(boon.who)?;
    check_die(boon.bonus_die)?;
    check_bonus(boon.armour_class)?;
    check_points(boon.temporary_hit_points)?;
    within(
        boon.resistances.len(),
        0..=MAX_ACTIONS,
        "a list of resistances",
    )
}

impl StatBlock {
    /// Whether the engine can run this block.
    pub fn check(&self) -> Result<(), BlockFault> {
        require(
            (1..=MAX_HIT_POINTS).contains(&self.hit_points),
            BlockFault::HitPoints,
        )?;
        let actions = self.actions.len().max(self.legendary_actions as usize);
        require(actions <= MAX_ACTIONS, BlockFault::Actions)?;
        check_name(&self.name).and(check_name(&self.kind))?;
        if let Rank::Level(level) = self.rank {
            within(level, 1..=MAX_LEVEL, "a level")?;
        }
        let lists = [
            self.traits.len(),
            self.resources.len(),
            self.defences.len(),
            self.absorbs.len(),
            self.condition_immunities.len(),
            self.steadfast_against.len(),
        ];
        lists
            .into_iter()
            .try_for_each(|length| within(length, 0..=MAX_ACTIONS, "a list"))?;
        let extras = self
            .traits
            .iter()
            .filter(|it| matches!(it, Trait::OnHit(_)));
        within(extras.count(), 0..=MAX_EXTRAS, "a list of extras on a hit")?;
        let numbers = [self.armour_class, self.initiative, self.extra_strength];
        self.saves
            .into_iter()
            .chain(numbers)
            .try_for_each(check_bonus)?;
        if let Some(heads) = self.heads {
            require(heads.count <= MAX_ATTACKS, BlockFault::Attacks)?;
            check_points(heads.severed_by).and(check_points(heads.healing))?;
        }
        if let Some(rule) = self.regurgitates {
            check_bonus(rule.dc).and(check_points(rule.damage))?;
        }
        if let Some(Counterspell {
            cost,
            contest: Contest::Check(number) | Contest::Save(number),
        }) = self.counterspell
        {
            check_bonus(number).and(self.check_cost(cost))?;
        }
        for resource in &self.resources {
            check_name(&resource.name).and(within(
                resource.uses,
                0..=MAX_USES,
                "a number of uses",
            ))?;
            if let Refill::Recharge(least) = resource.refill {
                within(least, 1..=6, "a recharge")?;
            }
        }
        self.actions
            .iter()
            .try_for_each(|action| self.check_action(action))?;
        self.traits
            .iter()
            .try_for_each(|passive| self.check_trait(passive))
    }

    fn check_cost(&self, cost: Option<Cost>) -> Checked {
        cost.map_or(Ok(()), |cost| {
            require(cost.resource < self.resources.len(), BlockFault::Reference).and(within(
                cost.uses,
                0..=MAX_USES,
                "a cost",
            ))
        })
    }

    /// The actions must be there, and none of them a routine.
    fn check_singles(&self, indexes: &[usize]) -> Checked {
        let is_single = |&index: &usize| {
            (self.actions.get(index)).is_some_and(|it| !matches!(it.effect, Effect::Routine(_)))
        };
        require(indexes.len() <= MAX_ACTIONS, BlockFault::Actions).and(require(
            indexes.iter().all(is_single),
            BlockFault::Reference,
        ))
    }

    fn check_trait(&self, passive: &Trait) -> Checked {
        match passive {
            Trait::Parry {
                name, bonus, cost, ..
            } => check_name(name)
                .and(check_bonus(*bonus))
                .and(self.check_cost(*cost)),
            Trait::OnHit(OnHit {
                name,
                harm,
                save,
                cost,
                attacks,
                ..
            }) => check_name(name)
                .and(check_harm(harm))
                .and(save.iter().try_for_each(check_save))
                .and(self.check_cost(*cost))
                .and(self.check_singles(attacks)),
            Trait::Regeneration { hit_points, .. } => check_points(*hit_points),
            Trait::Retaliation { name, .. } => check_name(name),
            Trait::LegendaryResistance(uses) => within(*uses, 0..=MAX_USES, "a number of uses"),
            _ => Ok(()),
        }
    }

    fn check_action(&self, action: &Action) -> Checked {
        check_name(&action.name).and(self.check_cost(action.cost))?;
        within(action.spell_level, 0..=9, "a spell's level")?;
        if let Timing::Legendary(cost) = action.timing {
            within(cost, 1..=MAX_ACTIONS as u32, "a legendary cost")?;
        }
        match &action.effect {
            Effect::Routine(steps) => {
                let count: u64 = steps.iter().map(|step| u64::from(step.count.max(1))).sum();
                require(count <= MAX_ATTACKS.into(), BlockFault::Attacks)?;
                steps
                    .iter()
                    .try_for_each(|step| self.check_singles(&step.options))
            }
            Effect::Attack(attack) => check_bonus(attack.bonus)
                .and(check_harm(&attack.hit))
                .and(attack.rider.iter().try_for_each(check_save)),
            Effect::Save { targets, save } => check_targets(targets).and(check_save(save)),
            Effect::Automatic { targets, harm } => check_targets(targets).and(check_harm(harm)),
            Effect::Boon(boon) => check_boon(boon),
            Effect::Heal(heal) => check_allies(heal.who),
        }
    }
}
