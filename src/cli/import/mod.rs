//! `hushpost import`.

mod source;
mod update;

use std::{path::PathBuf, process::ExitCode};

use anyhow::Context;
use serde::Serialize;

use self::{source::Source, update::UpdateOptions};
use super::{
    output::{print, warn},
    remote::{
        Connection, Remote,
        names::{self, Named},
        target::list_projects,
    },
};
use crate::{model::Uuid, service::transfer::import::Imported};

#[derive(clap::Args)]
pub struct Import {
    /// A Postman, OpenAPI, Insomnia, HAR, .http, cURL, .env or hushpost file, its URL, or a folder of Bruno's or
    /// hushpost's files
    #[arg(value_name = "FILE|URL")]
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
    update: UpdateOptions,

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
    #[serde(skip_serializing_if = "Option::is_none")]
    url: Option<&'a str>,
}

impl Import {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let source = Source::read(&self.file)?;
        let remote = self.connection.open()?;

        let workspaces = remote.list("/workspaces").await?;
        let workspace_id = names::find("workspace", &self.workspace, &workspaces)?.id;
        let project = self.find_project(&remote, workspace_id).await?;
        if let Some(project) = project.as_ref().filter(|_| self.update.is_asked_for()) {
            return self.update.run(&remote, project, source).await;
        }

        let query = serde_html_form::to_string(ImportQuery {
            name: self.name.as_deref(),
            project_id: project.map(|project| project.id),
            url: source.url.as_deref(),
        })?;
        let path = format!("/workspaces/{workspace_id}/import?{query}");
        let imported: Imported = remote
            .post(&path, source.content)
            .await
            .context(source.name)?;

        for warning in &imported.warnings {
            warn(&warning.message);
        }
        print(&summary(&imported))?;
        Ok(ExitCode::SUCCESS)
    }

    async fn find_project(
        &self,
        remote: &Remote,
        workspace_id: Uuid,
    ) -> anyhow::Result<Option<Named>> {
        let Some(name) = &self.project else {
            return Ok(None);
        };
        let projects = list_projects(remote, workspace_id).await?;
        let project = names::find("project", name, &projects)?;
        Ok(Some(project.clone()))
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
