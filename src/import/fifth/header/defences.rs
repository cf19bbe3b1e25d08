//! Resistances, immunities and vulnerabilities. Each word is understood, or its part is left out.
//!
//! Semicolons part clauses and commas part items. "From nonmagical attacks" reaches back over the
//! weapon types of its clause, and a leading "nonmagical" reaches forward over them.

use crate::compute::fight::DamageType::{Bludgeoning, Piercing, Slashing};
use crate::compute::fight::{Condition, DamageType, Defence, LeftOut, Response, StatBlock};
use crate::import::fifth::words::{Words, condition, damage_type, excerpt};
use crate::import::fifth::{Field, Sheet};

const WEAPON_TYPES: [DamageType; 3] = [Bludgeoning, Piercing, Slashing];
const METALS: [&str; 3] = ["silver", "adamant", "iron"];

/// Phrases that count as one word, and lists that other tools have split.
const SPELLINGS: [(&str, &str); 10] = [
    ("non-", "non"),
    ("non ", "non"),
    ("n't", " not"),
    ("not magic", "nonmagic"),
    ("cold iron", "iron"),
    ("cold-iron", "iron"),
    ("cold-forged iron", "iron"),
    ("w/", "with "),
    ("n/a", ""),
    ("bludgeoning; piercing;", "bludgeoning, piercing,"),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Word {
    Damage(DamageType),
    /// "Physical" or "BPS".
    WeaponTypes,
    Condition(Condition),
    Nonmagical,
    Metal,
    /// "Non-silvered".
    NotMetal,
    Not,
    /// What deals the damage.
    Weapons,
    From,
    /// A joining word, or a condition that no fight inflicts.
    Idle,
    Unknown,
}

fn classify(word: &str, field: Field) -> Word {
    let is_metal = |word: &str| word.starts_with_any(&METALS);
    match word {
        "poison" if field == Field::ConditionImmunities => Word::Condition(Condition::Poisoned),
        "b" | "bludgeon" => Word::Damage(Bludgeoning),
        "p" => Word::Damage(Piercing),
        "s" => Word::Damage(Slashing),
        "lighting" => Word::Damage(DamageType::Lightning),
        "bps" | "physical" => Word::WeaponTypes,
        "blind" | "blindness" => Word::Condition(Condition::Blinded),
        "charm" => Word::Condition(Condition::Charmed),
        "fear" | "fright" => Word::Condition(Condition::Frightened),
        "paralysis" => Word::Condition(Condition::Paralysed),
        "petrification" => Word::Condition(Condition::Petrified),
        "slowed" => Word::Condition(Condition::Slowed),
        "stun" => Word::Condition(Condition::Stunned),
        "nonmagical" | "nonmagic" | "mundane" => Word::Nonmagical,
        "not" | "except" | "unless" => Word::Not,
        "weapon" | "weapons" | "attack" | "attacks" => Word::Weapons,
        "from" | "with" | "by" => Word::From,
        "and" | "or" | "the" | "to" | "of" | "that" | "which" | "is" | "are" | "made" | "dealt"
        | "damage" | "sources" | "condition" | "conditions" | "none" | "false" | "null"
        | "exhaustion" | "exhausted" | "fatigue" | "fatigued" | "strife" | "deafened" | "deaf"
        | "disease" | "diseased" | "invisible" => Word::Idle,
        _ if is_metal(word) => Word::Metal,
        _ if word.strip_prefix("non").is_some_and(is_metal) => Word::NotMetal,
        _ => (damage_type(word).map(Word::Damage))
            .or(condition(word).map(Word::Condition))
            .unwrap_or(Word::Unknown),
    }
}

/// What one clause says.
#[derive(Default)]
struct Clause {
    /// Each type, and whether only nonmagical damage of it is meant.
    damage: Vec<(DamageType, bool)>,
    conditions: Vec<Condition>,
    /// Items that were set aside, and whether each could move the odds.
    asides: Vec<(String, bool)>,
    opened_with_nonmagical: bool,
}

impl Clause {
    /// `None` if the item puts a limit on the clause that is not understood.
    fn read(&mut self, item: &str, field: Field) -> Option<()> {
        let (item, exception) = item.split_at(item.find("(except").unwrap_or(item.len()));
        if !exception.is_empty() {
            let is_condition = item.words().any(|word| condition(word).is_some());
            let matters = !is_condition && !exception.has_any(&METALS);
            self.asides.push((format!("{item}{exception}"), matters));
        }
        let words: Vec<_> = item.words().map(|word| classify(word, field)).collect();
        let has = |word| words.contains(&word);
        let (mut types, mut conditions) = (Vec::new(), Vec::new());
        for word in &words {
            match *word {
                Word::Damage(kind) => types.push(kind),
                Word::WeaponTypes => types.extend(WEAPON_TYPES),
                Word::Condition(condition) => conditions.push(condition),
                _ => {}
            }
        }
        let excepts_metal = has(Word::NotMetal) || has(Word::Metal) && has(Word::Not);
        let is_unclear = has(Word::Unknown)
            || has(Word::Not) != has(Word::Metal)
            || words.last() == Some(&Word::From);
        if is_unclear {
            // No one in a fight has a weapon of special metal, or inflicts an unknown condition.
            let only_metal = has(Word::Metal) && !has(Word::Unknown);
            let matters = !only_metal && field != Field::ConditionImmunities;
            self.asides.push((item.to_owned(), matters));
            return (types.is_empty() && conditions.is_empty()).then_some(());
        }
        if excepts_metal {
            let detail = "weapons of a special metal pass it, and no one is taken to have one";
            self.asides.push((detail.to_owned(), false));
        }
        let is_type = |word: &Word| matches!(word, Word::Damage(_) | Word::WeaponTypes);
        let nonmagical = words.iter().position(|&word| word == Word::Nonmagical);
        let first_type = words.iter().position(is_type);
        // In "slashing, from nonmagical attacks" the types are those of the items before.
        let follows_types = first_type.is_none()
            && words.first() == Some(&Word::From)
            && self.damage.last().is_some_and(|(kind, _)| is_weapon(kind));
        let only_adds_metal = excepts_metal && nonmagical.is_none() && !self.damage.is_empty();
        let names_source = nonmagical.is_some() || has(Word::Weapons);
        if first_type.is_none() && names_source && !follows_types && !only_adds_metal {
            types.extend(WEAPON_TYPES);
        }
        match nonmagical.zip(first_type) {
            Some((word, kind)) if word < kind => self.opened_with_nonmagical = true,
            _ if nonmagical.is_some() && (follows_types || first_type.is_some()) => {
                let reaches_back = follows_types || types.iter().any(is_weapon);
                for (kind, only_mundane) in &mut self.damage {
                    *only_mundane |= reaches_back && is_weapon(kind);
                }
            }
            _ => {}
        }
        let names_weapon_type = types.iter().any(is_weapon);
        for kind in types {
            let only_mundane = match is_weapon(&kind) {
                true => nonmagical.is_some() || self.opened_with_nonmagical,
                false => nonmagical.is_some() && !names_weapon_type,
            };
            self.damage.push((kind, only_mundane));
        }
        self.conditions.extend(conditions);
        Some(())
    }
}

fn is_weapon(kind: &DamageType) -> bool {
    WEAPON_TYPES.contains(kind)
}

/// Without brackets that only say where a defence comes from: "(from stoneskin)", "(see Ward)".
fn without_sources(text: &str) -> String {
    let mut pieces = text.split('(');
    let mut kept = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let (inside, rest) = piece.split_once(')').unwrap_or((piece, ""));
        let is_source = inside.starts_with_any(&["from ", "with ", "see "])
            && !inside.has_any(&["magic", "weapon", "attack", "spells", "only"]);
        kept.extend(if is_source { ["", rest] } else { ["(", piece] });
    }
    kept
}

pub fn read(sheet: &Sheet, block: &mut StatBlock) {
    // Some books list a trait by name, and the trait says what it gives.
    let is_trait = |item: &str| {
        (sheet.features.iter()).any(|f| f.name.before(" (").eq_ignore_ascii_case(item))
    };
    for (field, response) in [
        (Field::Vulnerabilities, Response::Vulnerable),
        (Field::Resistances, Response::Resistant),
        (Field::Immunities, Response::Immune),
        (Field::ConditionImmunities, Response::Immune),
    ] {
        let Some(text) = sheet.fields.get(&field) else {
            continue;
        };
        let respell = |text: String, (theirs, ours)| text.replace(theirs, ours);
        let text = without_sources(&SPELLINGS.into_iter().fold(text.to_lowercase(), respell));
        for words in text.split(';').map(str::trim) {
            let mut clause = Clause::default();
            let is_known = |item: &str| classify(item, field) != Word::Unknown;
            let mut items =
                (words.split(',').map(str::trim)).filter(|item| is_known(item) || !is_trait(item));
            if items.all(|item| clause.read(item, field).is_some()) {
                apply(clause, field, response, block);
            } else {
                leave_out(block, field, words, true);
            }
        }
    }
    // A defence against all damage of a type makes one against its nonmagical part idle.
    (block.defences).sort_by_key(|d| (d.against, d.response as u8, d.only_mundane));
    block.defences.dedup_by_key(|d| (d.against, d.response));
    for conditions in [
        &mut block.condition_immunities,
        &mut block.steadfast_against,
    ] {
        conditions.sort();
        conditions.dedup();
    }
}

fn apply(clause: Clause, field: Field, response: Response, block: &mut StatBlock) {
    let defence = |(against, only_mundane)| Defence {
        against,
        response,
        only_mundane,
    };
    block
        .defences
        .extend(clause.damage.into_iter().map(defence));
    for condition in clause.conditions {
        match response {
            Response::Immune => block.condition_immunities.push(condition),
            // To resist a condition is to have advantage on saves against it.
            Response::Resistant => block.steadfast_against.push(condition),
            Response::Vulnerable => leave_out(block, field, condition.name(), true),
        }
    }
    for (detail, matters) in clause.asides {
        leave_out(block, field, &detail, matters);
    }
}

fn leave_out(block: &mut StatBlock, field: Field, detail: &str, matters: bool) {
    block.left_out.push(LeftOut {
        name: field.to_string(),
        detail: excerpt(detail),
        matters,
    });
}
