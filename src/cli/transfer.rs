//! `hushpost import` and `hushpost export`.

use std::{fs, path::PathBuf};

use anyhow::Context;
use reqwest::Method;
use serde::Serialize;

use super::{
    file_tree, files,
    output::{print, warn},
    remote::{
        Connection, Remote, names,
        target::{Target, list_projects},
    },
};
use crate::{model::Uuid, service::transfer::import::Imported};

#[derive(clap::Args)]
pub struct Import {
    /// A Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost file, or a Bruno folder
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

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ImportQuery<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    project_id: Option<Uuid>,
}

impl Import {
    pub async fn run(self) -> anyhow::Result<()> {
        let content = if self.file.is_dir() {
            file_tree::read_packed(&self.file)?
        } else {
            files::read(&self.file)?
        };
        let remote = self.connection.open()?;

        let workspaces = remote.list("/workspaces").await?;
        let workspace_id = names::find("workspace", &self.workspace, &workspaces)?.id;
        let query = serde_html_form::to_string(ImportQuery {
            name: self.name.as_deref(),
            project_id: self.project_id(&remote, workspace_id).await?,
        })?;

        let path = format!("/workspaces/{workspace_id}/import?{query}");
        let imported: Imported = remote
            .post(&path, content)
            .await
            .with_context(|| self.file.display().to_string())?;

        for warning in &imported.warnings {
            warn(&warning.message);
        }
        print(&summary(&imported))?;
        Ok(())
    }

    async fn project_id(
        &self,
        remote: &Remote,
        workspace_id: Uuid,
    ) -> anyhow::Result<Option<Uuid>> {
        let Some(name) = &self.project else {
            return Ok(None);
        };
        let projects = list_projects(remote, workspace_id).await?;
        let project = names::find("project", name, &projects)?;
        Ok(Some(project.id))
    }
}

fn summary(imported: &Imported) -> String {
    let place = match imported.project_id {
        Some(id) => format!("project {id}"),
        None => "the workspace".to_owned(),
    };
    format!(
        "Imported into {place}. Format: {}. Requests: {}. Environments: {}.\n",
        imported.format,
        imported.requests,
        imported.environment_ids.len()
    )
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
