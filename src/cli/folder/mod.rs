//! `hushpost pull`, `diff` and `push`. The server merges, and these read and write the files.

mod disk;

use std::{path::PathBuf, process::ExitCode};

use anyhow::ensure;

use self::disk::LocalFolder;
use super::{
    EXIT_FAILED,
    comparison::{self, Sides},
    output::{print, printable, tell, warn},
    remote::{
        Connection, Remote, RemoteError,
        names::{self, Named},
        target::{Target, list_projects},
    },
};
use crate::{
    model::Uuid,
    service::transfer::files::{Exchanged, FirstPushOptions, PullOptions, PushOptions},
};

const INTO_FILES: Sides = Sides {
    current: "files",
    incoming: "project",
};
const INTO_PROJECT: Sides = Sides {
    current: "project",
    incoming: "files",
};

#[derive(clap::Args)]
pub struct Pull {
    /// workspace/project
    target: String,
    /// It is made if need be
    folder: PathBuf,
    /// Let the project win each conflict
    #[arg(long)]
    force: bool,
    /// Make the files just as the project is, and drop their own changes
    #[arg(long)]
    overwrite: bool,
    #[command(flatten)]
    connection: Connection,
}

impl Pull {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        let remote = self.connection.open()?;
        let project = Target::find_project(&remote, &self.target).await?.project;
        let folder = LocalFolder::read(&self.folder, Some(project.id))?;

        let query = serde_html_form::to_string(PullOptions {
            force: self.force,
            overwrite: self.overwrite,
        })?;
        let exchanged = folder
            .send(&remote, &format!("/projects/{}/pull?{query}", project.id))
            .await?;
        if !exchanged.comparison.conflicts.is_empty() {
            return report_conflicts(&exchanged, INTO_FILES);
        }

        folder.apply(&exchanged.files)?;
        report(&exchanged, &format!("Pulled {}", project.name), INTO_FILES)
    }
}

#[derive(clap::Args)]
pub struct Diff {
    folder: PathBuf,
    /// workspace/project
    target: String,
    #[command(flatten)]
    connection: Connection,
}

impl Diff {
    pub async fn run(self) -> anyhow::Result<ExitCode> {
        LocalFolder::check_holds_project(&self.folder)?;
        let remote = self.connection.open()?;
        let project = Target::find_project(&remote, &self.target).await?.project;
        let folder = LocalFolder::read(&self.folder, Some(project.id))?;

        let exchanged = folder
            .send(&remote, &format!("/projects/{}/diff", project.id))
            .await?;
        print_warnings(&exchanged);
        if exchanged.comparison.is_empty() {
            return Ok(ExitCode::SUCCESS);
        }

        print(&comparison::in_full(&exchanged.comparison, INTO_PROJECT))?;
        Ok(ExitCode::from(EXIT_FAILED))
    }
}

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

fn report(exchanged: &Exchanged, what_was_done: &str, sides: Sides) -> anyhow::Result<ExitCode> {
    print_warnings(exchanged);
    if exchanged.kept > 0 {
        let Sides { current, incoming } = sides;
        tell(&format!(
            "Things with changes in the {current} that are not in the {incoming}: {}. \
             They stay, and `hushpost diff` shows them.",
            exchanged.kept
        ));
    }

    let changes = &exchanged.comparison;
    let counts = comparison::counts(changes, "removed");
    print(&comparison::in_brief(changes, "removed"))?;
    print(&printable(&format!("{what_was_done}: {counts}.\n")))?;
    Ok(ExitCode::SUCCESS)
}

/// The server applies a push that it has received, also if its answer never arrives.
fn explain_lost_answer(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref::<RemoteError>() {
        Some(RemoteError::Refused { .. }) | None => error,
        Some(_) => error.context("the push may have been applied, and it is safe to push again"),
    }
}

fn report_conflicts(exchanged: &Exchanged, sides: Sides) -> anyhow::Result<ExitCode> {
    print_warnings(exchanged);
    print(&comparison::conflicts(&exchanged.comparison, sides))?;

    let winner = sides.incoming;
    tell(&format!(
        "hushpost: both sides have changed these, so nothing was changed. \
         Make them agree, or let the {winner} win with --force"
    ));
    Ok(ExitCode::from(EXIT_FAILED))
}

fn print_warnings(exchanged: &Exchanged) {
    for warning in &exchanged.warnings {
        warn(&warning.message);
    }
}
