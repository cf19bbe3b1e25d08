//! What the simulator made of each part of a stat block, in words.

use crate::compute::fight::{
    Action, Affliction, Allies, Boon, Damage, Effect, Ending, Finish, Harm, Healing, Rank, Refill,
    Requirement, Response, Save, Source, StatBlock, Success, Targets, Timing, Trait,
};
use crate::import::fifth::{Feature, Field, Sheet};

fn list(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

pub fn header(field: Field, block: &StatBlock) -> Option<String> {
    let defences = |response| {
        let matching = block
            .defences
            .iter()
            .filter(move |defence| defence.response == response);
        matching.map(|defence| {
            format!(
                "{}{}",
                if defence.only_mundane {
                    "nonmagical "
                } else {
                    ""
                },
                defence.against
            )
        })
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
        (Field::Immunities, _) => list(defences(Response::Immune).chain(conditions), ", "),
        (Field::ConditionImmunities, _) => list(conditions, ", "),
        (Field::Challenge, Rank::Challenge(rating)) => format!("CR {rating}"),
        (Field::Level, Rank::Level(level)) => format!("Level {level}"),
        (Field::LegendaryUses, _) => format!("{} a round", block.legendary_actions),
        _ => String::new(),
    };
    (!text.is_empty()).then_some(text)
}

/// The passive traits that would be lost without this feature.
pub fn traits(sheet: &Sheet, feature: &Feature) -> Vec<String> {
    let alone = |features| {
        Sheet {
            features,
            fields: sheet.fields.clone(),
            ..Sheet::default()
        }
        .stat_block()
        .unwrap_or_default()
    };
    // A smite needs the slots of a spell list.
    let lists: Vec<_> = sheet
        .features
        .iter()
        .filter(|other| {
            *other != feature
                && other.name.contains("pellcasting")
                && feature.prose.contains("slot")
        })
        .cloned()
        .collect();
    let with = alone([&lists[..], std::slice::from_ref(feature)].concat());
    let mut texts: Vec<_> = with.traits[alone(lists).traits.len().min(with.traits.len())..]
        .iter()
        .map(passive)
        .collect();
    texts.dedup();
    if feature.prose.contains("are magical") {
        texts.push("Its attacks count as magical".into());
    }
    texts
}

fn passive(found: &Trait) -> String {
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
            "On a hit: {}{}",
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
        Effect::Attack(attack) => {
            let parts = [format!("{:+} to hit", attack.bonus), harm(&attack.hit)]
                .into_iter()
                .chain(attack.rider.as_ref().map(save));
            list(parts.filter(|part| !part.is_empty()), "; ")
        }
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
    let name = if action.name == feature {
        String::new()
    } else {
        format!("{}: ", action.name)
    };
    name + &parts.join("; ")
}

fn damage(damage: &Damage) -> String {
    format!(
        "{} {}",
        damage.dice,
        damage.kind.map_or("damage", |kind| kind.name())
    )
}

fn save(save: &Save) -> String {
    let half = if save.success == Success::HalfDamage {
        " (half on a success)"
    } else {
        ""
    };
    format!(
        "DC {} {} save or {}{half}",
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
        .chain(harm.afflictions.iter().map(affliction));
    list(
        parts.chain(others.into_iter().flatten().map(String::from)),
        " + ",
    )
}

fn affliction(affliction: &Affliction) -> String {
    let ends = match affliction.ends {
        Ending::Never => String::new(),
        Ending::Turns(0 | 1) => " for a turn".into(),
        Ending::Turns(turns) => format!(" for {turns} turns"),
        Ending::Save { .. } | Ending::SaveOrSuffer { .. } => " until it saves".into(),
        Ending::SaveOrWorsen { becomes, .. } => format!(", and {becomes} on a second failure"),
        Ending::Escape(_) => " until it escapes".into(),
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
