//! The reports of a run. They are given redacted records and nothing else.

mod html;
mod json;
mod junit;
mod terminal;

use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use anyhow::Context;

use crate::model::{Execution, Run};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Cli,
    Json,
    Junit,
    #[value(alias = "htmlextra")]
    Html,
}

#[derive(clap::Args)]
pub struct Reporting {
    #[arg(
        short,
        long,
        value_enum,
        value_delimiter = ',',
        default_value = "cli",
        value_name = "LIST"
    )]
    reporters: Vec<Format>,
    /// hushpost-report.json unless given
    #[arg(long, value_name = "FILE")]
    reporter_json_export: Option<PathBuf>,
    /// hushpost-report.xml unless given
    #[arg(long, value_name = "FILE")]
    reporter_junit_export: Option<PathBuf>,
    /// hushpost-report.html unless given
    #[arg(long, alias = "reporter-htmlextra-export", value_name = "FILE")]
    reporter_html_export: Option<PathBuf>,
    /// Print no report
    #[arg(long)]
    silent: bool,
    /// Also print headers, and the start of bodies
    #[arg(long)]
    verbose: bool,
    #[arg(long, value_parser = ["auto", "on", "off"], default_value = "auto")]
    color: String,
    /// Use ASCII for marks
    #[arg(long)]
    disable_unicode: bool,
}

trait Report: Send {
    fn start(&mut self, run: &Run) -> io::Result<()>;
    fn add(&mut self, execution: &Execution) -> io::Result<()>;
    /// Called when nothing more is waiting.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
    fn finish(&mut self, run: &Run) -> io::Result<()>;
}

type Output = BufWriter<File>;

pub struct Reports {
    all: Vec<Box<dyn Report>>,
    bodies: bool,
}

impl Reporting {
    pub fn open(&self) -> anyhow::Result<Reports> {
        let output = |format, file: &Option<PathBuf>, extension| {
            let wanted = file.is_some() || self.reporters.contains(&format);
            let default = PathBuf::from("hushpost-report").with_extension(extension);
            wanted
                .then(|| {
                    create(
                        file.as_ref()
                            .map_or(default.clone(), |it| {
                                if it.is_dir() {
                                    it.join(&default)
                                } else {
                                    it.clone()
                                }
                            })
                            .as_path(),
                    )
                })
                .transpose()
        };
        let mut all: Vec<Box<dyn Report>> = Vec::new();
        all.extend(
            output(Format::Json, &self.reporter_json_export, "json")?
                .map(|it| Box::new(json::Json::new(it)) as _),
        );
        all.extend(
            output(Format::Html, &self.reporter_html_export, "html")?
                .map(|it| Box::new(html::Html(it)) as _),
        );
        let bodies = !all.is_empty() || self.verbose;
        all.extend(
            output(Format::Junit, &self.reporter_junit_export, "xml")?
                .map(|it| Box::new(junit::Junit::new(it)) as _),
        );
        if self.color != "auto" {
            console::set_colors_enabled(self.color == "on");
        }
        if self.reporters.contains(&Format::Cli) && !self.silent {
            all.push(Box::new(terminal::Terminal::new(
                self.verbose,
                self.disable_unicode,
            )));
        }
        Ok(Reports { all, bodies })
    }
}

fn create(file: &Path) -> anyhow::Result<Output> {
    let created = file
        .parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| File::create(file));
    created
        .map(BufWriter::new)
        .with_context(|| format!("cannot write {}", file.display()))
}

impl Reports {
    pub fn shows_bodies(&self) -> bool {
        self.bodies
    }

    fn each(&mut self, step: impl Fn(&mut dyn Report) -> io::Result<()>) -> anyhow::Result<()> {
        // A reader that has seen enough, such as `head`, does not end the run.
        let unless_gone = |error: io::Error| {
            if error.kind() == io::ErrorKind::BrokenPipe {
                Ok(())
            } else {
                Err(error)
            }
        };
        self.all
            .iter_mut()
            .try_for_each(|it| step(&mut **it).or_else(unless_gone))
            .context("cannot write a report")
    }

    pub fn start(&mut self, run: &Run) -> anyhow::Result<()> {
        self.each(|report| report.start(run))
    }

    pub fn add(&mut self, execution: &Execution) -> anyhow::Result<()> {
        self.each(|report| report.add(execution))
    }

    pub fn flush(&mut self) -> anyhow::Result<()> {
        self.each(|report| report.flush())
    }

    pub fn finish(&mut self, run: &Run) -> anyhow::Result<()> {
        self.each(|report| report.finish(run))
    }
}

/// Users' text, with nothing in it that a terminal would obey or XML would refuse.
pub fn printable(text: &str) -> String {
    let unfit = |c: char| {
        (c.is_control() && c != '\n' && c != '\t') || matches!(c, '\u{FFFE}' | '\u{FFFF}')
    };
    text.replace("\r\n", "\n").replace(unfit, "\u{FFFD}")
}

/// The start of a text that is already redacted.
fn excerpt(text: &str, bytes: usize) -> String {
    let kept = &text[..text.floor_char_boundary(bytes)];
    let rest = text.len() - kept.len();
    printable(kept)
        + &if rest > 0 {
            format!("… ({rest} more bytes)")
        } else {
            String::new()
        }
}

/// Such as `200 OK`.
fn status(execution: &Execution) -> String {
    let Some(response) = &execution.response else {
        return if execution.was_skipped() {
            "skipped"
        } else {
            "no response"
        }
        .into();
    };
    format!("{} {}", response.status, reason(response.status))
        .trim_end()
        .to_owned()
}

fn reason(status: u16) -> &'static str {
    http::StatusCode::from_u16(status)
        .ok()
        .and_then(|it| it.canonical_reason())
        .unwrap_or_default()
}

/// An execution's own error, as its code and its message. A skip is none.
fn error(execution: &Execution) -> Option<(String, &str)> {
    let error = execution
        .error
        .as_ref()
        .filter(|_| !execution.was_skipped())?;
    Some((error.code.to_string(), &error.message))
}

fn seconds(run: &Run) -> f64 {
    (run.finished_at.unwrap_or_else(crate::model::now) - run.started_at)
        .as_seconds_f64()
        .max(0.0)
}

/// Such as `Failed in 1.20 s: 3 requests, 1 failed; 5 assertions, 2 failed`.
fn summary(run: &Run) -> String {
    let counts = run.counts;
    let some =
        |count: u64, noun: &str| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    let skipped = if counts.skipped > 0 {
        format!(", {} skipped", counts.skipped)
    } else {
        String::new()
    };
    format!(
        "{:?} in {:.2} s: {}, {} failed{skipped}; {}, {} failed",
        run.status,
        seconds(run),
        some(counts.executions, "request"),
        counts.failed,
        some(counts.assertions, "assertion"),
        counts.failed_assertions
    )
}
