//! The totals of the JSON report, counted as newman counts them.

use serde::Serialize;

use crate::{
    cli::report::wording,
    model::{Code, Execution},
};

#[derive(Default, Serialize)]
struct Stat {
    total: usize,
    /// Always 0. Readers of newman's reports expect it.
    pending: usize,
    failed: usize,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Stats {
    iterations: Stat,
    items: Stat,
    scripts: Stat,
    prerequests: Stat,
    requests: Stat,
    tests: Stat,
    assertions: Stat,
    test_scripts: Stat,
    prerequest_scripts: Stat,
}

impl Stats {
    pub fn add(&mut self, execution: &Execution) {
        self.iterations.total = wording::iteration_number(execution) as usize;
        self.items.total += 1;
        self.prerequests.total += 1;

        self.assertions.total += execution.assertions.len();
        self.assertions.failed += execution.failed_assertions();

        self.add_requests(execution);
        self.add_scripts(execution);
    }

    fn add_requests(&mut self, execution: &Execution) {
        self.requests.total += execution.scripts.requests;

        let has_response = execution.response.is_some();
        let ended_by_script = matches!(execution.error_code(), Some(Code::Script | Code::Skipped));
        if ended_by_script && !has_response {
            return;
        }

        self.requests.total += 1;
        self.tests.total += 1;
        if !has_response {
            self.requests.failed += 1;
        }
    }

    fn add_scripts(&mut self, execution: &Execution) {
        let started = execution.scripts;
        self.scripts.total += started.pre + started.post;
        self.prerequest_scripts.total += started.pre;
        self.test_scripts.total += started.post;

        if execution.error_code() != Some(Code::Script) {
            return;
        }
        self.scripts.failed += 1;
        match execution.response {
            Some(_) => self.test_scripts.failed += 1,
            None => self.prerequest_scripts.failed += 1,
        }
    }
}

#[derive(Default)]
pub struct ResponseTimes {
    responses: usize,
    total_ms: f64,
}

impl ResponseTimes {
    pub fn add(&mut self, execution: &Execution) {
        if execution.response.is_some() {
            self.responses += 1;
            self.total_ms += execution.duration_ms;
        }
    }

    pub fn average_ms(&self) -> f64 {
        if self.responses == 0 {
            return 0.0;
        }
        self.total_ms / self.responses as f64
    }
}
