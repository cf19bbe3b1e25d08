//! What the simulator made of each part of a stat block, in words.

use crate::compute::fight::{
    Action, Affliction, Allies, Attack, Boon, Condition, Damage, Defence, Effect, Ending, Finish,
    Harm, Healing, Rank, Reach, Refill, Requirement, Response, Save, Source, StatBlock, Success,
    Targets, Timing, Trait,
};
use crate::import::fifth::Field;

fn list(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// A name without its uses or its spell level.
pub fn bare(name: &str) -> &str {
    name.split('(').next().unwrap_or_default().trim()
}

fn defended(defence: &Defence) -> String {
    let proviso = if defence.only_mundane {
        "nonmagical "
    } else {
        ""
    };
    format!("{proviso}{}", defence.against)
}

pub fn header(field: Field, written: &str, block: &StatBlock) -> Option<String> {
    let defences = |response| {
        let matching = block
            .defences
            .iter()
            .filter(move |defence| defence.response == response);
        matching.map(defended)
    };
    let conditions = block.condition_immunities.iter().map(ToString::to_string);
    let saves = ["Str", "Dex", "Con", "Int", "Wis", "Cha"]
        .iter()
        .zip(block.saves);
    let text = match (field, block.rank) {
        (Field::ArmourClass, _) => format!("AC {}", block.armour_class),
        (Field::HitPoints, _) => format!("{} HP", block.hit_points),
        (Field::Initiative, _) => format!("{:+}", block.initiative),
        (Field::Scores, _) => "For saves and initiative".to_owned(),
        (Field::Saves, _) => format!(
            "Saves {}",
            list(saves.map(|(name, save)| format!("{name} {save:+}")), ", ")
        ),
        (Field::Vulnerabilities, _) => list(defences(Response::Vulnerable), ", "),
        (Field::Resistances, _) => list(defences(Response::Resistant), ", "),
        (Field::Immunities, _) => {
            // The 2024 layout lists conditions here too.
            let written = written.to_lowercase().replace("lyzed", "lysed");
            let own = conditions.filter(|name| written.contains(name));
            list(defences(Response::Immune).chain(own), ", ")
        }
        (Field::ConditionImmunities, _) => list(conditions, ", "),
        (Field::Challenge, Rank::Challenge(rating)) => format!("CR {rating}"),
        (Field::Level, Rank::Level(level)) => format!("Level {level}"),
        (Field::LegendaryUses, _) => format!("{} a round", block.legendary_actions),
        _ => String::new(),
    };
    (!text.is_empty()).then_some(text)
}

/// What `block` has that `lesser` lacks, where both are read from nearly the same text.
pub fn gains(block: &StatBlock, lesser: &StatBlock) -> Vec<String> {
    fn added<'a, T: PartialEq>(all: &'a [T], some: &'a [T]) -> impl Iterator<Item = &'a T> {
        all.iter().filter(|each| !some.contains(each))
    }
    let mut gains = Vec::new();
    let mut gain = |lead: &str, items: Vec<String>| {
        gains.extend((!items.is_empty()).then(|| format!("{lead} {}", items.join(", "))));
    };
    for (lead, response) in [
        ("Resists", Response::Resistant),
        ("Immune to", Response::Immune),
        ("Vulnerable to", Response::Vulnerable),
    ] {
        let new = added(&block.defences, &lesser.defences).filter(|it| it.response == response);
        gain(lead, new.map(defended).collect());
    }
    for (lead, all, some) in [
        (
            "Cannot be",
            &block.condition_immunities,
            &lesser.condition_immunities,
        ),
        (
            "Advantage against being",
            &block.steadfast_against,
            &lesser.steadfast_against,
        ),
    ] {
        gain(lead, added(all, some).map(ToString::to_string).collect());
    }
    gain(
        "Healed by",
        added(&block.absorbs, &lesser.absorbs)
            .map(ToString::to_string)
            .collect(),
    );
    let pools = added(&block.resources, &lesser.resources);
    gain(
        "Has",
        pools
            .map(|pool| format!("{} × {}", pool.uses, pool.name))
            .collect(),
    );
    let is_magical = |block: &StatBlock| {
        block
            .actions
            .iter()
            .any(|it| it.source == Source::MagicWeapon)
    };
    let heads = block.heads.filter(|_| lesser.heads.is_none());
    let regurgitation = block.regurgitates.filter(|_| lesser.regurgitates.is_none());
    let others = [
        (is_magical(block) && !is_magical(lesser)).then(|| "Its attacks count as magical".into()),
        (block.armour_class != lesser.armour_class).then(|| format!("AC {}", block.armour_class)),
        (block.saves != lesser.saves)
            .then(|| header(Field::Saves, "", block))
            .flatten(),
        (block.initiative != lesser.initiative)
            .then(|| format!("Initiative {:+}", block.initiative)),
        (block.counterspell.is_some() && lesser.counterspell.is_none())
            .then(|| "Counters spells".into()),
        heads.map(|it| {
            format!(
                "{} heads, each lost to {} damage in a turn",
                it.count, it.severed_by
            )
        }),
        regurgitation.map(|it| {
            format!(
                "{} damage from within forces a DC {} save",
                it.damage, it.dc
            )
        }),
    ];
    gains.extend(others.into_iter().flatten());
    if gains.is_empty() {
        gains.extend(added(&block.actions, &lesser.actions).map(|it| action(it, "", block)));
        gains.extend(added(&block.traits, &lesser.traits).map(passive));
    }
    gains
}

pub fn passive(found: &Trait) -> String {
    match found {
        Trait::PackTactics => "Advantage in melee while an ally can act".into(),
        Trait::Reckless => "Advantage for its melee attacks, and for attacks on it".into(),
        Trait::BloodFrenzy => "Advantage in melee against the hurt".into(),
        Trait::Invisible => "Unseen".into(),
        Trait::Gaze => "Its enemies avert their eyes".into(),
        Trait::Elusive => "Attacks on it have disadvantage".into(),
        Trait::NoCriticalHits => "Suffers no critical hits".into(),
        Trait::MagicResistance => "Advantage on saves against magic".into(),
        Trait::LegendaryResistance(uses) => format!("Turns {uses} failed saves into successes"),
        Trait::Evasion => "No damage on a Dexterity save, and half on a failure".into(),
        Trait::UncannyDodge => "Halves one hit a round".into(),
        Trait::Parry { bonus, .. } => format!("{bonus:+} AC as a reaction"),
        Trait::Regeneration {
            hit_points,
            stopped_by,
            ..
        } if stopped_by.is_empty() => format!("Regains {hit_points} HP a turn"),
        Trait::Regeneration {
            hit_points,
            stopped_by,
            ..
        } => {
            format!(
                "Regains {hit_points} HP a turn, unless hurt by {}",
                list(stopped_by.iter().map(ToString::to_string), " or ")
            )
        }
        Trait::UndeadFortitude => "May stay at 1 HP on a Constitution save".into(),
        Trait::Relentless(_) => "Stays at 1 HP once".into(),
        Trait::Retaliation { damage: dealt, .. } => {
            format!("{} to whoever hits it in melee", damage(dealt))
        }
        Trait::OnHit(extra) => format!(
            "On a {}hit{}{}: {}{}",
            if extra.needs_critical {
                "critical "
            } else {
                ""
            },
            extra.when.map_or(String::new(), |when| format!(" {when}")),
            if extra.once_per_turn {
                ", once a turn"
            } else {
                ""
            },
            harm(&extra.harm),
            extra.save.as_ref().map(save).unwrap_or_default()
        ),
    }
}

pub fn action(action: &Action, feature: &str, block: &StatBlock) -> String {
    let whom = |targets: &Targets| match targets {
        Targets::Chosen(1) => String::new(),
        Targets::Chosen(count) | Targets::Area(count) => format!(", on up to {count}"),
    };
    let allies = |who: Allies| match who {
        Allies::Itself => "itself".to_owned(),
        Allies::UpTo(count) => format!("up to {count}"),
    };
    let mut parts = vec![match &action.effect {
        Effect::Routine(steps) => {
            let options = |options: &[usize]| {
                list(
                    options
                        .iter()
                        .map(|&option| block.actions[option].name.clone()),
                    " or ",
                )
            };
            list(
                steps
                    .iter()
                    .map(|step| format!("{} × {}", step.count, options(&step.options))),
                ", then ",
            )
        }
        Effect::Attack(made) => attack(made),
        Effect::Save {
            targets,
            save: forced,
        } => save(forced) + &whom(targets),
        Effect::Automatic {
            targets,
            harm: dealt,
        } => harm(dealt) + &whom(targets),
        Effect::Heal(heal) => match &heal.amount {
            Healing::Roll(dice) => format!("Heals {dice}, for {}", allies(heal.who)),
            Healing::FromPool => "Heals from its pool".into(),
        },
        Effect::Boon(help) => format!("{}, for {}", boon(help), allies(help.who)),
    }];
    parts.extend(
        action
            .requires
            .as_ref()
            .map(|requirement| match requirement {
                Requirement::Has(condition) => format!("only on the {condition}"),
                Requirement::HasAny(conditions) => {
                    let names: Vec<_> = conditions.iter().map(|it| it.name()).collect();
                    format!("only on the {}", names.join(" or "))
                }
                Requirement::HitPointsAtMost(most) => format!("only at {most} HP or fewer"),
                Requirement::Kind(kind) => format!("only on a {kind}"),
            }),
    );
    parts.extend(action.when.map(|when| format!("only {when}")));
    parts.extend(action.concentration.then(|| "concentration".into()));
    parts.extend(match action.timing {
        Timing::Bonus => Some("a bonus action".into()),
        Timing::Free => Some("takes no action".into()),
        Timing::Legendary(cost) => Some(format!("legendary, costing {cost}")),
        Timing::Reaction(trigger) => Some(format!("a reaction when it is {}", trigger.name())),
        Timing::Whenever(trigger) => Some(format!("whenever it is {}", trigger.name())),
        Timing::Death => Some("as it dies".into()),
        Timing::Action | Timing::Step => None,
    });
    parts.extend(
        action
            .cost
            .map(|cost| &block.resources[cost.resource])
            .map(|pool| match pool.refill {
                _ if action.source == Source::Spell && pool.name.ends_with("slots") => {
                    "from a slot".into()
                }
                Refill::Recharge(1) => "once a round".into(),
                Refill::Recharge(least) => format!("recharges on {least} or more"),
                Refill::ShortRest => format!("{} between rests", pool.uses),
                Refill::LongRest => format!("{} a day", pool.uses),
            }),
    );
    let name = if bare(&action.name) == bare(feature) {
        String::new()
    } else {
        format!("{}: ", action.name)
    };
    name + &parts.join("; ")
}

fn attack(attack: &Attack) -> String {
    let parts = [format!("{:+} to hit", attack.bonus), harm(&attack.hit)]
        .into_iter()
        .chain(attack.rider.as_ref().map(save))
        .chain((attack.reach == Reach::Ranged).then(|| "ranged".into()))
        .chain(
            attack
                .advantage_when
                .map(|when| format!("advantage {when}")),
        )
        .chain(attack.critical_when.map(|when| format!("critical {when}")));
    list(parts.filter(|part| !part.is_empty()), "; ")
}

fn damage(damage: &Damage) -> String {
    format!(
        "{} {}",
        damage.dice,
        damage.kind.map_or("damage", |kind| kind.name())
    )
}

fn save(save: &Save) -> String {
    let success = match save.success {
        Success::Nothing => "",
        Success::HalfDamage => " (half on a success)",
        Success::FullDamage => " (the damage either way)",
        Success::Immunity => " (safe from it after a success)",
    };
    format!(
        "DC {} {} save or {}{success}",
        save.dc,
        save.ability,
        harm(&save.failure)
    )
}

fn harm(harm: &Harm) -> String {
    let others = [
        harm.drains.then_some("drains maximum HP"),
        harm.feeds.map(|_| "heals the attacker"),
        harm.finish.map(|finish| match finish {
            Finish::DropsToZero => "drops to 0 HP",
            Finish::Dies => "dies",
            Finish::DiesAtZero => "dies at 0 HP",
        }),
    ];
    let parts = harm
        .damage
        .iter()
        .map(damage)
        .chain(harm.afflictions.iter().map(affliction))
        .chain(
            harm.on_bad_failure
                .iter()
                .map(|it| affliction(it) + " if it fails by 5"),
        )
        .chain(
            harm.saps_strength
                .map(|sides| format!("saps d{sides} Strength")),
        );
    list(
        parts.chain(others.into_iter().flatten().map(String::from)),
        " + ",
    )
}

fn affliction(affliction: &Affliction) -> String {
    let ends = match affliction.ends {
        Ending::Never if affliction.condition == Condition::Prone => String::new(),
        Ending::Never => " for the rest of the fight".into(),
        Ending::Turns(0 | 1) => " for a turn".into(),
        Ending::Turns(turns) => format!(" for {turns} turns"),
        Ending::Save { .. } | Ending::SaveOrSuffer { .. } => " until it saves".into(),
        Ending::SaveOrWorsen { becomes, .. } => format!(", and {becomes} on a second failure"),
        Ending::Escape(dc) => format!(" until it escapes (DC {dc})"),
        Ending::Action => " until it spends an action".into(),
        Ending::Swallowed => " while swallowed".into(),
        Ending::Damage => " until it is hurt".into(),
    };
    let ongoing = affliction
        .damage_per_turn
        .as_ref()
        .map(|each| format!(" ({} a turn)", damage(each)));
    format!(
        "{}{ends}{}",
        affliction.condition,
        ongoing.unwrap_or_default()
    )
}

fn boon(boon: &Boon) -> String {
    let parts = [
        boon.bonus_die
            .map(|sides| format!("+d{sides} to attacks and saves")),
        (boon.armour_class != 0).then(|| format!("{:+} AC", boon.armour_class)),
        boon.damage
            .as_ref()
            .map(|extra| format!("+{} a hit", damage(extra))),
        (!boon.resistances.is_empty()).then(|| {
            format!(
                "resists {}",
                list(boon.resistances.iter().map(ToString::to_string), ", ")
            )
        }),
        boon.advantage.then(|| "advantage".into()),
        boon.elusive.then(|| "harder to hit".into()),
        (boon.temporary_hit_points > 0)
            .then(|| format!("{} temporary HP", boon.temporary_hit_points)),
    ];
    list(parts.into_iter().flatten(), ", ")
}
