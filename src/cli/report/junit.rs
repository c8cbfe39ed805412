//! The JUnit report: a suite for each execution, and a case for each assertion.

use std::{
    io::{self, Write},
    time::Duration,
};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, ReportFile, wording};
use crate::{
    cli::output::printable,
    model::{Execution, Run, RunReason, TestResult},
};

/// JUnit puts its totals first, so the report stays in memory until the run ends.
pub struct JunitReport {
    file: ReportFile,
    report: quick_junit::Report,
    run_name: String,
    iterations: u32,
}

impl Report for JunitReport {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        self.run_name = printable(&run.name);
        self.iterations = run.iterations;
        self.report = quick_junit::Report::new(&self.run_name);
        Ok(())
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let name = self.suite_name(execution);
        let time = Duration::try_from_secs_f64(execution.duration_ms / 1000.0).unwrap_or_default();

        let mut cases = cases(execution, &name);
        let time_per_case = time / cases.len() as u32;
        for case in &mut cases {
            case.set_classname(format!("{}.{name}", self.run_name));
            case.set_time(time_per_case);
        }

        let mut suite = TestSuite::new(name);
        suite.set_timestamp(execution.header.started_at);
        suite.set_time(time);
        suite.set_system_out(log(execution));
        suite.add_test_cases(cases);
        self.report.add_test_suite(suite);
        Ok(())
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        // Without a case of its own, a run that was cut short would look as if all had passed.
        if let Some(status) = early_end(run) {
            let mut case = TestCase::new("The run", status);
            case.set_classname(&self.run_name);
            let mut suite = TestSuite::new(&self.run_name);
            suite.add_test_case(case);
            self.report.add_test_suite(suite);
        }

        self.report.set_timestamp(run.started_at);
        self.report.set_time(wording::duration(run));
        self.report
            .serialize(&mut self.file)
            .map_err(io::Error::other)?;
        self.file.flush()
    }
}

impl JunitReport {
    pub fn new(file: ReportFile) -> Self {
        Self {
            file,
            report: quick_junit::Report::unnamed(),
            run_name: String::new(),
            iterations: 1,
        }
    }

    fn suite_name(&self, execution: &Execution) -> String {
        let mut name = printable(&execution.header.request_name);
        if self.iterations > 1 {
            name += &format!(" (iteration {})", wording::iteration_number(execution));
        }
        name
    }
}

/// Gives at least one case. The request itself is a case if it went wrong, or if nothing else
/// would show that it ran.
fn cases(execution: &Execution, suite_name: &str) -> Vec<TestCase> {
    let mut cases = Vec::new();
    for result in &execution.assertions {
        let name = printable(&result.name);
        cases.push(TestCase::new(name, assertion_status(result)));
    }

    let request_status = if let Some(error) = wording::error(execution) {
        let code = error.code.to_string();
        unsuccessful(NonSuccessKind::Error, &code, &error.message)
    } else if execution.was_skipped() {
        TestCaseStatus::skipped()
    } else if cases.is_empty() {
        TestCaseStatus::success()
    } else {
        return cases;
    };
    cases.push(TestCase::new(suite_name, request_status));
    cases
}

fn assertion_status(result: &TestResult) -> TestCaseStatus {
    if result.passed {
        return TestCaseStatus::success();
    }
    let message = result.message.as_deref().unwrap_or_default();
    unsuccessful(NonSuccessKind::Failure, "AssertionFailure", message)
}

fn early_end(run: &Run) -> Option<TestCaseStatus> {
    let sentence = run.early_end()?;
    if run.reason == Some(RunReason::Bail) {
        // The failure has a case of its own, and the requests after it were only left out.
        let mut status = TestCaseStatus::skipped();
        status.set_message(printable(sentence));
        return Some(status);
    }
    Some(unsuccessful(NonSuccessKind::Error, "run", sentence))
}

fn unsuccessful(kind: NonSuccessKind, label: &str, message: &str) -> TestCaseStatus {
    let message = printable(message);
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(label);
    status.set_message(&message);
    status.set_description(message);
    status
}

/// The request's line, and then what its scripts logged.
fn log(execution: &Execution) -> String {
    let request = &execution.request;
    let status = wording::status(execution);
    let mut text = format!("{} {} {status}", request.method, request.url);
    for line in &execution.console {
        text.push('\n');
        text += &line.text;
    }
    printable(&text)
}
