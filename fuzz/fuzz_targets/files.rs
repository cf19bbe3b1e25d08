//! Any text as the file of every view that takes one, and as a damaged entry in its storage.
#![no_main]

use oddsmith::form::{Control, Target};
use oddsmith::jobs::{Command, Job, Request};
use oddsmith::link::Link;
use oddsmith::views::VIEWS;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for (view, act) in VIEWS.iter().filter_map(|view| Some((view, view.act?))) {
        let (form, _) = Job::open(view, &Link::parse(view.id).into());
        let takes_text = form
            .fields()
            .filter(|field| matches!(field.control, Control::File(_)));
        for field in takes_text {
            let Target::Command(name) = &field.target else {
                continue;
            };
            let Ok(effects) = act(&form.link.clone().into(), &Command::new(name, text)) else {
                continue;
            };
            // What was stored must open again, and so must a damaged copy beside it.
            let stored = effects
                .store
                .into_iter()
                .filter_map(|(name, text)| Some((name, text?)));
            let stored =
                stored.flat_map(|(name, kept)| [(format!("{name}2"), text.into()), (name, kept)]);
            let request = Request {
                link: effects.go.unwrap_or(form.link.clone()),
                stored: stored.collect(),
                ..Request::default()
            };
            let (reopened, job) = Job::open(view, &request);
            assert_eq!(job.is_some(), reopened.messages().is_empty());
        }
    }
});
