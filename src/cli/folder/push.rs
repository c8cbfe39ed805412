//! `hushpost push`, into a project that may have to be made.

use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;

use super::{INTO_PROJECT, disk::LocalFolder, report, report_conflicts};
use crate::{
    cli::{
        output::warn,
        remote::{
            Connection, Remote, RemoteError,
            names::{self, Named},
            target::{Target, list_projects},
        },
    },
    model::Uuid,
    service::transfer::files::{FirstPushOptions, PushOptions},
};

#[derive(clap::Args)]
pub struct Push {
    folder: PathBuf,
    /// workspace/project. The project is made if need be
    target: String,
    /// Let the files win each conflict
    #[arg(long)]
    force: bool,
    /// Make the project just as the files are, and undo its own changes
    #[arg(long)]
    overwrite: bool,
    /// Say what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    #[command(flatten)]
    connection: Connection,
}

/// Where a push goes.
struct Destination {
    /// `None` if it is yet to be made.
    project_id: Option<Uuid>,
    name: String,
    route: String,
}

impl Push {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        LocalFolder::check_holds_project(&self.folder)?;
        let remote = self.connection.open()?;
        let destination = self.destination(&remote).await?;
        let folder = LocalFolder::read(&self.folder, destination.project_id)?;

        let exchanged = folder
            .send(&remote, &destination.route)
            .await
            .map_err(explain_lost_answer)?;
        if !exchanged.comparison.conflicts.is_empty() {
            return report_conflicts(&exchanged, INTO_PROJECT);
        }

        // A checkout that cannot be written to, as in some CI, has still been pushed.
        if let Err(error) = folder.apply(&exchanged.files) {
            warn(&format!("{error:#}"));
        }

        let verb = match destination.project_id {
            Some(_) if self.dry_run => "Would push to",
            Some(_) => "Pushed to",
            None if self.dry_run => "Would make the project",
            None => "Made the project",
        };
        report(
            &exchanged,
            &format!("{verb} {}", destination.name),
            INTO_PROJECT,
        )
    }

    async fn destination(&self, remote: &Remote) -> anyhow::Result<Destination> {
        let workspaces: Vec<Named> = remote.list("/workspaces").await?;
        let mut candidates = Vec::new();

        for workspace in &workspaces {
            let Some(name) = workspace.rest_of(&self.target) else {
                continue;
            };
            let projects = list_projects(remote, workspace.id).await?;
            if projects
                .iter()
                .any(|project| project.rest_of(name) == Some(""))
            {
                return self.existing_project(remote).await;
            }
            candidates.push(workspace);
        }

        let workspace = names::only_match("workspace", &self.target, candidates, &workspaces)?;
        self.new_project(workspace)
    }

    async fn existing_project(&self, remote: &Remote) -> anyhow::Result<Destination> {
        let project = Target::find_project(remote, &self.target).await?.project;
        let query = serde_html_form::to_string(PushOptions {
            force: self.force,
            overwrite: self.overwrite,
            dry_run: self.dry_run,
        })?;

        Ok(Destination {
            project_id: Some(project.id),
            route: format!("/projects/{}/push?{query}", project.id),
            name: project.name,
        })
    }

    fn new_project(&self, workspace: &Named) -> anyhow::Result<Destination> {
        let name = workspace
            .rest_of(&self.target)
            .unwrap_or_default()
            .trim_end_matches('/');
        ensure!(!name.is_empty(), "this command takes workspace/project");
        ensure!(
            name.parse::<Uuid>().is_err(),
            "no project has the id {name}"
        );

        let query = serde_html_form::to_string(FirstPushOptions {
            name: name.to_owned(),
            dry_run: self.dry_run,
        })?;
        Ok(Destination {
            project_id: None,
            name: name.to_owned(),
            route: format!("/workspaces/{}/push?{query}", workspace.id),
        })
    }
}

/// The server applies a push that it has received, also if its answer never arrives.
fn explain_lost_answer(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<RemoteError>() {
        Some(RemoteError::Refused { .. }) | None => error,
        Some(_) => error.context("the push may have been applied, and it is safe to push again"),
    }
}
