//! A user who types and presses at random. The `link` fuzz target shares this file.

use std::collections::BTreeMap;

use oddsmith::form::{Action, Control, Field, Form, GroupStyle, Item};
use oddsmith::jobs::{Command, Job, Request, View};
use oddsmith::link::Link;
use oddsmith::report::{Block, Report, Unit};

const TYPED: &str = "0|1|2|3|7|12|20|50|100|200|1000|100000|1000000|-1|-20|0.5|0,25|0.001|1e-6|1e-300|1e999|NaN|inf|\
    10%|100%|1/3|1/0|1 in 5000|1d1|2d6+3|1d4-9|100d100|9999d9999|3+1|1-1||  |x|é🎲|=1+1|<b>|a,b:c&d|%";

/// Enough of a job to reach its first report, at a fuzzer's pace.
const BATCHES: usize = 2;

/// Gives a number below its argument, or `None` to end the walk.
pub type Choose<'a> = &'a mut dyn FnMut(usize) -> Option<usize>;

/// Fails on a panic, a refusal without a message, or a report that cannot be right.
pub fn walk(view: &View, start: Link, choose: Choose) -> Option<()> {
    let mut request = Request::from(start);
    let mut shelf = BTreeMap::new();
    let mut last_sound = Link::parse(view.id);
    loop {
        let (form, job) = Job::open(view, &request);
        let at = request.link.to_string();
        assert_eq!(job.is_some(), form.messages().is_empty(), "{at}");
        let Some(job) = job else {
            request.link = last_sound.clone();
            continue;
        };
        let mut actions = buttons(&form.items);
        let report = checked_report(job, &at);
        actions.extend(report.all_blocks().flat_map(report_buttons));
        // The address bar holds the link as text.
        last_sound = Link::parse(&form.link.to_string());
        assert!(
            Job::open(view, &last_sound.clone().into()).1.is_some(),
            "{at}"
        );
        request.link = match next_action(&form, &actions, choose)? {
            Action::Go(link) if link.view() == view.id => link,
            Action::Remove(key, index) => form.without_entry(&key, index),
            Action::Command(name, input) => {
                request.link = form.link.clone();
                request.earlier.insert(0, form.link.clone());
                let effects = view.act.unwrap()(&request, &Command::new(name, input));
                let effects = effects.unwrap_or_default();
                shelf.extend(effects.store);
                let kept = shelf
                    .iter()
                    .filter_map(|(name, text)| Some((name.clone(), text.clone()?)));
                request.stored = kept.collect();
                effects
                    .go
                    .filter(|link| link.view() == view.id)
                    .unwrap_or(form.link)
            }
            _ => form.link,
        };
    }
}

fn next_action(form: &Form, buttons: &[Action], choose: Choose) -> Option<Action> {
    let fields: Vec<_> = form.fields().collect();
    let index = choose(fields.len() + buttons.len())?;
    Some(match fields.get(index) {
        Some(field) => field.enter(form.link.clone(), &text_for(field, choose)?),
        None => buttons[index - fields.len()].clone(),
    })
}

fn text_for(field: &Field, choose: Choose) -> Option<String> {
    let texts: Vec<_> = match &field.control {
        Control::Select(picks) | Control::Search(picks) if !picks.is_empty() => {
            picks.iter().map(|pick| pick.value.as_str()).collect()
        }
        Control::Switch => vec!["0", "1"],
        _ => TYPED.split('|').collect(),
    };
    Some(texts[choose(texts.len())?].into())
}

fn buttons(items: &[Item]) -> Vec<Action> {
    let of_item = |item: &Item| match item {
        Item::Buttons(_, row) => row.iter().map(|button| button.action.clone()).collect(),
        Item::Group(group) => {
            let mut actions = buttons(&group.items);
            if let GroupStyle::Card(removal) = &group.style {
                actions.extend(removal.clone());
            }
            actions
        }
        Item::Field(_) | Item::Note(_) | Item::AwaitingReader => Vec::new(),
    };
    items.iter().flat_map(of_item).collect()
}

fn report_buttons(block: &Block) -> Vec<Action> {
    match block {
        Block::Buttons(row) => row.iter().map(|button| button.action.clone()).collect(),
        _ => Vec::new(),
    }
}

/// Starts a job, and checks what it reports so far.
fn checked_report(mut job: Job, link: &str) -> Report {
    for (index, batch) in job.next_wave().unwrap().iter().take(BATCHES).enumerate() {
        let outcome = job.run(batch).unwrap();
        job.absorb(index, outcome).unwrap();
    }
    let report = job.report();
    let mut names = Vec::new();
    for result in report.results() {
        assert!(!names.contains(&&result.name), "{link}: {result:?} twice");
        names.push(&result.name);
        let is_impossible = result.unit == Unit::Chance && !(0.0..=1.0).contains(&result.value);
        assert!(
            !is_impossible || result.value.is_nan(),
            "{link}: {result:?}"
        );
    }
    for figure in report.figures() {
        let table = figure.plot.table();
        let is_whole = table
            .rows
            .iter()
            .all(|row| row.cells.len() == table.columns.len());
        assert!(is_whole, "{link}: {}", figure.id);
    }
    report
}
