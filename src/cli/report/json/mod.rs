//! The JSON report, written as the run goes. `run.stats`, `run.timings` and `run.failures` are
//! where newman has them.

mod newman;
mod stats;

use std::io::{self, Write};

use serde::Serialize;

use self::{
    newman::Failure,
    stats::{ResponseTimes, Stats},
};
use super::{Report, ReportFile};
use crate::model::{Counts, Execution, Notice, Run, RunReason, RunStatus, Uuid, json};

/// `run.failures` stops here. Each execution still has its own results.
const MOST_FAILURES: usize = 10_000;

pub struct JsonReport {
    file: ReportFile,
    collection_name: String,
    has_executions: bool,
    stats: Stats,
    response_times: ResponseTimes,
    failures: Vec<Failure>,
}

/// The members of `run` that follow `executions`.
#[derive(Serialize)]
struct RunResult<'a> {
    id: Uuid,
    status: RunStatus,
    reason: Option<RunReason>,
    error: Option<&'a str>,
    warnings: &'a [Notice],
    counts: Counts,
    stats: &'a Stats,
    timings: Timings,
    failures: &'a [Failure],
}

/// In milliseconds.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Timings {
    started: i64,
    completed: Option<i64>,
    response_average: f64,
}

impl JsonReport {
    pub fn new(file: ReportFile) -> Self {
        Self {
            file,
            collection_name: String::new(),
            has_executions: false,
            stats: Stats::default(),
            response_times: ResponseTimes::default(),
            failures: Vec::new(),
        }
    }
}

impl Report for JsonReport {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        self.collection_name.clone_from(&run.name);
        let name = json::text(&run.name);
        write!(self.file, r#"{{"collection":{{"info":{{"name":{name}}}}},"#)?;
        write!(self.file, r#""run":{{"executions":["#)
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        self.stats.add(execution);
        self.response_times.add(execution);
        self.failures
            .extend(newman::failures(execution, &self.collection_name));
        self.failures.truncate(MOST_FAILURES);

        let separator = if self.has_executions { "," } else { "" };
        self.has_executions = true;
        writeln!(self.file, "{separator}")?;
        Ok(serde_json::to_writer(
            &mut self.file,
            &newman::execution(execution),
        )?)
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        // To newman, stopping at the first failure is no error of the run's.
        let error = match run.reason {
            Some(RunReason::Bail) => None,
            _ => run.early_end(),
        };
        // Many readers take an empty `failures` for a pass.
        if let Some(sentence) = error {
            self.failures.push(Failure::of_run(run, sentence));
        }

        let result = RunResult {
            id: run.id,
            status: run.status,
            reason: run.reason,
            error,
            warnings: &run.warnings,
            counts: run.counts,
            stats: &self.stats,
            timings: Timings {
                started: run.started_at.timestamp_millis(),
                completed: run.finished_at.map(|time| time.timestamp_millis()),
                response_average: self.response_times.average_ms(),
            },
            failures: &self.failures,
        };

        // Without its opening brace, the object goes on with the one that holds `executions`.
        let object = serde_json::to_string_pretty(&result)?;
        let members = object.trim_start_matches('{');
        writeln!(self.file, "\n],{members}}}")?;
        self.file.flush()
    }
}
