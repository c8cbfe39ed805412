//! `hushpost run`. Its flags follow newman's.

mod file;
mod server;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, ensure};
use zeroize::Zeroizing;

use super::{remote::Connection, report::Reporting};
use crate::model::RunStatus;

#[derive(clap::Args)]
pub struct Run {
    /// workspace/project[/folder…[/request]] on a server, or a collection file
    target: String,
    /// An environment: its name, or with a collection file also a file. It may be given twice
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
    /// A CSV or JSON file with a row for each iteration
    #[arg(short = 'd', long, value_name = "FILE")]
    iteration_data: Option<PathBuf>,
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
    reporting: Reporting,
    #[command(flatten, next_help_heading = "On a server")]
    server: server::Options,
    #[command(flatten)]
    connection: Connection,
    #[command(flatten, next_help_heading = "With a file")]
    file: file::Options,
}

/// A value from the command line.
struct Given {
    name: String,
    value: Zeroizing<String>,
    secret: bool,
}

impl Run {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        ensure!(
            !self.target.contains("://"),
            "hushpost does not fetch a collection. Download it, and give the file"
        );
        let path = Path::new(&self.target);
        // A name with no `/` is no project either, and "cannot read" is then the better error.
        let missing_file = !self.target.contains('/') && path.extension().is_some();
        let run = if missing_file || path.metadata().is_ok_and(|it| !it.is_dir()) {
            ensure!(
                !self.server.any(),
                "--tag and --release are for a project on a server"
            );
            file::run(&self).await?
        } else {
            let no_file = || format!("there is no file {}", self.target);
            ensure!(
                !self.file.any(),
                "{}, and a flag that is only for a file was given",
                no_file()
            );
            let looks_like_file = path.extension().is_some_and(|it| {
                ["json", "yaml", "yml", "http", "har"]
                    .iter()
                    .any(|known| it == *known)
            });
            server::run(&self).await.map_err(|error| {
                if looks_like_file {
                    error.context(no_file() + ", and as a project")
                } else {
                    error
                }
            })?
        };
        Ok(ExitCode::from(u8::from(
            run.status != RunStatus::Passed && !self.suppress_exit_code,
        )))
    }

    /// A name that is given twice keeps its last value.
    fn given(&self) -> anyhow::Result<Vec<Given>> {
        let mut given = pairs("--env-var", &self.env_var)?;
        for name in &self.secret {
            ensure!(
                !name.contains('='),
                "--secret takes only a name. Its value is read from the environment"
            );
            let value = std::env::var(name)
                .ok()
                .with_context(|| format!("--secret {name}: {name} is not set"))?;
            given.push(Given {
                name: name.clone(),
                value: value.into(),
                secret: true,
            });
        }
        let mut seen = std::collections::HashSet::new();
        Ok(given
            .into_iter()
            .rev()
            .filter(|it| seen.insert(it.name.clone()))
            .collect())
    }

    fn data(&self) -> anyhow::Result<Vec<crate::model::json::Object>> {
        let Some(file) = &self.iteration_data else {
            return Ok(Vec::new());
        };
        crate::formats::data::read(&super::read(file)?).with_context(|| file.display().to_string())
    }
}

fn pairs(flag: &str, typed: &[String]) -> anyhow::Result<Vec<Given>> {
    let pair = |text: &String| {
        let pair = text.split_once('=').filter(|(name, _)| !name.is_empty());
        let (name, value) = pair.with_context(|| format!("{flag} takes NAME=VALUE"))?;
        Ok(Given {
            name: name.into(),
            value: value.to_owned().into(),
            secret: false,
        })
    };
    typed.iter().map(pair).collect()
}
