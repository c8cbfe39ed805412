//! The HTML report: one page with no script, written as the run goes.

use std::io::{self, Write};

use super::{Output, Report, error, excerpt, printable, status, summary};
use crate::model::{BodyEncoding, Execution, Header, Run, RunStatus};

const STYLE: &str = include_str!("report.css");
const BODY_BYTES: usize = 20_000;

pub struct Html(pub Output);

fn text(raw: &str) -> String {
    html_escape::encode_text(&printable(raw)).into_owned()
}

impl Html {
    fn message(&mut self, title: &str, headers: &[Header], body: Option<&str>) -> io::Result<()> {
        let mut lines: String = headers
            .iter()
            .map(|it| format!("{}: {}\n", it.name, it.value))
            .collect();
        lines.extend(body.map(|body| format!("\n{}", excerpt(body, BODY_BYTES))));
        write!(self.0, "<h2>{title}</h2><pre>{}</pre>", text(&lines))
    }
}

impl Report for Html {
    fn start(&mut self, run: &Run) -> io::Result<()> {
        writeln!(
            self.0,
            "<!doctype html><html lang=en><meta charset=utf-8><meta name=viewport content='width=device-width'>\
             <meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src 'unsafe-inline'\">\
             <title>{}</title><style>{STYLE}</style><body><main>",
            text(&run.name)
        )
    }

    fn add(&mut self, execution: &Execution) -> io::Result<()> {
        let Execution {
            header,
            request,
            duration_ms,
            ..
        } = execution;
        let state = match () {
            () if execution.has_failed() => "failed open",
            () if execution.was_skipped() => "skipped",
            () => "passed",
        };
        let turn = header
            .iteration
            .filter(|it| *it > 0)
            .map(|it| format!(", iteration {}", it + 1))
            .unwrap_or_default();
        write!(
            self.0,
            "<details class={state}><summary><b>{}</b><code>{} {}</code><span>{}, {duration_ms:.0} ms{turn}</span></summary><ul>",
            text(&header.request_name),
            text(&request.method),
            text(&request.url),
            status(execution)
        )?;
        let mut item = |class: &str, what: &str, why: Option<&str>| {
            let why = why.map(|why| format!(": {why}")).unwrap_or_default();
            write!(
                self.0,
                "<li class={class}>{}</li>",
                text(&format!("{what}{why}"))
            )
        };
        for result in &execution.assertions {
            item(
                if result.passed { "passed" } else { "failed" },
                &result.name,
                result.message.as_deref(),
            )?;
        }
        error(execution)
            .map(|(code, message)| item("failed", &code, Some(message)))
            .transpose()?;
        execution
            .warnings
            .iter()
            .try_for_each(|warning| item("skipped", &warning.message, None))?;
        write!(self.0, "</ul>")?;
        if !execution.console.is_empty() {
            let lines: Vec<_> = execution
                .console
                .iter()
                .map(|line| line.text.as_str())
                .collect();
            write!(
                self.0,
                "<h2>Console</h2><pre>{}</pre>",
                text(&lines.join("\n"))
            )?;
        }
        self.message("Request", &request.headers, request.body.as_deref())?;
        if let Some(response) = &execution.response {
            let body = response
                .body
                .as_deref()
                .filter(|_| response.body_encoding == BodyEncoding::Text);
            self.message("Response", &response.headers, body)?;
        }
        writeln!(self.0, "</details>")
    }

    /// The style sheet moves the header to the top.
    fn finish(&mut self, run: &Run) -> io::Result<()> {
        writeln!(
            self.0,
            "</main><header><h1>{}</h1><p class={}>{}. {}</p><p>Started {}. Secrets are shown as ********.</p></header>",
            text(&run.name),
            if run.status == RunStatus::Passed {
                "passed"
            } else {
                "failed"
            },
            summary(run),
            text(run.error.as_deref().unwrap_or_default()),
            run.started_at.format("%Y-%m-%d %H:%M:%S UTC")
        )?;
        self.0.flush()
    }
}
