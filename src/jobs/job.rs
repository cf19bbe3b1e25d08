//! One view at work on one link.

use super::{Opened, Request, View, keys};
use crate::form::{Form, Inputs};
use crate::link::Link;
use crate::report::Report;

/// An open study and the wave that it is waiting for.
pub struct Job {
    study: Opened,
    /// Each batch, with its outcome while that waits for its turn.
    wave: Vec<(Vec<u8>, Option<Vec<u8>>)>,
    absorbed: usize,
}

impl Job {
    /// The link's form, and its job if the form has no problem.
    pub fn open(view: &View, request: &Request) -> (Form, Option<Self>) {
        const MOST_STOPS: usize = 4;
        let opened = Self::open_as_written(view, request.link.clone(), request);
        if opened.1.is_some() || opened.0.needs_reader {
            return opened;
        }
        // A link that ends a sentence arrives with its punctuation.
        let shorter = std::iter::successors(request.link.less_a_stop(), Link::less_a_stop);
        let mut attempts = shorter.take(MOST_STOPS).map(|link| {
            let (mut form, job) = Self::open_as_written(view, link.clone(), request);
            form.repaired = Some(link);
            (form, job)
        });
        attempts
            .find(|(form, job)| job.is_some() || form.needs_reader)
            .unwrap_or(opened)
    }

    fn open_as_written(view: &View, link: Link, request: &Request) -> (Form, Option<Self>) {
        let mut inputs = Inputs::new(link, &request.stored);
        let study = (view.open)(&mut inputs);
        keys::check(&mut inputs);
        let form = inputs.finish();
        let sound = study.filter(|_| form.messages().is_empty() && !form.needs_reader);
        (
            form,
            sound.map(|study| Self {
                study,
                wave: Vec::new(),
                absorbed: 0,
            }),
        )
    }

    /// Starts the next wave. An empty one means that the job is finished.
    pub fn next_wave(&mut self) -> postcard::Result<Vec<Vec<u8>>> {
        let batches = self.study.0.next_wave()?;
        self.wave = batches.iter().map(|batch| (batch.clone(), None)).collect();
        self.absorbed = 0;
        Ok(batches)
    }

    pub fn run(&self, batch: &[u8]) -> postcard::Result<Vec<u8>> {
        self.study.0.run(batch)
    }

    /// Takes outcomes in any order, and passes them to the study in batch order. Gives the
    /// study's progress if it got any.
    pub fn absorb(&mut self, index: usize, outcome: Vec<u8>) -> postcard::Result<Option<f64>> {
        let is_next = index == self.absorbed;
        if let Some((_, waiting)) = self.wave.get_mut(index) {
            *waiting = Some(outcome);
        }
        while let Some((batch, waiting)) = self.wave.get_mut(self.absorbed)
            && let Some(outcome) = waiting.take()
        {
            self.study.0.absorb(batch, &outcome)?;
            self.absorbed += 1;
        }
        Ok(is_next.then(|| self.study.0.progress()))
    }

    pub fn report(&self) -> Report {
        self.study.0.report()
    }
}

/// Runs a link to the end on this thread, with the same numbers as the page gives.
/// The error holds every message that the page would show.
pub fn answer(view: &View, link: &Link) -> Result<Report, String> {
    let request = Request::from(link.clone());
    let ((form, job), (_, worker)) = (Job::open(view, &request), Job::open(view, &request));
    let (mut job, worker) = job.zip(worker).ok_or_else(|| form.messages().join("\n"))?;
    let mut finish = || loop {
        let wave = job.next_wave()?;
        if wave.is_empty() {
            return postcard::Result::Ok(job.report());
        }
        for (index, batch) in wave.iter().enumerate() {
            job.absorb(index, worker.run(batch)?)?;
        }
    };
    finish().map_err(|error| error.to_string())
}
