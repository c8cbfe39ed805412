//! `hushpost import` and `hushpost export`.

use std::path::PathBuf;

use anyhow::Context;
use reqwest::Method;

use super::{
    print,
    remote::Connection,
    report::printable,
    target::{Target, by_name},
};
use crate::service::transfer::import::Imported;

#[derive(clap::Args)]
pub struct Import {
    /// A Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost file
    file: PathBuf,
    #[arg(long, value_name = "NAME")]
    workspace: String,
    /// Put it into this project, in place of a new one
    #[arg(long, value_name = "NAME")]
    project: Option<String>,
    /// In place of the name that the file gives
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        let (bytes, remote) = (super::read(&self.file)?, self.connection.open()?);
        let workspace = by_name(
            "workspace",
            &self.workspace,
            &remote.list("/workspaces").await?,
        )?
        .id;
        let mut pairs = Vec::from_iter(self.name.map(|name| ("name", name)));
        if let Some(name) = &self.project {
            let projects = remote
                .list(&format!("/workspaces/{workspace}/projects"))
                .await?;
            pairs.push((
                "projectId",
                by_name("project", name, &projects)?.id.to_string(),
            ));
        }
        let path = format!(
            "/workspaces/{workspace}/import?{}",
            serde_html_form::to_string(pairs)?
        );
        let Imported {
            format,
            project_id,
            environment_ids,
            requests,
            warnings,
        } = remote
            .call(Method::POST, &path, bytes)
            .await
            .with_context(|| self.file.display().to_string())?;
        warnings
            .iter()
            .for_each(|warning| eprintln!("warning: {}", printable(&warning.message)));
        let place = project_id.map_or("the workspace".into(), |id| format!("project {id}"));
        let environments = environment_ids.len();
        Ok(print(&format!(
            "Imported into {place}. Format: {format}. Requests: {requests}. Environments: {environments}.\n"
        ))?)
    }
}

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
        let project = Target::project(&remote, &self.target).await?.project.id;
        let bytes = remote
            .bytes(
                Method::GET,
                &format!("/projects/{project}/export?format={}", self.format),
                Vec::new(),
            )
            .await?;
        match &self.output {
            Some(file) => std::fs::write(file, &bytes)
                .with_context(|| format!("cannot write {}", file.display())),
            None => Ok(print(&String::from_utf8_lossy(&bytes))?),
        }
    }
}
