//! What a hit or a failed save does: damage, conditions and how they end.

use super::amount::{Amount, amounts};
use super::{Gaps, Weight};
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Ability, Affliction, Condition, Damage, DamageType, Ending, Finish, Harm,
};
use crate::import::fifth::words::{Words, condition};

/// For a hold whose text gives no DC.
const LOOSE_HOLD: Ending = Ending::Escape(10);

/// Words that give the condition after them.
const GIVING: [&str; 12] = [
    " be ",
    "become ",
    "becomes ",
    " is ",
    " also ",
    " fall ",
    " falls ",
    "knocked ",
    "magically ",
    "has the ",
    "have the ",
    "give it the ",
];
/// Words that only mention it.
const MENTIONING: [&str; 7] = [
    "if the target is ",
    "if it is ",
    "while it has the ",
    "while it is ",
    "that has the ",
    "can't be ",
    "that is ",
];
/// Effects that the rules give no name.
const NAMELESS: [(&str, Condition); 6] = [
    ("against the target have advantage", Condition::Outlined),
    ("more than one attack", Condition::Slowed),
    ("disadvantage on the next attack", Condition::Rattled),
    ("disadvantage on strength-based", Condition::Weakened),
    (
        "disadvantage on ability checks and attack rolls",
        Condition::Weakened,
    ),
    ("subtracts the number rolled", Condition::Weakened),
];
/// Effects for which the engine has no terms.
const UNMODELLED: [(&str, Weight); 14] = [
    ("disadvantage on strength checks", Weight::Minor),
    ("to maintain concentration", Weight::Minor),
    ("disadvantage on", Weight::Matters),
    ("has advantage", Weight::Minor),
    ("penalty to", Weight::Minor),
    ("can't regain", Weight::Minor),
    ("either an action or", Weight::Minor),
    ("exhaustion", Weight::Matters),
    (") instead of dealing", Weight::Matters),
    ("critical hit", Weight::Minor),
    ("subtracts", Weight::Matters),
    ("adhesive", Weight::Matters),
    ("cursed", Weight::Minor),
    ("disease", Weight::Minor),
];

/// Reads a clause. `save` is the saving throw that was failed, if any.
pub fn read(text: &str, save: Option<(Ability, i32)>, gaps: &mut Gaps) -> Harm {
    let mut harm = Harm {
        drains: text
            .after("hit point maximum")
            .is_some_and(|rest| rest.before(". ").contains("equal to")),
        feeds: text
            .contains("regains hit points equal")
            .then_some(crate::compute::fight::Share::Whole),
        saps_strength: text
            .after("strength score")
            .and_then(|rest| rest.before(". ").number_after("1d"))
            .map(|sides| sides.clamp(1, 20) as u32),
        finish: finish(text),
        ..Harm::default()
    };
    let mut ongoing = Vec::new();
    for sentence in text.split(". ") {
        let is_afterthought = !harm.damage.is_empty();
        for amount in amounts(sentence) {
            if amount.is_average {
                gaps.note("its dice, so the average is used", Weight::Minor);
            }
            if amount.is_healing {
                gaps.quote(sentence, Weight::Matters);
            } else if is_conditional(&amount) {
                if amount.after.starts_with(" while enlarged") {
                    continue;
                }
                let is_choice = amount.after.has_any(&["two hands", "at range", " form"]);
                let weight = if is_choice {
                    Weight::Minor
                } else {
                    Weight::Matters
                };
                gaps.quote(&sentence[amount.before.len()..], weight);
            } else if is_ongoing(&amount, sentence) {
                match ongoing.is_empty() || amount.before.ends_with("plus ") {
                    true => ongoing.push(amount.damage),
                    false => gaps.quote(&sentence[amount.before.len()..], Weight::Matters),
                }
            } else if is_afterthought && !sentence.contains("also takes") {
                gaps.quote(sentence, Weight::Matters);
            } else {
                harm.damage.push(amount.damage);
            }
        }
        let nameless = NAMELESS
            .iter()
            .find(|(phrase, _)| sentence.contains(phrase));
        for condition in given(sentence).into_iter().chain(nameless.map(|it| it.1)) {
            if harm
                .afflictions
                .iter()
                .all(|known| known.condition != condition)
            {
                let ends = ending(condition, sentence, text, save, harm.afflictions.first());
                harm.afflictions.push(Affliction {
                    condition,
                    ends,
                    damage_per_turn: None,
                });
            }
        }
        if let Some((phrase, weight)) = UNMODELLED
            .iter()
            .find(|(phrase, _)| sentence.contains(phrase) && nameless.is_none())
        {
            let clause = sentence
                .split(", and ")
                .find(|clause| clause.contains(phrase));
            gaps.quote(clause.unwrap_or(sentence), *weight);
        }
    }
    if text.contains("strength score") {
        gaps.note(
            "what lost Strength does to attacks and saves",
            Weight::Matters,
        );
    }
    if text.contains("starts burning") && ongoing.is_empty() {
        ongoing.push(Damage {
            dice: Dice::new(1, 4, 0),
            kind: Some(DamageType::Fire),
        });
    }
    worsen(&mut harm, text, save);
    for damage in ongoing {
        add_ongoing(&mut harm, damage, text, save);
    }
    harm
}

fn finish(text: &str) -> Option<Finish> {
    let first = text.trim_start().before(". ").trim_end_matches('.');
    if first.ends_with_any(&["or die", "the target dies"]) {
        Some(Finish::Dies)
    } else if first.has_any(&["or drop to 0", "the target drops to 0"]) {
        Some(Finish::DropsToZero)
    } else {
        text.has_any(&[
            "is disintegrated",
            "dies if it is reduced to 0",
            "dust if reduced to 0",
        ])
        .then_some(Finish::DiesAtZero)
    }
}

fn is_conditional(amount: &Amount) -> bool {
    let depends = amount
        .after
        .starts_with_any(&[" if ", " while ", " with ", " for every "]);
    let is_alternative = amount.before.ends_with_any(&[" or ", "—or "]);
    is_alternative || depends && !amount.after.starts_with(" if it fails")
}

fn is_ongoing(amount: &Amount, sentence: &str) -> bool {
    let recurs =
        |text: &str| text.has_any(&["start of each", "end of each", "start of its next turn"]);
    let is_taken = amount.before.has_any(&["take", "lose"]);
    is_taken
        && (recurs(amount.after.before(" repeat").before("until")) || recurs(amount.before))
        && sentence.contains("turn")
}

/// What a save that fails by 5 or more adds to the `usual` harm, which it lasts as long as.
pub fn on_bad_failure(clause: &str, usual: &Harm) -> Vec<Affliction> {
    let ends = usual
        .afflictions
        .first()
        .map_or(Ending::Never, |it| it.ends);
    let is_worse = |it: &Condition| usual.afflictions.iter().all(|known| known.condition != *it);
    let mut named: Vec<_> = clause
        .words()
        .filter_map(condition)
        .filter(is_worse)
        .collect();
    named.dedup();
    let affliction = |condition| Affliction {
        condition,
        ends: if condition == Condition::Unconscious {
            Ending::Damage
        } else {
            ends
        },
        damage_per_turn: None,
    };
    named.into_iter().map(affliction).collect()
}

/// The conditions that a sentence inflicts.
fn given(sentence: &str) -> Vec<Condition> {
    let mut conditions = Vec::new();
    let (mut at, mut in_list) = (0, false);
    for token in sentence.split_inclusive(' ') {
        let before = &sentence[..at];
        at += token.len();
        let word = token.trim_end_matches(|c: char| !c.is_alphabetic());
        let condition = condition(word);
        let is_given = || {
            let continues = in_list && before.ends_with_any(&[", ", " and "]);
            let is_premise = word == "grappled" && sentence[at..].starts_with("by ");
            (continues || before.ends_with_any(&GIVING))
                && !before.ends_with_any(&MENTIONING)
                && !is_premise
                && !before.has_any(&["unless ", "lasts for"])
        };
        if (condition.is_some() || word == "deafened") && is_given() {
            conditions.extend(condition);
            in_list = true;
        }
    }
    conditions
}

fn repeated_save(text: &str, save: Option<(Ability, i32)>) -> Option<Ending> {
    let repeats = |sentence: &str| {
        sentence.contains("save ends")
            || sentence.contains("repeat")
                && sentence.has_any(&["each of its turns", "each of their turns", "each turn"])
    };
    let (ability, dc) = save.filter(|_| text.split(". ").any(repeats))?;
    Some(Ending::Save { ability, dc })
}

fn ending(
    condition: Condition,
    sentence: &str,
    text: &str,
    save: Option<(Ability, i32)>,
    first: Option<&Affliction>,
) -> Ending {
    let escape = text.number_after("escape dc ").or_else(|| {
        let check = text
            .split(". ")
            .find(|sentence| sentence.has_any(&["strength check", "(athletics)"]));
        check?.number_after("dc ")
    });
    let is_brief = sentence.has_any(&["until the end of", "until the start of"]);
    let depends = sentence.has_any(&["while poisoned", "this poison ends", "while charmed"]);
    match (condition, escape, first) {
        (Condition::Prone, ..) => Ending::Never,
        (Condition::Rattled, ..) => Ending::Turns(1),
        (Condition::Grappled, ..) => escape.map_or(LOOSE_HOLD, Ending::Escape),
        _ if sentence.contains("swallowed") => Ending::Swallowed,
        (_, Some(dc), _) if !is_brief && condition != Condition::Weakened => Ending::Escape(dc),
        _ if is_brief || sentence.contains("while deafened") => Ending::Turns(1),
        (Condition::Unconscious, ..) if text.has_any(&["wake", "takes damage"]) => Ending::Damage,
        (.., Some(first)) if depends => first.ends,
        _ => repeated_save(text, save).unwrap_or_else(|| {
            let breaks = text.has_any(&["takes damage", "takes any damage", "any harm", "harmful"]);
            if breaks && condition != Condition::Poisoned {
                Ending::Damage
            } else if condition == Condition::Restrained || text.has_any(&["attach", "engulf"]) {
                save.map_or(LOOSE_HOLD, |(_, dc)| Ending::Escape(dc))
            } else {
                Ending::Never
            }
        }),
    }
}

/// Folds "restrained, then petrified on a second failure" into one affliction.
fn worsen(harm: &mut Harm, text: &str, save: Option<(Ability, i32)>) {
    let Some((ability, dc)) = save else { return };
    let becomes = match text.after("second failure:") {
        Some(rest) => rest.words().find_map(condition),
        None => {
            (text.contains("petrified") && text.contains("repeat")).then_some(Condition::Petrified)
        }
    };
    let Some(becomes) = becomes else { return };
    if harm
        .afflictions
        .iter()
        .any(|affliction| affliction.condition != becomes)
    {
        harm.afflictions
            .retain(|affliction| affliction.condition != becomes);
        harm.afflictions[0].ends = Ending::SaveOrWorsen {
            ability,
            dc,
            becomes,
        };
    }
}

fn add_ongoing(harm: &mut Harm, damage: Damage, text: &str, save: Option<(Ability, i32)>) {
    let mut lasting = harm
        .afflictions
        .iter_mut()
        .filter(|a| a.condition != Condition::Prone);
    let last = lasting.next_back();
    let ends = if let Some(affliction) = last {
        if affliction.damage_per_turn.is_none() {
            affliction.damage_per_turn = Some(damage);
            return;
        }
        affliction.ends
    } else if text.has_any(&["douse", "burning", "its next turn"]) {
        Ending::Turns(1)
    } else if text.contains("attach") {
        LOOSE_HOLD
    } else {
        repeated_save(text, save).unwrap_or(Ending::Never)
    };
    harm.afflictions.push(Affliction {
        condition: Condition::Wounded,
        ends,
        damage_per_turn: Some(damage),
    });
}
