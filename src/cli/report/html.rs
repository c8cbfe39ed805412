//! The HTML report: one page with no script, written as the run goes.

use std::io::{self, Write};

use super::{
    Report, ReportFile,
    warnings::ShownWarnings,
    wording::{self, excerpt},
};
use crate::{
    cli::output::printable,
    model::{Execution, Header, MASK, Notice, Run, RunStatus, Verdict},
};

const STYLE: &str = include_str!("report.css");
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";
const BODY_BYTES: usize = 20_000;

pub struct HtmlReport {
    file: ReportFile,
    shown_warnings: ShownWarnings,
}

impl Report for HtmlReport {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        let title = escaped(&run.name);
        writeln!(
            self.file,
            "<!doctype html><html lang=en><meta charset=utf-8>\
             <meta name=viewport content='width=device-width'>\
             <meta http-equiv=Content-Security-Policy content=\"{POLICY}\">\
             <title>{title}</title><style>{STYLE}</style><body><main>"
        )
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let verdict = execution.verdict();
        let warnings = self.shown_warnings.for_execution(execution);
        let needs_attention = verdict == Verdict::Failed || !warnings.is_empty();
        let open = if needs_attention { " open" } else { "" };
        write!(self.file, "<details class={}{open}>", class(verdict))?;

        self.heading(execution)?;
        self.results(execution)?;
        self.warnings(&warnings)?;
        self.console(execution)?;

        let request = &execution.request;
        self.http_message("Request", &request.headers, request.body.as_deref())?;
        if let Some(response) = &execution.response {
            self.http_message("Response", &response.headers, response.text())?;
        }
        writeln!(self.file, "</details>")
    }

    /// The result is known last, so it is written last. The style sheet moves it to the top.
    fn finish(&mut self, run: &Run) -> io::Result<()> {
        write!(self.file, "</main><header><h1>{}</h1>", escaped(&run.name))?;

        let class = match run.status {
            RunStatus::Passed => class(Verdict::Passed),
            _ => class(Verdict::Failed),
        };
        let summary = wording::summary(run);
        let ending = escaped(run.early_end().unwrap_or_default());
        write!(self.file, "<p class={class}>{summary}. {ending}</p>")?;
        self.warnings(&self.shown_warnings.for_run(run))?;

        let started = run.started_at.format("%Y-%m-%d %H:%M:%S UTC");
        writeln!(
            self.file,
            "<p>Started {started}. Secrets are shown as {MASK}.</p></header>"
        )?;
        self.file.flush()
    }
}

impl HtmlReport {
    pub fn new(file: ReportFile) -> Self {
        Self {
            file,
            shown_warnings: ShownWarnings::default(),
        }
    }

    fn heading(&mut self, execution: &Execution) -> io::Result<()> {
        let name = escaped(&wording::request_path(execution));
        let method = escaped(&execution.request.method);
        let url = escaped(&execution.request.url);

        let status = wording::status(execution);
        let mut result = format!("{status}, {:.0} ms", execution.duration_ms);
        let iteration = wording::iteration_number(execution);
        if iteration > 1 {
            result += &format!(", iteration {iteration}");
        }

        write!(
            self.file,
            "<summary><b>{name}</b><code>{method} {url}</code><span>{result}</span></summary>"
        )
    }

    fn results(&mut self, execution: &Execution) -> io::Result<()> {
        write!(self.file, "<ul>")?;
        for result in &execution.assertions {
            let verdict = wording::test_verdict(result);
            let text = match &result.message {
                Some(message) => format!("{}: {message}", result.name),
                None => result.name.clone(),
            };
            self.list_item(class(verdict), &text)?;
        }
        if let Some(error) = wording::error(execution) {
            let text = format!("{}: {}", error.code, error.message);
            self.list_item(class(Verdict::Failed), &text)?;
        }
        write!(self.file, "</ul>")
    }

    fn warnings(&mut self, warnings: &[&Notice]) -> io::Result<()> {
        if warnings.is_empty() {
            return Ok(());
        }
        write!(self.file, "<ul>")?;
        for warning in warnings {
            self.list_item("warning", &warning.message)?;
        }
        write!(self.file, "</ul>")
    }

    fn console(&mut self, execution: &Execution) -> io::Result<()> {
        if execution.console.is_empty() {
            return Ok(());
        }
        let lines: Vec<&str> = execution
            .console
            .iter()
            .map(|line| line.text.as_str())
            .collect();
        self.section("Console", &lines.join("\n"))
    }

    fn http_message(
        &mut self,
        title: &str,
        headers: &[Header],
        body: Option<&str>,
    ) -> io::Result<()> {
        let mut text = String::new();
        for Header { name, value } in headers {
            text += &format!("{name}: {value}\n");
        }
        if let Some(body) = body {
            text.push('\n');
            text += &excerpt(body, BODY_BYTES);
        }
        self.section(title, &text)
    }

    fn list_item(&mut self, class: &str, text: &str) -> io::Result<()> {
        write!(self.file, "<li class={class}>{}</li>", escaped(text))
    }

    fn section(&mut self, title: &str, text: &str) -> io::Result<()> {
        write!(self.file, "<h2>{title}</h2><pre>{}</pre>", escaped(text))
    }
}

/// The class in the style sheet that gives a verdict its mark and colour.
fn class(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Passed => "passed",
        Verdict::Failed => "failed",
        Verdict::Skipped => "skipped",
    }
}

fn escaped(text: &str) -> String {
    html_escape::encode_text(&printable(text)).into_owned()
}
