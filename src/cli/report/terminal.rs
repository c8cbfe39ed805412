//! Lines on standard output, and on a terminal a progress bar below them.

use std::{
    fmt::{Display, Write as _},
    io, mem,
    time::Duration,
};

use console::{StyledObject, style};
use indicatif::{ProgressBar, ProgressStyle};

use super::{
    Report,
    warnings::ShownWarnings,
    wording::{self, excerpt},
};
use crate::{
    cli::output::{print, printable},
    model::{Code, Execution, Header, Run, RunStatus, Verdict},
};

/// How many failures are repeated at the end.
const MOST_REPEATED: usize = 20;
const URL_BYTES: usize = 200;
const BODY_BYTES: usize = 2_000;
const PROGRESS_TICK: Duration = Duration::from_millis(250);

pub struct Marks {
    passed: &'static str,
    failed: &'static str,
    skipped: &'static str,
}

impl Marks {
    pub const UNICODE: Self = Self {
        passed: "✓",
        failed: "✗",
        skipped: "–",
    };
    pub const ASCII: Self = Self {
        passed: "+",
        failed: "x",
        skipped: "-",
    };
}

pub struct TerminalOptions {
    pub verbose: bool,
    pub marks: Marks,
}

pub struct TerminalReport {
    options: TerminalOptions,
    progress: ProgressBar,
    /// The lines that the next flush prints.
    pending: String,
    iterations: u32,
    /// The iteration of the last execution, counted from 1.
    current_iteration: Option<u32>,
    first_failures: Vec<String>,
    has_more_failures: bool,
    needs_confirmation: bool,
    shown_warnings: ShownWarnings,
}

impl Report for TerminalReport {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        self.iterations = run.iterations;
        self.progress = progress_bar(run.planned)?;

        let title = format!("Running {}", printable(&run.name));
        self.line(style(title).bold());
        self.flush()
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        self.iteration_heading(execution);
        self.request_line(execution);
        if self.options.verbose {
            self.exchange(execution);
        }
        for line in &execution.console {
            self.detail("|", &line.text);
        }
        for warning in self.shown_warnings.for_execution(execution) {
            self.detail(style("!").yellow(), &warning.message);
        }
        self.results(execution);

        if execution.error_code() == Some(Code::ConfirmationRequired) {
            self.needs_confirmation = true;
        }
        self.advance_progress();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.pending.is_empty() {
            return Ok(());
        }
        let text = mem::take(&mut self.pending);
        self.progress.suspend(|| print(&text))
    }

    fn finish(&mut self, run: &Run) -> io::Result<()> {
        self.progress.finish_and_clear();

        self.repeat_failures();
        for warning in self.shown_warnings.for_run(run) {
            let mark = style("!").yellow();
            self.paragraph(format_args!("{mark} {}", indented(&warning.message)));
        }
        if self.needs_confirmation {
            self.paragraph("--confirm allows writes under a protected environment.");
        }
        if let Some(sentence) = run.early_end() {
            self.paragraph(style(indented(sentence)).red());
        }

        let summary = style(wording::summary(run)).bold();
        if run.status == RunStatus::Passed {
            self.paragraph(summary.green());
        } else {
            self.paragraph(summary.red());
        }
        self.flush()
    }
}

impl TerminalReport {
    pub fn new(options: TerminalOptions) -> Self {
        Self {
            options,
            progress: ProgressBar::hidden(),
            pending: String::new(),
            iterations: 1,
            current_iteration: None,
            first_failures: Vec::new(),
            has_more_failures: false,
            needs_confirmation: false,
            shown_warnings: ShownWarnings::default(),
        }
    }

    fn iteration_heading(&mut self, execution: &Execution) {
        let number = wording::iteration_number(execution);
        if self.iterations > 1 && self.current_iteration != Some(number) {
            self.paragraph(format!("Iteration {number} of {}", self.iterations));
        }
        self.current_iteration = Some(number);
    }

    fn request_line(&mut self, execution: &Execution) {
        let mark = self.mark(execution.verdict());
        let name = wording::request_path(execution);
        let url = excerpt(&execution.request.url, URL_BYTES);
        let sent = indented(&format!("{} {url}", execution.request.method));
        let sent = style(sent).dim();
        let status = wording::status(execution);
        let milliseconds = execution.duration_ms;

        self.line(format_args!(
            "{mark} {name}  {sent}  {status}, {milliseconds:.0} ms"
        ));
    }

    fn exchange(&mut self, execution: &Execution) {
        let request = &execution.request;
        self.http_message('>', &request.headers, request.body.as_deref());
        if let Some(response) = &execution.response {
            self.http_message('<', &response.headers, response.text());
        }
    }

    fn http_message(&mut self, direction: char, headers: &[Header], body: Option<&str>) {
        for Header { name, value } in headers {
            let header = indented(&format!("{name}: {value}"));
            self.line(style(format!("    {direction} {header}")).dim());
        }
        if let Some(body) = body
            && !body.is_empty()
        {
            self.detail("|", &excerpt(body, BODY_BYTES));
        }
    }

    fn results(&mut self, execution: &Execution) {
        for result in &execution.assertions {
            let name = &result.name;
            let verdict = wording::test_verdict(result);
            match verdict {
                Verdict::Passed => self.detail(self.mark(verdict), name),
                Verdict::Skipped => self.detail(self.mark(verdict), &format!("{name} (skipped)")),
                Verdict::Failed => {
                    let why = result.message.as_deref().unwrap_or("failed");
                    self.failure(execution, &format!("{name}: {why}"));
                }
            }
        }
        if let Some(error) = wording::error(execution) {
            self.failure(execution, &format!("{}: {}", error.code, error.message));
        }
    }

    /// Prints a failure, and keeps it for the end.
    fn failure(&mut self, execution: &Execution, text: &str) {
        self.detail(self.mark(Verdict::Failed), text);

        if self.first_failures.len() == MOST_REPEATED {
            self.has_more_failures = true;
            return;
        }
        let name = wording::request_title(execution, self.iterations);
        let mark = self.options.marks.failed;
        let line = format!("  {mark} {name}: {}", indented(text));
        self.first_failures.push(line);
    }

    fn repeat_failures(&mut self) {
        if self.first_failures.is_empty() {
            return;
        }
        self.paragraph("Failures:");
        self.line(self.first_failures.join("\n"));
        if self.has_more_failures {
            self.line("  and more, above");
        }
    }

    fn advance_progress(&self) {
        self.progress.inc(1);
        // Scripts can jump back and `auto` captures add executions, so the plan can be passed.
        let done = self.progress.position();
        if self.progress.length() < Some(done) {
            self.progress.set_length(done);
        }
    }

    fn mark(&self, verdict: Verdict) -> StyledObject<&'static str> {
        let marks = &self.options.marks;
        match verdict {
            Verdict::Passed => style(marks.passed).green(),
            Verdict::Failed => style(marks.failed).red(),
            Verdict::Skipped => style(marks.skipped).dim(),
        }
    }

    /// A line under a request.
    fn detail(&mut self, mark: impl Display, text: &str) {
        self.line(format_args!("    {mark} {}", indented(text)));
    }

    /// A line after a blank one.
    fn paragraph(&mut self, text: impl Display) {
        self.line(format_args!("\n{text}"));
    }

    fn line(&mut self, text: impl Display) {
        writeln!(self.pending, "{text}").expect("a string takes any text");
    }
}

/// The bar draws nothing unless standard error is a terminal.
fn progress_bar(length: u64) -> io::Result<ProgressBar> {
    let look = ProgressStyle::with_template("{bar:40} {pos}/{len} {elapsed}")
        .map_err(io::Error::other)?
        .progress_chars("=> ");
    let bar = ProgressBar::new(length).with_style(look);
    if !bar.is_hidden() {
        bar.enable_steady_tick(PROGRESS_TICK);
    }
    Ok(bar)
}

/// Starts each further line of a user's text with a bar, so that a CI runner never takes one for
/// a command.
fn indented(text: &str) -> String {
    printable(text.trim_end()).replace('\n', "\n    | ")
}
