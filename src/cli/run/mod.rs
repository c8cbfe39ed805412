//! `hushpost run`. Its flags follow newman's.

mod data;
mod file;
mod given;
mod interrupt;
mod server;
mod sources;

use std::{collections::HashSet, path::Path, process::ExitCode};

use anyhow::{Context, ensure};

use self::{file::FileOptions, given::GivenValue, server::ServerOptions};
use super::{EXIT_FAILED, file_tree, remote::Connection, report::ReportOptions};
use crate::model::{Run, RunStatus};

/// A target that ends in one of these was probably meant as a file.
const COLLECTION_EXTENSIONS: [&str; 5] = ["json", "yaml", "yml", "http", "har"];

#[derive(clap::Args)]
pub struct RunCommand {
    /// workspace/project[/folder…[/request]] on a server, or a collection file or folder
    target: String,

    /// An environment: its name, or with a collection file also a file or URL. It may be given twice
    #[arg(short, long, value_name = "NAME|FILE")]
    environment: Vec<String>,

    /// An override on a server. With a file, a value of the environment
    #[arg(long, value_name = "NAME=VALUE")]
    env_var: Vec<String>,

    /// The same for a secret, whose value is read from the environment variable of that name
    #[arg(long, value_name = "NAME")]
    secret: Vec<String>,

    /// Only the folders or requests of this name
    #[arg(long, value_name = "NAME")]
    folder: Vec<String>,

    /// A CSV or JSON file or URL with a row for each iteration
    #[arg(short = 'd', long, value_name = "FILE")]
    iteration_data: Option<String>,

    /// As many as the data has rows, unless given
    #[arg(short = 'n', long, value_name = "COUNT")]
    iteration_count: Option<u32>,

    /// Stop at the first failure
    #[arg(long)]
    bail: bool,

    /// Allow writes under a protected environment
    #[arg(long)]
    confirm: bool,

    /// Exit with 0 even if the run fails
    #[arg(short = 'x', long)]
    suppress_exit_code: bool,

    #[command(flatten, next_help_heading = "Reports")]
    reports: ReportOptions,

    #[command(flatten, next_help_heading = "On a server")]
    server: ServerOptions,

    #[command(flatten)]
    connection: Connection,

    #[command(flatten, next_help_heading = "With a file")]
    file: FileOptions,
}

impl RunCommand {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(
            !self.target.contains("://") || sources::is_url(&self.target),
            "a collection's URL must start with http:// or https://"
        );
        let run = if self.targets_file() {
            self.run_file().await?
        } else {
            self.run_on_server().await?
        };

        if run.status == RunStatus::Passed || self.suppress_exit_code {
            Ok(ExitCode::SUCCESS)
        } else {
            Ok(ExitCode::from(EXIT_FAILED))
        }
    }

    fn targets_file(&self) -> bool {
        if sources::is_url(&self.target) {
            return true;
        }

        let path = Path::new(&self.target);
        if path.is_dir() {
            return file_tree::holds_project(path);
        }
        if path.exists() {
            return true;
        }
        // A name with no `/` is no project either, and "cannot read" is then the better error.
        !self.target.contains('/') && path.extension().is_some()
    }

    async fn run_file(&self) -> anyhow::Result<Run> {
        ensure!(
            !self.server.any_given(),
            "--tag and --release are for a project on a server"
        );
        file::run(self).await
    }

    async fn run_on_server(&self) -> anyhow::Result<Run> {
        let target = &self.target;
        ensure!(
            !self.file.any_given(),
            "there is no file {target}, and a flag that is only for a file was given"
        );

        let result = server::run(self).await;
        if has_collection_extension(target) {
            return result.context(format!("there is no file {target}, and as a project"));
        }
        result
    }

    /// The values of `--env-var` and `--secret`. A name that is given twice keeps its last value.
    fn given_values(&self) -> anyhow::Result<Vec<GivenValue>> {
        let mut values = Vec::new();
        for pair in &self.env_var {
            values.push(GivenValue::from_pair("--env-var", pair)?);
        }
        for name in &self.secret {
            values.push(GivenValue::from_environment(name)?);
        }

        let mut seen = HashSet::new();
        values.reverse();
        values.retain(|given| seen.insert(given.name.clone()));
        values.reverse();
        Ok(values)
    }
}

fn has_collection_extension(target: &str) -> bool {
    let extension = Path::new(target).extension().unwrap_or_default();
    COLLECTION_EXTENSIONS
        .iter()
        .any(|known| extension == *known)
}
