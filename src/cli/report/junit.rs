//! The JUnit report: a suite for each execution, and a case for each assertion.

use std::{
    io::{self, Write},
    time::Duration,
};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Output, Report, error, printable, seconds, status};
use crate::model::{Execution, Run, RunStatus};

pub struct Junit {
    out: Output,
    report: quick_junit::Report,
    name: String,
    repeats: bool,
}

fn unsuccessful(kind: NonSuccessKind, label: &str, message: &str) -> TestCaseStatus {
    let mut status = TestCaseStatus::non_success(kind);
    status
        .set_type(label)
        .set_message(printable(message))
        .set_description(printable(message));
    status
}

impl Junit {
    pub fn new(out: Output) -> Self {
        Self {
            out,
            report: quick_junit::Report::unnamed(),
            name: String::new(),
            repeats: false,
        }
    }
}

impl Report for Junit {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        (self.name, self.repeats) = (printable(&run.name), run.iterations > 1);
        self.report = quick_junit::Report::new(&self.name);
        Ok(())
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let turn = execution
            .header
            .iteration
            .filter(|_| self.repeats)
            .map(|it| format!(" (iteration {})", it + 1));
        let name = printable(&execution.header.request_name) + &turn.unwrap_or_default();
        let mut cases = Vec::new();
        for result in &execution.assertions {
            let message = result.message.as_deref().unwrap_or_default();
            let failure = || unsuccessful(NonSuccessKind::Failure, "AssertionFailure", message);
            cases.push(TestCase::new(
                printable(&result.name),
                if result.passed {
                    TestCaseStatus::success()
                } else {
                    failure()
                },
            ));
        }
        // The request itself is a case if it went wrong, or if nothing else would show that it ran.
        let own = match error(execution) {
            Some((code, message)) => Some(unsuccessful(NonSuccessKind::Error, &code, message)),
            None if execution.was_skipped() => Some(TestCaseStatus::skipped()),
            None => cases.is_empty().then(TestCaseStatus::success),
        };
        cases.extend(own.map(|status| TestCase::new(&name, status)));
        let time = Duration::try_from_secs_f64(execution.duration_ms / 1000.0).unwrap_or_default();
        let share = time / cases.len() as u32;
        for case in &mut cases {
            case.set_classname(format!("{}.{name}", self.name))
                .set_time(share);
        }
        let mut log = vec![format!(
            "{} {} {}",
            execution.request.method,
            execution.request.url,
            status(execution)
        )];
        log.extend(execution.console.iter().map(|line| line.text.clone()));
        let mut suite = TestSuite::new(name);
        suite
            .set_timestamp(execution.header.started_at)
            .set_time(time)
            .set_system_out(printable(&log.join("\n")));
        suite.add_test_cases(cases);
        self.report.add_test_suite(suite);
        Ok(())
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        // Otherwise a run that was cut short would look as if all had passed.
        let cancelled = (run.status == RunStatus::Cancelled).then_some("The run was cancelled.");
        if let Some(cause) = run.error.as_deref().or(cancelled) {
            let mut suite = TestSuite::new(&self.name);
            suite.add_test_case(TestCase::new(
                "The run",
                unsuccessful(NonSuccessKind::Error, "run", cause),
            ));
            self.report.add_test_suite(suite);
        }
        self.report
            .set_timestamp(run.started_at)
            .set_time(Duration::from_secs_f64(seconds(run)));
        self.report
            .serialize(&mut self.out)
            .map_err(io::Error::other)?;
        self.out.flush()
    }
}
