//! `hushpost export`.

use std::{fs, path::PathBuf};

use anyhow::Context;
use reqwest::Method;

use super::{
    output::{print, warn},
    remote::{Connection, target::Target},
};

#[derive(clap::Args)]
pub struct Export {
    /// workspace/project
    target: String,

    #[arg(long, value_parser = ["hushpost", "postman"], default_value = "hushpost")]
    format: String,

    /// In place of standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    connection: Connection,
}

impl Export {
    pub async fn run(self) -> anyhow::Result<()> {
        let remote = self.connection.open()?;
        let target = Target::find_project(&remote, &self.target).await?;

        let project_id = target.project.id;
        let path = format!("/projects/{project_id}/export?format={}", self.format);
        let reply = remote.call(Method::GET, &path, Vec::new()).await?;

        for warning in &reply.warnings {
            warn(warning);
        }
        match &self.output {
            Some(file) => fs::write(file, reply.body())
                .with_context(|| format!("cannot write {}", file.display()))?,
            None => print(&String::from_utf8_lossy(reply.body()))?,
        }
        Ok(())
    }
}
