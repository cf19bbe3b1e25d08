//! Old-school stat blocks, the lists that hold them, and the views that rate them.

mod bundled;
mod ehd_editing;
mod ehd_questions;
mod ehd_view;
mod encodings;
mod estimates;
mod files;
mod limits;
mod list_view;
mod meaning;
mod samples;
mod stat_blocks;
#[path = "../support/mod.rs"]
mod support;
mod write_back;

use oddsmith::form::{Action, Control, File, Form, Item};
use oddsmith::import::text::{Decoded, decode};
use oddsmith::jobs::{Command, Effects, Job, Request, View, answer};
use oddsmith::link::Link;
use oddsmith::report::{Block, Report};
use oddsmith::views::{bestiary, ehd};

/// A small list in the current layout.
const LIST: &str = "\
Monster,Number,AC,MV,HD,Lair%,Treas,Atk,Dam,Align,Type,EHD,HDD,Env,Source,Special
Bog Imp,2d6,7,9,1/2,-,-,1,1d3,C,H,1,0.5,W,-,-
\"Crab, Mire\",1d4,-1,6,3+1,10,C,2,1d6+1,N,A,?,3.3,U,\"A, B\",\"Swimming (9), Poison (-2)\"
Barrow King,1,2,12,8,50,F,1,2d6,C,U,14,8,D,-,SummonVermin
";

fn view_of(link: &Link) -> &'static View {
    if link.view() == "ehd" {
        &ehd::VIEW
    } else {
        &bestiary::VIEW
    }
}

fn try_open(fragment: &str) -> Result<Report, String> {
    let link = Link::parse(fragment);
    answer(view_of(&link), &link)
}

#[track_caller]
fn open(fragment: &str) -> Report {
    try_open(fragment).unwrap()
}

#[track_caller]
fn value(report: &Report, name: &str) -> f64 {
    report
        .result(name)
        .unwrap_or_else(|| panic!("no result {name}"))
        .value
}

fn has_caveat(report: &Report, text: &str) -> bool {
    report.caveats().any(|caveat| caveat.contains(text))
}

fn downloads(report: &Report) -> Vec<&File> {
    let buttons = report.blocks.iter().flat_map(|block| match block {
        Block::Buttons(buttons) => &buttons[..],
        _ => &[],
    });
    let files = buttons.filter_map(|button| match &button.action {
        Action::Download(file) => Some(file),
        _ => None,
    });
    files.collect()
}

fn fixture(name: &str) -> Vec<u8> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/old-school");
    std::fs::read(format!("{folder}/{name}.csv")).unwrap()
}

fn imported(file: impl AsRef<[u8]>) -> Page {
    let Decoded { text, encoding } = decode(file.as_ref()).unwrap();
    let mut page = Page::at("#bestiary");
    let command = Command {
        encoding,
        ..Command::new("import", text)
    };
    page.carry_out(command).unwrap();
    page
}

/// A page and its storage.
struct Page(Request);

impl Page {
    fn at(fragment: &str) -> Self {
        Self(Link::parse(fragment).into())
    }

    fn form(&self) -> Form {
        Job::open(view_of(&self.0.link), &self.0).0
    }

    #[track_caller]
    fn report(&self) -> Report {
        open(&self.0.link.to_string())
    }

    fn act(&mut self, name: &str, input: &str) -> Result<Effects, String> {
        self.carry_out(Command::new(name, input))
    }

    /// Carries out a command as the shell does.
    fn carry_out(&mut self, command: Command) -> Result<Effects, String> {
        self.0.link = self.form().link;
        let command = Command {
            file_name: Some("mine.csv".into()),
            ..command
        };
        let effects = view_of(&self.0.link).act.unwrap()(&self.0, &command)?;
        for (name, text) in effects.store.clone() {
            self.0.stored.retain(|(old, _)| *old != name);
            self.0.stored.extend(text.map(|text| (name, text)));
        }
        if let Some(link) = effects.go.clone() {
            let left = std::mem::replace(&mut self.0.link, link);
            self.0.earlier.insert(0, left);
        }
        Ok(effects)
    }

    /// What picking this monster from a search box would send.
    #[track_caller]
    fn pick_of(&self, name: &str) -> String {
        let form = self.form();
        let pick = form.fields().find_map(|field| match &field.control {
            Control::Search(picks) => picks.iter().rfind(|pick| pick.label == name),
            _ => None,
        });
        pick.unwrap().value.clone()
    }

    /// The label and message of each field that has a problem.
    fn faults(&self) -> Vec<(String, String)> {
        let form = self.form();
        assert_eq!(form.problems, [], "a problem is not at a field");
        let faulty = form
            .fields()
            .filter_map(|field| Some((field.label.clone(), field.problem.clone()?)));
        faulty.collect()
    }

    #[track_caller]
    fn press(&mut self, label: &str) -> Effects {
        fn find(items: &[Item], label: &str) -> Option<Action> {
            items.iter().find_map(|item| match item {
                Item::Buttons(_, buttons) => Some(
                    buttons
                        .iter()
                        .find(|button| button.label == label)?
                        .action
                        .clone(),
                ),
                Item::Group(group) => find(&group.items, label),
                _ => None,
            })
        }
        match find(&self.form().items, label) {
            Some(Action::Command(name, input)) => self.act(&name, &input).unwrap(),
            Some(Action::Go(link)) => {
                self.0.link = link;
                Effects::default()
            }
            other => panic!("“{label}” is {other:?}"),
        }
    }
}
