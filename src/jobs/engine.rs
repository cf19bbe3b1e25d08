//! The messages between the page and a module of views.
//!
//! The page keeps one instance of the module to plan and report, and each worker keeps one to run
//! batches. All speak this protocol.

use serde::{Deserialize, Serialize};

use super::{Command, Effects, Job, Request, View};
use crate::form::Form;
use crate::report::Report;

/// `Run` is about the job prepared last; `NextWave`, `Absorb` and `Report` about the one opened last.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Message {
    Open(Request),
    /// The form alone, which leaves the open job as it is.
    Form(Request),
    NextWave,
    Prepare(Request),
    Run(Vec<u8>),
    Absorb(usize, Vec<u8>),
    Report,
    Act(Request, Command),
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub enum Reply {
    Opened(Form),
    Prepared,
    Wave(Vec<Vec<u8>>),
    Outcome(Vec<u8>),
    /// `None` while the outcome waits for an earlier one.
    Progress(Option<f64>),
    Report(Box<Report>),
    Effects(Effects),
    /// A sentence for the user.
    Failed(String),
}

impl Reply {
    /// What to say of a reply that does not fit its message.
    pub const UNEXPECTED: &str =
        "The page and its workers misunderstood each other. Reload the page.";
}

/// Some views, and the job that one of them is on.
pub struct Engine {
    views: &'static [Option<&'static View>],
    job: Option<Job>,
    /// The untouched copy that runs batches.
    runner: Option<Job>,
}

impl Engine {
    pub fn new(views: &'static [Option<&'static View>]) -> Self {
        Self {
            views,
            job: None,
            runner: None,
        }
    }

    pub fn handle(&mut self, message: Message) -> Reply {
        self.try_handle(message).unwrap_or_else(Reply::Failed)
    }

    /// [`Self::handle`] across the boundary between modules.
    pub fn handle_bytes(&mut self, message: &[u8]) -> Vec<u8> {
        let reply = match postcard::from_bytes(message) {
            Ok(message) => self.handle(message),
            Err(error) => Reply::Failed(garbled(error)),
        };
        postcard::to_allocvec(&reply).unwrap_or_default()
    }

    fn try_handle(&mut self, message: Message) -> Result<Reply, String> {
        Ok(match message {
            Message::Open(request) => {
                let (form, job) = Job::open(self.view(&request)?, &request);
                self.job = job;
                Reply::Opened(form)
            }
            Message::Form(request) => Reply::Opened(Job::open(self.view(&request)?, &request).0),
            Message::NextWave => Reply::Wave(self.job()?.next_wave().map_err(garbled)?),
            Message::Prepare(request) => {
                self.runner = Job::open(self.view(&request)?, &request).1;
                Reply::Prepared
            }
            Message::Run(batch) => {
                let runner = self.runner.as_ref().ok_or("No job is prepared.")?;
                Reply::Outcome(runner.run(&batch).map_err(garbled)?)
            }
            Message::Absorb(index, outcome) => {
                Reply::Progress(self.job()?.absorb(index, outcome).map_err(garbled)?)
            }
            Message::Report => Reply::Report(Box::new(self.job()?.report())),
            Message::Act(request, command) => {
                let act = self
                    .view(&request)?
                    .act
                    .ok_or("This view takes no commands.")?;
                Reply::Effects(act(&request, &command)?)
            }
        })
    }

    fn view(&self, request: &Request) -> Result<&'static View, String> {
        let id = request.link.view();
        let found = self.views.iter().flatten().find(|view| view.id == id);
        found
            .copied()
            .ok_or_else(|| format!("This module has no view “{id}”."))
    }

    fn job(&mut self) -> Result<&mut Job, &'static str> {
        self.job.as_mut().ok_or("No job is open.")
    }
}

fn garbled(error: postcard::Error) -> String {
    format!("A message between the page and its workers could not be read ({error}).")
}

/// The whole of a worker's binary: exports `handle` for the views of one [`crate::views::Home`],
/// or for a list of views.
#[cfg(feature = "worker")]
#[macro_export]
macro_rules! worker_main {
    ($home:ident) => {
        $crate::worker_main!($crate::views::Home::$home.views());
    };
    ($views:expr) => {
        thread_local! {
            static ENGINE: std::cell::RefCell<$crate::jobs::Engine> =
                $crate::jobs::Engine::new(&const { $views }).into();
        }

        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn handle(message: &[u8]) -> Vec<u8> {
            ENGINE.with_borrow_mut(|engine| engine.handle_bytes(message))
        }

        fn main() {}
    };
}
