//! The JUnit report: a suite for each execution, and a case for each assertion.

use std::{
    collections::HashMap,
    io::{self, Write},
    time::Duration,
};

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::{Report, ReportFile, warnings::ShownWarnings, wording};
use crate::{
    cli::output::printable,
    model::{Execution, Notice, Run, RunReason, TestResult, Verdict},
};

/// JUnit puts its totals first, so the report stays in memory until the run ends.
pub struct JunitReport {
    file: ReportFile,
    report: quick_junit::Report,
    run_name: String,
    iterations: u32,
    suite_names: DistinctNames,
    shown_warnings: ShownWarnings,
}

impl Report for JunitReport {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        self.run_name = printable(&run.name);
        self.iterations = run.iterations;
        self.report = quick_junit::Report::new(&self.run_name);
        Ok(())
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let title = wording::request_title(execution, self.iterations);
        let name = self.suite_names.claim(title);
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
        add_warnings(&mut suite, &self.shown_warnings.for_execution(execution));
        suite.add_test_cases(cases);
        self.report.add_test_suite(suite);
        Ok(())
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        if let Some(suite) = self.run_suite(run) {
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
            suite_names: DistinctNames::default(),
            shown_warnings: ShownWarnings::default(),
        }
    }

    /// A suite for what concerns the whole run, if there is any such thing.
    fn run_suite(&mut self, run: &Run) -> Option<TestSuite> {
        let early_end = early_end(run);
        let warnings = self.shown_warnings.for_run(run);
        if early_end.is_none() && warnings.is_empty() {
            return None;
        }

        let mut suite = TestSuite::new(self.suite_names.claim(self.run_name.clone()));
        add_warnings(&mut suite, &warnings);
        // Without a case of its own, a run that was cut short would look as if all had passed.
        if let Some(status) = early_end {
            let mut case = TestCase::new("The run", status);
            case.set_classname(&self.run_name);
            suite.add_test_case(case);
        }
        Some(suite)
    }
}

/// CI tools show only one of the tests that share a name, so a name that repeats gets a number.
#[derive(Default)]
struct DistinctNames {
    times_claimed: HashMap<String, usize>,
}

impl DistinctNames {
    fn claim(&mut self, mut name: String) -> String {
        loop {
            let times = self.times_claimed.entry(name.clone()).or_default();
            *times += 1;
            if *times == 1 {
                return name;
            }
            // The numbered name may be someone's own, so it is claimed in its turn.
            name = format!("{name} ({times})");
        }
    }
}

fn add_warnings(suite: &mut TestSuite, warnings: &[&Notice]) {
    if warnings.is_empty() {
        return;
    }
    let mut text = String::new();
    for warning in warnings {
        text += &format!("warning: {}\n", printable(&warning.message));
    }
    suite.set_system_err(text);
}

/// Gives at least one case. The request itself is a case if it went wrong, or if nothing else
/// would show that it ran.
fn cases(execution: &Execution, suite_name: &str) -> Vec<TestCase> {
    let mut names = DistinctNames::default();
    let mut cases = Vec::new();
    for result in &execution.assertions {
        let name = names.claim(printable(&result.name));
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
    let name = names.claim(suite_name.to_owned());
    cases.push(TestCase::new(name, request_status));
    cases
}

fn assertion_status(result: &TestResult) -> TestCaseStatus {
    match wording::test_verdict(result) {
        Verdict::Passed => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::Failed => {
            let message = result.message.as_deref().unwrap_or_default();
            unsuccessful(NonSuccessKind::Failure, "AssertionFailure", message)
        }
    }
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
