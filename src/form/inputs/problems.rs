//! What is wrong with a link, beyond any one value.

use super::Inputs;
use crate::form::number::quoted;
use crate::form::{Action, Button, Field, Form, Item, Problem, Target, edit_field};

impl Inputs<'_> {
    /// Records a problem that belongs to no one field. `message` is a whole sentence.
    pub fn complain(&mut self, message: impl Into<String>) {
        self.form.problems.push(Problem::new(message));
    }

    /// Records a problem at the field read last for a key or a pair. `message` is a whole sentence.
    pub fn blame(&mut self, name: &str, message: impl Into<String>) {
        let message = message.into();
        let is_named = |field: &Field| match &field.target {
            Target::Pair(_, _, pair) if pair == name => true,
            target => target.key() == Some(name),
        };
        let mark = |field: &mut Field| {
            field.problem.get_or_insert_with(|| message.clone());
        };
        if !edit_field(&mut self.form.items, &is_named, &mark) {
            self.complain(message);
        }
    }

    pub fn has_problems(&self) -> bool {
        !self.form.messages().is_empty()
    }

    /// The form, with a problem for each key that the view did not read.
    pub fn finish(mut self) -> Form {
        const MOST_NAMED: usize = 5;
        let link = self.link();
        let unknown: Vec<_> = link
            .keys()
            .filter(|key| !self.knows(key))
            .take(MOST_NAMED)
            .collect();
        for key in unknown {
            let message = format!(
                "Unknown key {}: the {} view does not use it here.",
                quoted(key),
                link.view()
            );
            let mut problem = Problem::removable(message, link.clone().without(key));
            let mut known = self.known.iter().filter_map(Target::key);
            if let Some(meant) = known.find(|known| is_slip_for(key, known)) {
                // The form's own link has the default list that this key was meant to replace.
                let kept = match self.defaulted.contains(&meant) {
                    true => link.clone().without(meant),
                    false => link.clone(),
                };
                let mended = Action::Go(kept.renamed(key, meant));
                problem
                    .remedies
                    .insert(0, Button::new(format!("Read it as “{meant}”"), mended));
            }
            self.form.problems.push(problem);
        }
        if !self.aside.is_empty() {
            self.add(Item::Note(format!(
                "Kept, but not used by this question: {}.",
                self.aside.join("; ")
            )));
        }
        self.form
    }

    pub(super) fn complain_mended(&mut self, message: String, mend: Action) {
        self.form.problems.push(match mend {
            Action::Go(link) => Problem::removable(message, link),
            _ => Problem::new(message),
        });
    }
}

/// Whether one letter more, fewer or wrong would explain `typed`.
fn is_slip_for(typed: &str, key: &str) -> bool {
    let (typed, key) = (typed.as_bytes(), key.as_bytes());
    let start = typed.iter().zip(key).take_while(|(a, b)| a == b).count();
    let end =
        (typed[start..].iter().rev().zip(key[start..].iter().rev())).take_while(|(a, b)| a == b);
    key.len() > 1 && typed.len().max(key.len()) - start - end.count() <= 1
}
