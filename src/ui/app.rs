//! The app's state, and moving from one link to another.

use std::rc::Rc;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::reactive::graph::Source;

use super::notice::Notice;
use super::runner::Runner;
use crate::browser::{address, observe, storage};
use crate::chart::draw::Palette;
use crate::form::{Form, Target};
use crate::jobs::keys::{PIN, PRESENTATION, THEME, Theme, embedded};
use crate::link::Link;
use crate::report::Report;
use crate::views::{LISTINGS, Listing, listing};

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Status {
    Working,
    Finished,
    Stopped,
    /// The input has a problem, so any report on show is an old one.
    Refused,
}

/// A report on show, with the pinned one laid under it.
#[derive(Debug, PartialEq)]
pub struct Shown {
    pub report: Report,
    /// The question that it answers.
    pub link: Link,
    /// How it differs from the pinned report, once that is known.
    pub changes: Option<Vec<String>>,
}

/// Whether Back should undo a change of link.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Step {
    Edit,
    Visit,
}

#[derive(Clone, Copy)]
pub struct App {
    pub link: RwSignal<Link>,
    pub form: RwSignal<Form>,
    pub shown: RwSignal<Option<Arc<Shown>>>,
    pub status: RwSignal<Status>,
    pub progress: RwSignal<f64>,
    /// What went wrong outside the form: in a command, a download or a worker.
    pub problems: RwSignal<Vec<String>>,
    /// What was done lately, newest last.
    pub notices: RwSignal<Vec<Notice>>,
    /// Where the last edit went, until the link changes in some other way.
    pub edited: StoredValue<Option<Target>>,
    /// Whether the link came from the address, and has yet to be shown at its answer.
    pub is_arriving: StoredValue<bool>,
    /// The links left by a step that Back would undo, newest first.
    pub earlier: StoredValue<Vec<Link>>,
    /// Text waiting in a paste box, under its view and command.
    pub drafts: StoredValue<Vec<(String, String)>>,
    /// How many [`Busy`] guards there are.
    pending: RwSignal<u32>,
    pub theme: Memo<Theme>,
    pub palette: RwSignal<&'static Palette>,
    pub pixel_ratio: RwSignal<f64>,
    /// The figure to show alone.
    pub embedded: Memo<Option<String>>,
    /// When a chart was last drawn.
    pub drawn_at: StoredValue<f64>,
    pub runner: StoredValue<Option<Rc<Runner>>, LocalStorage>,
}

/// Keeps the page marked as busy, for a command under way or a list that is still being built.
pub struct Busy(ArcRwSignal<u32>);

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.update(|count| *count -= 1);
    }
}

/// A link without the keys that only change how its answer is shown.
pub fn question(link: &Link) -> Link {
    PRESENTATION.into_iter().fold(link.clone(), Link::without)
}

/// The link that is pinned in this one.
pub fn pinned(link: &Link) -> Option<Link> {
    link.get(PIN.key)
        .map(|query| Link::parse(&format!("{}?{query}", link.view())))
}

/// An address with no view opens the first.
fn with_view(link: Link) -> Link {
    if link.view().is_empty() {
        link.for_view(LISTINGS[0].id)
    } else {
        link
    }
}

/// A memo as a signal, whose readers [`App::forget_dead_readers`] can reach.
fn mirrored<T: Clone + PartialEq + Send + Sync + 'static>(memo: Memo<T>) -> RwSignal<T> {
    let signal = RwSignal::new(memo.get_untracked());
    Effect::new(move || signal.set(memo.get()));
    signal
}

impl App {
    pub fn start() -> Self {
        let link = RwSignal::new(with_view(address::read()));
        let theme = Memo::new(move |_| THEME.peek(link.read().get(THEME.key)));
        let system_is_dark = observe::media("(prefers-color-scheme: dark)");
        let palette = Memo::new(move |_| match (theme.get(), system_is_dark.get()) {
            (Theme::Dark, _) | (Theme::System, true) => &Palette::DARK,
            _ => &Palette::LIGHT,
        });
        let app = Self {
            link,
            form: RwSignal::default(),
            shown: RwSignal::new(None),
            status: RwSignal::new(Status::Working),
            progress: RwSignal::new(0.0),
            problems: RwSignal::default(),
            notices: RwSignal::default(),
            edited: StoredValue::default(),
            is_arriving: StoredValue::new(true),
            earlier: StoredValue::default(),
            drafts: StoredValue::default(),
            pending: RwSignal::new(0),
            theme,
            palette: mirrored(palette),
            pixel_ratio: mirrored(observe::pixel_ratio()),
            embedded: Memo::new(move |_| embedded(&link.read())),
            drawn_at: StoredValue::new(0.0),
            runner: StoredValue::new_local(None),
        };
        app.runner.set_value(Some(Runner::new(app)));
        address::on_change(move |link| {
            app.leave();
            app.open(with_view(link));
            app.is_arriving.set_value(true);
        });
        storage::on_change(move || app.with_runner(Runner::reload_shelf));
        app.with_runner(Runner::restart);
        app
    }

    pub fn with_runner(self, act: impl FnOnce(&Rc<Runner>)) {
        if let Some(runner) = self.runner.get_value() {
            act(&runner);
        }
    }

    pub fn listing(self) -> Option<&'static Listing> {
        listing(self.link.read().view())
    }

    pub fn is_embedded(self) -> bool {
        self.embedded.read_untracked().is_some()
    }

    pub fn busy(self) -> Busy {
        self.pending.update(|count| *count += 1);
        Busy(self.pending.into())
    }

    pub fn is_busy(self) -> bool {
        self.status.get() == Status::Working || self.pending.get() > 0
    }

    /// Whether the report on show answers other inputs than the present ones.
    pub fn is_stale(self) -> bool {
        let is_other = |shown: &Arc<Shown>| shown.link != question(&self.link.read());
        self.status.get() == Status::Refused || self.shown.read().as_ref().is_some_and(is_other)
    }

    /// Something from the report on show, or the default before there is one.
    pub fn reported<T: Default>(self, pick: impl Fn(&Report) -> T) -> T {
        self.shown
            .read()
            .as_ref()
            .map(|shown| pick(&shown.report))
            .unwrap_or_default()
    }

    /// The inputs in words, for a picture or an embed, which show no form.
    pub fn assumptions(self) -> String {
        let stated = self.reported(|report| report.assumptions.clone());
        let folded = self.form.read().folded_settings();
        folded
            .into_iter()
            .fold(stated, |text, more| text + " " + &more)
    }

    pub fn title(self) -> String {
        let question = self.reported(|report| report.question.clone());
        match self.listing() {
            Some(_) if !question.is_empty() => format!("{question} · Oddsmith"),
            Some(listing) => format!("{} · Oddsmith", listing.asks),
            None => "Oddsmith".into(),
        }
    }

    /// The link to hand to someone else: the full page, with these inputs.
    pub fn shared_link(self) -> Link {
        let link = self.link.get();
        link.get(PIN.key)
            .into_iter()
            .fold(question(&link), |link, pin| link.with(PIN.key, pin))
    }

    /// Leptos leaves a disposed effect subscribed to the signals that outlive it, which would leak
    /// with every change of view. So all readers are woken and dropped; the living subscribe again.
    fn forget_dead_readers(self) {
        fn renew(signal: impl Notify + Source) {
            signal.notify();
            signal.clear_subscribers();
        }
        renew(self.link);
        renew(self.form);
        renew(self.shown);
        renew(self.status);
        renew(self.progress);
        renew(self.palette);
        renew(self.pixel_ratio);
    }

    fn leave(self) {
        const MOST_KEPT: usize = 100;
        let link = question(&self.link.read_untracked());
        let mut earlier = self.earlier.write_value();
        earlier.retain(|other| *other != link);
        earlier.insert(0, link);
        earlier.truncate(MOST_KEPT);
    }

    /// Shows a link that is already in the address bar.
    fn open(self, link: Link) {
        if link.view() != self.link.read_untracked().view() {
            self.form.set(Form::default());
            self.shown.set(None);
            self.forget_dead_readers();
            window().scroll_to_with_x_and_y(0.0, 0.0);
        }
        self.problems.set(Vec::new());
        self.notices.write().retain(Notice::can_undo);
        self.edited.set_value(None);
        self.is_arriving.set_value(false);
        self.link.set(link);
        self.with_runner(Runner::restart);
    }

    /// Changes the link to exactly this. An embed leaves its host's history alone.
    pub fn set_link(self, link: Link, step: Step) {
        match step {
            Step::Visit if !self.is_embedded() && link != *self.link.read_untracked() => {
                self.leave();
                address::push(&link)
            }
            _ => address::replace(&link),
        }
        self.open(link);
    }

    /// Changes the inputs, keeping the theme and, within a view, the pin and the embedding.
    pub fn go(self, mut link: Link, step: Step) {
        let now = self.link.get_untracked();
        let kept: &[&str] = if link.view() == now.view() {
            link = question(&link);
            &PRESENTATION
        } else {
            &[THEME.key]
        };
        for (key, value) in kept.iter().filter_map(|key| Some((key, now.get(key)?))) {
            link = link.with(key, value);
        }
        self.set_link(link, step);
    }

    pub fn report_failure(self, outcome: Result<(), String>) {
        if let Err(problem) = outcome
            && !self.problems.read_untracked().contains(&problem)
        {
            self.problems.write().push(problem);
        }
    }

    pub fn stop(self) {
        self.with_runner(Runner::stop);
    }

    pub fn resume(self) {
        self.with_runner(Runner::resume);
    }
}
