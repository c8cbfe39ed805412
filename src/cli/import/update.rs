//! `hushpost import --update`: brings a newer version of an OpenAPI document into a project.

use std::process::ExitCode;

use anyhow::Context;

use super::Source;
use crate::{
    cli::{
        EXIT_FAILED,
        comparison::{self, Sides},
        output::{print, printable, tell, warn},
        remote::{Remote, names::Named},
    },
    service::transfer::sync::{SyncOptions, SyncResult},
};

const SIDES: Sides = Sides {
    current: "project",
    incoming: "document",
};
const REMOVAL: &str = "deprecated";

#[derive(clap::Args)]
pub struct UpdateOptions {
    /// Update the project from this newer version of its OpenAPI document
    #[arg(long, requires = "project", conflicts_with = "name")]
    update: bool,

    /// Say what an update would change, and change nothing
    #[arg(long, requires = "update")]
    dry_run: bool,

    /// Let the document win each conflict, also over where requests are sent
    #[arg(long, requires = "update")]
    force: bool,
}

impl UpdateOptions {
    pub fn is_asked_for(&self) -> bool {
        self.update
    }

    pub async fn run(
        &self,
        remote: &Remote,
        project: &Named,
        source: Source,
    ) -> anyhow::Result<ExitCode> {
        let query = serde_html_form::to_string(SyncOptions {
            dry_run: self.dry_run,
            force: self.force,
            url: source.url,
            ..SyncOptions::default()
        })?;
        let path = format!("/projects/{}/sync?{query}", project.id);
        let result: SyncResult = remote
            .post(&path, source.content)
            .await
            .context(source.name)?;

        for warning in &result.warnings {
            warn(&warning.message);
        }

        let changes = &result.comparison;
        let verb = if self.dry_run {
            "Would update"
        } else {
            "Updated"
        };
        let counts = comparison::counts(changes, REMOVAL);
        print(&comparison::in_brief(changes, REMOVAL))?;
        print(&printable(&format!("{verb} {}: {counts}.\n", project.name)))?;

        if changes.conflicts.is_empty() {
            return Ok(ExitCode::SUCCESS);
        }
        print(&comparison::conflicts(changes, SIDES))?;
        tell(
            "hushpost: in each conflict the project keeps its own value. To take the document's, add --force",
        );
        Ok(ExitCode::from(EXIT_FAILED))
    }
}
