//! Keeps a warning from being repeated for each iteration of a run.

use std::collections::{HashMap, HashSet};

use crate::model::{Execution, Notice, Run, Uuid};

/// Past this many messages no more are remembered, so the later ones may repeat.
const MOST_REMEMBERED: usize = 10_000;

#[derive(Default)]
pub struct ShownWarnings {
    requests_by_message: HashMap<String, HashSet<Uuid>>,
}

impl ShownWarnings {
    /// The warnings that this request has not had before. An execution that failed keeps all of
    /// its own, since they may be the explanation.
    pub fn for_execution<'a>(&mut self, execution: &'a Execution) -> Vec<&'a Notice> {
        let mut warnings = Vec::new();
        for warning in &execution.warnings {
            let is_new = self.remember(&warning.message, execution.header.request_id);
            if is_new || execution.has_failed() {
                warnings.push(warning);
            }
        }
        warnings
    }

    /// The run's own warnings, without those that an execution has shown.
    pub fn for_run<'a>(&self, run: &'a Run) -> Vec<&'a Notice> {
        let is_new = |warning: &&Notice| !self.requests_by_message.contains_key(&warning.message);
        run.warnings.iter().filter(is_new).collect()
    }

    /// Returns whether the message is new for this request.
    fn remember(&mut self, message: &str, request_id: Uuid) -> bool {
        if let Some(requests) = self.requests_by_message.get_mut(message) {
            return requests.insert(request_id);
        }
        if self.requests_by_message.len() < MOST_REMEMBERED {
            let requests = HashSet::from([request_id]);
            self.requests_by_message
                .insert(message.to_owned(), requests);
        }
        true
    }
}
