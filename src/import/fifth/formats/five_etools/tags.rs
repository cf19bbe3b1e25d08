//! The tags in 5etools prose, such as `{@hit 5}`.

use crate::import::fifth::formats::casting::recharge;
use crate::import::fifth::words::{Words, ability, title};

/// Replaces each tag with the words that it shows, innermost first.
pub fn untag(marked: &str) -> String {
    /// Deeper than any real markup, and shallow enough to keep the work linear.
    const MAX_DEPTH: usize = 8;
    let (mut out, mut open) = (String::with_capacity(marked.len()), Vec::new());
    for (index, c) in marked.char_indices() {
        if c == '{' && marked[index..].starts_with("{@") && open.len() < MAX_DEPTH {
            open.push(out.len());
        } else if let Some(start) = open.pop_if(|_| c == '}') {
            let tag = out.split_off(start);
            let (name, body) = tag.split_once(' ').unwrap_or((&tag, ""));
            out.push_str(&shown(name, body));
        } else {
            out.push(c);
        }
    }
    out
}

fn shown(tag: &str, body: &str) -> String {
    let fields: Vec<_> = body.split('|').collect();
    let value = fields[0];
    let reach = match (value.contains('m'), value.contains('r')) {
        (true, true) => "Melee or Ranged",
        (false, true) => "Ranged",
        _ => "Melee",
    };
    match tag {
        "@atk" if value.contains('s') => format!("{reach} Spell Attack:"),
        "@atk" => format!("{reach} Weapon Attack:"),
        "@atkr" => format!("{reach} Attack Roll:"),
        "@hit" => value
            .leading_number()
            .map_or_else(|| value.to_owned(), |bonus| format!("{bonus:+}")),
        "@h" => "Hit: ".to_owned(),
        "@m" => "Miss: ".to_owned(),
        "@hom" => "Hit or Miss: ".to_owned(),
        "@dc" => format!("DC {value}"),
        "@recharge" => format!("({})", recharge(value)),
        "@actSave" => format!(
            "{} Saving Throw:",
            title(ability(value).map_or(value, |ability| ability.name()))
        ),
        "@actSaveFail" if value == "2" => "Second Failure:".to_owned(),
        "@actSaveFail" => "Failure:".to_owned(),
        "@actSaveFailBy" => format!("Failure by {value} or More:"),
        "@actSaveSuccess" => "Success:".to_owned(),
        "@actSaveSuccessOrFail" => "Failure or Success:".to_owned(),
        "@actTrigger" => "Trigger:".to_owned(),
        "@actResponse" => "Response:".to_owned(),
        "@damage" | "@dice" | "@spell" | "@filter" | "@book" => value.to_owned(),
        // A link is its target, the target's source, and then any other words to show.
        _ => (*fields
            .get(2)
            .filter(|words| !words.is_empty())
            .unwrap_or(&value))
        .to_owned(),
    }
}
