//! The JSON report, written as the run goes. `run.stats`, `run.timings` and `run.failures` are where newman has them.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::{Value, json};

use super::{Output, Report, error, reason};
use crate::model::{Code, Execution, Run};

/// `run.failures` stops here. Each execution still has its own results.
const MOST_FAILURES: usize = 10_000;

#[derive(Clone, Copy, Default, Serialize)]
struct Stat {
    total: usize,
    pending: usize,
    failed: usize,
}

impl Stat {
    fn add(&mut self, total: usize, failed: impl Into<usize>) {
        self.total += total;
        self.failed += failed.into();
    }
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Stats {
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

pub struct Json {
    out: Output,
    stats: Stats,
    failures: Vec<Value>,
    responses: usize,
    milliseconds: f64,
}

impl Json {
    pub fn new(out: Output) -> Self {
        Self {
            out,
            stats: Stats::default(),
            failures: Vec::new(),
            responses: 0,
            milliseconds: 0.0,
        }
    }

    fn count(&mut self, execution: &Execution) {
        let (stats, scripts, answered) = (
            &mut self.stats,
            execution.scripts,
            execution.response.is_some(),
        );
        let threw = execution
            .error
            .as_ref()
            .is_some_and(|error| error.code == Code::Script);
        let tried = usize::from(answered || !(threw || execution.was_skipped()));
        stats.iterations.total = execution.header.iteration.unwrap_or(0) as usize + 1;
        stats.items.add(1, false);
        stats.prerequests.add(1, false);
        stats
            .requests
            .add(tried + scripts.requests, tried == 1 && !answered);
        stats.tests.add(tried, false);
        stats.scripts.add(scripts.pre + scripts.post, threw);
        stats
            .prerequest_scripts
            .add(scripts.pre, threw && !answered);
        stats.test_scripts.add(scripts.post, threw && answered);
        stats.assertions.add(
            execution.assertions.len(),
            execution.assertions.iter().filter(|it| !it.passed).count(),
        );
        if answered {
            (self.responses, self.milliseconds) = (
                self.responses + 1,
                self.milliseconds + execution.duration_ms,
            );
        }
    }
}

impl Report for Json {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        write!(
            self.out,
            r#"{{"collection":{},"run":{{"executions":["#,
            json!({"info": {"name": run.name}})
        )
    }

    /// An execution is as the API gives it, with newman's names for the same things added.
    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let (item, cursor) = (
            json!({"id": execution.header.request_id, "name": execution.header.request_name}),
            json!({"iteration": execution.header.iteration}),
        );
        let mut shown = json!(execution);
        let mut errors = Vec::new();
        for (index, result) in execution.assertions.iter().enumerate() {
            let entry = &mut shown["assertions"][index];
            (entry["assertion"], entry["skipped"]) = (json!(result.name), json!(false));
            if !result.passed {
                entry["error"] = json!({"name": "AssertionError", "index": index, "test": result.name, "message": result.message});
                errors.push(entry["error"].clone());
            }
        }
        errors.extend(
            error(execution).map(|(code, message)| json!({"name": code, "message": message})),
        );
        let failures = errors
            .into_iter()
            .map(|error| json!({"error": error, "source": item, "cursor": cursor}));
        self.failures
            .extend(failures.take(MOST_FAILURES - self.failures.len()));
        if let Some(response) = &execution.response {
            let entry = &mut shown["response"];
            (entry["code"], entry["statusText"]) =
                (json!(response.status), json!(reason(response.status)));
            (entry["responseTime"], entry["responseSize"]) =
                (json!(execution.duration_ms), json!(response.size));
        }
        (shown["item"], shown["cursor"]) = (item, cursor);
        write!(
            self.out,
            "{}\n{shown}",
            if self.stats.items.total > 0 { "," } else { "" }
        )?;
        self.count(execution);
        Ok(())
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        let timings = json!({
            "started": run.started_at.timestamp_millis(),
            "completed": run.finished_at.map(|time| time.timestamp_millis()),
            "responseAverage": self.milliseconds / self.responses.max(1) as f64,
        });
        let rest = json!({
            "id": run.id, "status": run.status, "error": run.error, "counts": run.counts,
            "stats": self.stats, "timings": timings, "failures": self.failures,
        });
        // Its members go on in the object that holds `executions`.
        writeln!(self.out, "\n],{}}}", &format!("{rest:#}")[1..])?;
        self.out.flush()
    }
}
