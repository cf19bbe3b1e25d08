//! Keeps the form and the report in step with the link.

mod asking;

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use futures::future::{AbortHandle, abortable, try_join_all};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::app::{App, Shown, Status, pinned, question};
use crate::browser::address;
use crate::browser::module::Module;
use crate::browser::pool::{Assignment, Pool};
use crate::browser::storage::Entries;
use crate::browser::time::{Timer, measure, now, sleep};
use crate::form::number::quoted;
use crate::form::{Form, Problem};
use crate::jobs::keys::{EMBED, PIN};
use crate::jobs::{Message, Reply};
use crate::link::Link;
use crate::report::Report;
use crate::views::{LISTINGS, listing};

/// Work that ends sooner than this shows only its final report.
const FIRST_GLIMPSE_MS: f64 = 40.0;
const GLIMPSE_INTERVAL_MS: f64 = 200.0;

/// After a step this long, the next one gets a task of its own.
const LONG_STEP_MS: f64 = 12.0;

/// How long an embed works before it asks its reader.
const EMBED_ALLOWANCE: Duration = Duration::from_secs(4);

pub struct Runner {
    app: App,
    pool: Pool,
    running: RefCell<Option<AbortHandle>>,
    jobs: Cell<u64>,
    /// The stored entries last read, and the module that they belong to.
    shelf: RefCell<Option<(&'static str, Entries)>>,
    /// The last final report and the pinned one, each with what it answers.
    finished: RefCell<Option<(Link, Report)>>,
    pinned: RefCell<Option<(Link, Report)>>,
    /// When the next unfinished report may be shown. Unset while the one on show is final.
    glimpse_at: Cell<Option<f64>>,
    /// The link that an embed's reader has asked to have run to the end.
    allowed: RefCell<Option<Link>>,
    /// Whether views have met prose, and so run in the module that reads it.
    has_prose: Cell<bool>,
}

/// What a link's report depends on. A view may skip the work that an embedded figure does not need.
fn subject(link: &Link, within: &Link) -> Link {
    within
        .get(EMBED.key)
        .into_iter()
        .fold(question(link), |link, figure| link.with(EMBED.key, figure))
}

fn cached(cache: &RefCell<Option<(Link, Report)>>, link: &Link) -> Option<Report> {
    cache
        .borrow()
        .as_ref()
        .filter(|(answers, _)| answers == link)
        .map(|(_, report)| report.clone())
}

impl Runner {
    pub fn new(app: App) -> Rc<Self> {
        // A post may hold many embeds.
        let most_workers = if app.is_embedded() { 2 } else { 16 };
        Rc::new(Self {
            app,
            pool: Pool::new(most_workers, move |problem| {
                app.report_failure(Err(problem))
            }),
            running: RefCell::default(),
            jobs: Cell::new(0),
            shelf: RefCell::default(),
            finished: RefCell::default(),
            pinned: RefCell::default(),
            glimpse_at: Cell::new(None),
            allowed: RefCell::default(),
            has_prose: Cell::new(false),
        })
    }

    /// Drops the work under way, and starts on the present link.
    pub fn restart(self: &Rc<Self>) {
        self.abandon();
        let (this, app, started) = (self.clone(), self.app, now());
        self.glimpse_at
            .update(|at| at.or(Some(started + FIRST_GLIMPSE_MS)));
        app.status.set(Status::Working);
        app.progress.set(0.0);
        let (work, handle) = abortable(async move {
            let status = this
                .answer(app.link.get_untracked())
                .await
                .unwrap_or_else(|problem| {
                    app.report_failure(Err(problem));
                    Status::Refused
                });
            this.glimpse_at.set(None);
            let answered = now();
            // By the next task, the effects that draw the charts have run.
            sleep(Duration::ZERO).await;
            if status == Status::Finished {
                measure("compute", started, answered.max(app.drawn_at.get_value()));
            }
            app.status.set(status);
        });
        self.running.replace(Some(handle));
        spawn_local(async { work.await.unwrap_or_default() });
    }

    pub fn stop(self: &Rc<Self>) {
        self.abandon();
        // With no glimpse of this input yet, what is on show answers another.
        if untrack(|| self.app.is_stale()) {
            self.app.shown.set(None);
        }
        self.glimpse_at.set(None);
        self.app.status.set(Status::Stopped);
    }

    /// Runs the present link to its end, however long that takes.
    pub fn resume(self: &Rc<Self>) {
        self.allowed.replace(Some(self.app.link.get_untracked()));
        self.restart();
    }

    fn abandon(&self) {
        if let Some(work) = self.running.take() {
            work.abort();
            self.pool.drop_stale_work();
        }
    }

    async fn answer(self: &Rc<Self>, mut link: Link) -> Result<Status, String> {
        if listing(link.view()).is_none() {
            self.app.form.set(unknown_view(link));
            return Ok(Status::Refused);
        }
        let is_new_view = self.app.form.read_untracked().items.is_empty();
        let started = now();
        let (module, mut form) = self.open(&link, Message::Open).await?;
        if let Some(repaired) = form.repaired.take() {
            address::replace(&repaired);
            self.app.link.set(repaired.clone());
            link = repaired;
        }
        if let Some(edited) = self.app.edited.get_value() {
            form.blame(&edited);
        }
        let is_sound = form.messages().is_empty();
        pause_if(now() - started > LONG_STEP_MS).await;
        self.app.form.set(form);
        pause_if(is_new_view).await;
        if !is_sound {
            return Ok(Status::Refused);
        }
        let this = self.clone();
        let is_unasked = self.app.is_embedded() && self.allowed.borrow().as_ref() != Some(&link);
        let _allowance = is_unasked.then(|| Timer::new(EMBED_ALLOWANCE, move || this.stop()));
        let (asked, pin) = (
            subject(&link, &link),
            pinned(&link).map(|pin| subject(&pin, &link)),
        );
        let known = pin.as_ref().and_then(|pin| {
            Some((
                pin.clone(),
                cached(&self.pinned, pin).or_else(|| cached(&self.finished, pin))?,
            ))
        });
        self.pinned.replace(known);
        let report = match cached(&self.finished, &asked) {
            Some(report) => report,
            None => {
                self.compute(&module, asked.clone(), &|progress| {
                    self.glimpse(&module, progress)
                })
                .await?
            }
        };
        self.finished.replace(Some((asked, report.clone())));
        if let Some(pin) = pin.filter(|_| self.pinned.borrow().is_none()) {
            self.show(report.clone());
            let (module, form) = self.open(&pin, Message::Open).await?;
            if let Some(cause) = form.messages().first() {
                let message = format!("The pinned result (pin) has a problem. {cause}");
                let problem = Problem::removable(message, link.without(PIN.key));
                self.app.form.write().problems.push(problem);
                return Ok(Status::Refused);
            }
            let then = self.compute(&module, pin.clone(), &|_| Ok(())).await?;
            self.pinned.replace(Some((pin, then)));
        }
        self.show(report);
        Ok(Status::Finished)
    }

    /// Runs the open job to its end.
    async fn compute(
        &self,
        module: &Module,
        link: Link,
        advanced: &dyn Fn(f64) -> Result<(), String>,
    ) -> Result<Report, String> {
        self.jobs.update(|count| count + 1);
        let job = Assignment {
            id: self.jobs.get(),
            request: &link.into(),
        };
        while let Reply::Wave(wave) = module.ask(Message::NextWave)?
            && !wave.is_empty()
        {
            let batches = RefCell::new(wave.into_iter().enumerate());
            let next = || batches.borrow_mut().next();
            let lane = async |lane| {
                while let Some((index, batch)) = next() {
                    let Reply::Outcome(outcome) = self
                        .pool
                        .ask(module, lane, Some(&job), Message::Run(batch))
                        .await?
                    else {
                        return Err(Reply::UNEXPECTED.to_owned());
                    };
                    if let Reply::Progress(Some(progress)) =
                        module.ask(Message::Absorb(index, outcome))?
                    {
                        advanced(progress)?;
                    }
                }
                Ok(())
            };
            try_join_all((0..self.pool.lanes()).map(&lane)).await?;
        }
        report_of(module)
    }

    /// Shows the answer so far, but never so often that showing it slows the work.
    fn glimpse(&self, module: &Module, progress: f64) -> Result<(), String> {
        let started = now();
        if self.glimpse_at.get().is_some_and(|due| started >= due) {
            self.show(report_of(module)?);
            self.app.progress.set(progress.max(0.01));
            self.glimpse_at.set(Some(
                now() + GLIMPSE_INTERVAL_MS.max(20.0 * (now() - started)),
            ));
        }
        Ok(())
    }

    fn show(&self, mut report: Report) {
        let changes = self
            .pinned
            .borrow()
            .as_ref()
            .map(|(_, pinned)| report.compare_with(pinned));
        let link = question(&self.app.link.read_untracked());
        self.app.shown.set(Some(Arc::new(Shown {
            report,
            link,
            changes,
        })));
    }
}

async fn pause_if(is_due: bool) {
    if is_due {
        sleep(Duration::ZERO).await;
    }
}

fn report_of(module: &Module) -> Result<Report, String> {
    let Reply::Report(report) = module.ask(Message::Report)? else {
        return Err(Reply::UNEXPECTED.into());
    };
    Ok(*report)
}

fn unknown_view(link: Link) -> Form {
    let views: Vec<_> = LISTINGS.iter().map(|listing| listing.id).collect();
    let message = format!(
        "Unknown view {}. The views are {}.",
        quoted(link.view()),
        views.join(", ")
    );
    Form {
        link,
        problems: vec![Problem::new(message)],
        ..Form::default()
    }
}
