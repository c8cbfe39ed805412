//! Lines on standard output, and on a terminal a progress bar below them.

use std::{
    fmt::Write as _,
    io::{self, Write as _},
};

use console::style;
use indicatif::{ProgressBar, ProgressStyle};

use super::{Report, error, excerpt, printable, status, summary};
use crate::model::{BodyEncoding, Code, Execution, Header, Run, RunStatus};

/// How many failures are repeated at the end.
const RECAP: usize = 20;

pub struct Terminal {
    bar: ProgressBar,
    verbose: bool,
    /// For passed, failed and skipped.
    marks: [&'static str; 3],
    waiting: String,
    recap: Vec<String>,
    unconfirmed: bool,
    iterations: u32,
    iteration: Option<u32>,
}

/// Each line of users' text starts with ours, so that a CI runner never takes it for a command.
fn indented(text: &str) -> String {
    printable(text.trim_end()).replace('\n', "\n    | ")
}

impl Terminal {
    pub fn new(verbose: bool, ascii: bool) -> Self {
        let marks = if ascii {
            ["+", "x", "-"]
        } else {
            ["✓", "✗", "–"]
        };
        let (waiting, recap) = Default::default();
        Self {
            bar: ProgressBar::hidden(),
            verbose,
            marks,
            waiting,
            recap,
            unconfirmed: false,
            iterations: 1,
            iteration: None,
        }
    }

    fn line(&mut self, text: impl std::fmt::Display) {
        let _ = writeln!(self.waiting, "{text}");
    }

    fn failure(&mut self, execution: &Execution, what: &str, why: &str) {
        let text = indented(&format!("{what}: {why}"));
        self.line(format_args!("    {} {text}", style(self.marks[1]).red()));
        if self.recap.len() <= RECAP {
            let turn = self
                .iteration
                .filter(|_| self.iterations > 1)
                .map(|it| format!(" (iteration {})", it + 1));
            let name = printable(&execution.header.request_name);
            self.recap.push(format!(
                "  {} {name}{}: {text}",
                self.marks[1],
                turn.unwrap_or_default()
            ));
        }
    }

    fn message(&mut self, mark: char, headers: &[Header], body: Option<&str>) {
        for Header { name, value } in headers {
            self.line(
                style(format!(
                    "    {mark} {}",
                    indented(&format!("{name}: {value}"))
                ))
                .dim(),
            );
        }
        if let Some(body) = body.filter(|body| !body.is_empty()) {
            self.line(format_args!("    | {}", indented(&excerpt(body, 2_000))));
        }
    }
}

impl Report for Terminal {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        self.iterations = run.iterations;
        // It draws nothing unless standard error is a terminal.
        let look = ProgressStyle::with_template("{bar:40} {pos}/{len} {elapsed}")
            .map_err(io::Error::other)?;
        self.bar = ProgressBar::new(run.planned).with_style(look.progress_chars("=> "));
        if !self.bar.is_hidden() {
            self.bar
                .enable_steady_tick(std::time::Duration::from_millis(250));
        }
        self.line(style(format!("Running {}", printable(&run.name))).bold());
        self.flush()
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let Execution {
            header,
            request,
            duration_ms,
            ..
        } = execution;
        if std::mem::replace(&mut self.iteration, header.iteration) != header.iteration
            && self.iterations > 1
        {
            self.line(format!(
                "\nIteration {} of {}",
                header.iteration.unwrap_or(0) + 1,
                self.iterations
            ));
        }
        let mark = match () {
            () if execution.has_failed() => style(self.marks[1]).red(),
            () if execution.was_skipped() => style(self.marks[2]).dim(),
            () => style(self.marks[0]).green(),
        };
        let sent = indented(&format!(
            "{} {}",
            request.method,
            excerpt(&request.url, 200)
        ));
        let name = printable(&header.request_name);
        self.line(format_args!(
            "{mark} {name}  {}  {}, {duration_ms:.0} ms",
            style(sent).dim(),
            status(execution)
        ));
        if self.verbose {
            self.message('>', &request.headers, request.body.as_deref());
            if let Some(response) = &execution.response {
                let text = response
                    .body
                    .as_deref()
                    .filter(|_| response.body_encoding == BodyEncoding::Text);
                self.message('<', &response.headers, text);
            }
        }
        for line in &execution.console {
            self.line(format_args!("    | {}", indented(&line.text)));
        }
        for warning in &execution.warnings {
            self.line(format_args!(
                "    {} {}",
                style("!").yellow(),
                indented(&warning.message)
            ));
        }
        for result in &execution.assertions {
            match result.passed {
                true => self.line(format_args!(
                    "    {} {}",
                    style(self.marks[0]).green(),
                    indented(&result.name)
                )),
                false => self.failure(
                    execution,
                    &result.name,
                    result.message.as_deref().unwrap_or("failed"),
                ),
            }
        }
        if let Some((code, message)) = error(execution) {
            self.failure(execution, &code, message);
        }
        self.unconfirmed |= execution
            .error
            .as_ref()
            .is_some_and(|error| error.code == Code::ConfirmationRequired);
        self.bar.inc(1);
        // Scripts can jump back, and `auto` captures add executions.
        self.bar
            .set_length(self.bar.length().unwrap_or(0).max(self.bar.position()));
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let text = std::mem::take(&mut self.waiting);
        if text.is_empty() {
            Ok(())
        } else {
            self.bar.suspend(|| io::stdout().write_all(text.as_bytes()))
        }
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        self.bar.finish_and_clear();
        if let Some(last) = self.recap.get_mut(RECAP) {
            *last = "  and more, above".into();
        }
        if !self.recap.is_empty() {
            self.line(format!("\nFailures:\n{}", self.recap.join("\n")));
        }
        if self.unconfirmed {
            self.line("\n--confirm allows writes under a protected environment.");
        }
        if let Some(error) = &run.error {
            self.line(format_args!("\n{}", style(printable(error)).red()));
        }
        let summary = style(summary(run)).bold();
        self.line(format_args!(
            "\n{}",
            if run.status == RunStatus::Passed {
                summary.green()
            } else {
                summary.red()
            }
        ));
        self.flush()
    }
}
