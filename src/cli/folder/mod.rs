//! `hushpost pull`, `diff` and `push`. The server merges, and these read and write the files.

mod disk;
mod push;

use std::{path::PathBuf, process::ExitCode};

use self::disk::LocalFolder;
pub use self::push::Push;
use super::{
    EXIT_FAILED,
    comparison::{self, Sides},
    output::{print, printable, tell, warn},
    remote::{Connection, target::Target},
};
use crate::service::transfer::files::{Exchanged, PullOptions};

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
