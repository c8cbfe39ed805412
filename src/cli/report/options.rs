//! The flags that choose reports, and the opening of their files.

use std::{
    fs::{self, File},
    io::{self, BufWriter},
    path::{Path, PathBuf},
};

use anyhow::Context;

use super::{
    Report, ReportFile, Reports,
    html::HtmlReport,
    json::JsonReport,
    junit::JunitReport,
    terminal::{Marks, TerminalOptions, TerminalReport},
};

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Cli,
    Json,
    Junit,
    #[value(alias = "htmlextra")]
    Html,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Color {
    Auto,
    On,
    Off,
}

#[derive(clap::Args)]
pub struct ReportOptions {
    #[arg(short, long, value_enum, value_name = "LIST")]
    #[arg(value_delimiter = ',', default_value = "cli")]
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

    #[arg(long, value_enum, default_value = "auto")]
    color: Color,

    /// Use ASCII for marks
    #[arg(long)]
    disable_unicode: bool,
}

impl ReportOptions {
    pub fn open(&self) -> anyhow::Result<Reports> {
        let json = self.create_file(Format::Json, &self.reporter_json_export, "json")?;
        let html = self.create_file(Format::Html, &self.reporter_html_export, "html")?;
        let junit = self.create_file(Format::Junit, &self.reporter_junit_export, "xml")?;
        let shows_bodies = json.is_some() || html.is_some() || self.verbose;

        let mut reports: Vec<Box<dyn Report>> = Vec::new();
        if let Some(file) = json {
            reports.push(Box::new(JsonReport::new(file)));
        }
        if let Some(file) = html {
            reports.push(Box::new(HtmlReport::new(file)));
        }
        if let Some(file) = junit {
            reports.push(Box::new(JunitReport::new(file)));
        }
        if self.reporters.contains(&Format::Cli) && !self.silent {
            reports.push(Box::new(self.terminal()));
        }

        Ok(Reports {
            reports,
            shows_bodies,
        })
    }

    /// Creates the file of a report that `-r` or its own flag asks for.
    fn create_file(
        &self,
        format: Format,
        given: &Option<PathBuf>,
        extension: &str,
    ) -> anyhow::Result<Option<ReportFile>> {
        let default_name = Path::new("hushpost-report").with_extension(extension);
        let path = match given {
            Some(folder) if folder.is_dir() => folder.join(default_name),
            Some(file) => file.clone(),
            None if self.reporters.contains(&format) => default_name,
            None => return Ok(None),
        };

        let file = create_with_folders(&path)
            .with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Some(BufWriter::new(file)))
    }

    fn terminal(&self) -> TerminalReport {
        match self.color {
            Color::Auto => {}
            Color::On => console::set_colors_enabled(true),
            Color::Off => console::set_colors_enabled(false),
        }
        let marks = if self.disable_unicode {
            Marks::ASCII
        } else {
            Marks::UNICODE
        };
        TerminalReport::new(TerminalOptions {
            verbose: self.verbose,
            marks,
        })
    }
}

fn create_with_folders(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder)?;
    }
    File::create(path)
}
