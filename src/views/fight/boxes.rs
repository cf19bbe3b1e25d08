//! The boxes on a card that override its stat block's numbers.

use std::marker::PhantomData;

use super::roster::Number;
use crate::compute::dice::Dice;
use crate::compute::fight::{
    Action, Effect, MAX_ATTACKS, MAX_BONUS, MAX_HIT_POINTS, Numbers, Side, StatBlock, Timing,
};
use crate::form::{Inputs, Optional, Param, Parsed, Whole};
use crate::link::Entry;
use crate::report::format::listed;

const BONUS: Whole = Whole::new(-MAX_BONUS as i64, MAX_BONUS as i64);
const HIT_POINTS: Number = Param::optional("hp", "HP", "", Whole::new(1, MAX_HIT_POINTS as i64));
const ARMOUR_CLASS: Number = Param::optional("ac", "AC", "", Whole::new(0, MAX_BONUS as i64));
const INITIATIVE: Number = Param::optional("init", "Initiative", "", BONUS);
const SAVE: Number = Param::optional("save", "Saves", "", BONUS);
const ATTACKS: Number =
    Param::optional("attacks", "Attacks", "", Whole::new(0, MAX_ATTACKS as i64));
const HIT: Number = Param::optional("hit", "To hit", "", BONUS);
const DAMAGE: Param<Optional<Parsed<Dice>>> =
    Param::optional("dmg", "Damage", "", Parsed(PhantomData));

/// `plain` is the side of a creature that has nothing but these, and so needs some of them.
pub fn read(inputs: &mut Inputs, block: &StatBlock, plain: Option<Side>) -> Numbers {
    let require = |inputs: &mut Inputs, key: &str, example: &str| {
        if let Some(field) = inputs
            .last_field()
            .filter(|field| plain.is_some() && field.text.is_empty())
        {
            let instead = if plain == Some(Side::Party) {
                "a level"
            } else {
                "a CR"
            };
            field.placeholder = Some(String::new());
            field.problem = Some(format!(
                "{} ({key}): enter a value such as {example}, or give the line {instead}.",
                field.label
            ));
        }
    };
    let number = |inputs: &mut Inputs, param, own: String| {
        inputs.read_or(param, own).map(|value: i64| value as i32)
    };
    let [attacks, hit, damage] = own_attack(block);
    let alike = block.saves.iter().all(|&save| save == block.saves[0]);
    let hit_points = number(inputs, &HIT_POINTS, block.hit_points.to_string());
    require(inputs, HIT_POINTS.key, "22");
    let numbers = Numbers {
        hit_points,
        armour_class: number(inputs, &ARMOUR_CLASS, block.armour_class.to_string()),
        initiative: number(inputs, &INITIATIVE, format!("{:+}", block.initiative)),
        save: number(
            inputs,
            &SAVE,
            if alike {
                format!("{:+}", block.saves[0])
            } else {
                "varies".into()
            },
        ),
        attacks: number(inputs, &ATTACKS, attacks).map(|count| count as u32),
        hit: number(inputs, &HIT, hit),
        damage: inputs.read_or(&DAMAGE, damage),
    };
    if numbers.attacks != Some(0) {
        require(inputs, DAMAGE.key, "2d6+3");
    }
    numbers
}

/// A sentence on the boxes that are filled in, since changing those numbers in the text does nothing.
pub fn overriding(entry: &Entry) -> Option<String> {
    let boxes =
        [HIT_POINTS, ARMOUR_CLASS, INITIATIVE, SAVE, ATTACKS, HIT].map(|it| (it.key, it.label));
    let filled = (boxes.into_iter().chain([(DAMAGE.key, DAMAGE.label)]))
        .filter_map(|(key, label)| entry.get(key).map(|_| label.to_owned()));
    let filled = listed(filled);
    (!filled.is_empty()).then(|| format!("The boxes above override this text: {filled}."))
}

/// A sentence on a box that changes nothing in the `block` that it was applied to.
pub fn idle(numbers: &Numbers, block: &StatBlock) -> Option<String> {
    let attacks = |action: &Action| matches!(action.effect, Effect::Attack(_));
    (numbers.hit.is_some() && !block.actions.iter().any(attacks))
        .then(|| "It makes no attack rolls, so To hit does nothing until it has a Damage.".into())
}

/// Its attacks a round, and the bonus and damage of its first attack.
fn own_attack(block: &StatBlock) -> [String; 3] {
    let attack = |index: usize| match &block.actions[index].effect {
        Effect::Attack(attack) => Some(attack),
        _ => None,
    };
    let Some(first) = (0..block.actions.len()).find_map(attack) else {
        return Default::default();
    };
    let routines = block
        .actions
        .iter()
        .filter_map(|action| match &action.effect {
            Effect::Routine(steps) if action.timing == Timing::Action && action.cost.is_none() => {
                let attacks = steps
                    .iter()
                    .filter(|step| step.options.iter().any(|&option| attack(option).is_some()));
                Some(attacks.map(|step| step.count).sum::<u32>())
            }
            _ => None,
        });
    let damage = first
        .hit
        .damage
        .first()
        .map(|damage| damage.dice.to_string());
    [
        routines.max().unwrap_or(1).to_string(),
        format!("{:+}", first.bonus),
        damage.unwrap_or_default(),
    ]
}
