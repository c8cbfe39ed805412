//! A run: the requests of a project or folder, executed in order.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Code, DateTime, Execution, Outcome, Uuid};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub id: Uuid,
    pub project_id: Uuid,
    /// The project, folder or request that is run.
    pub name: String,
    pub actor: String,
    pub status: RunStatus,
    pub iterations: u32,
    /// How many executions there are if no script jumps.
    pub planned: u64,
    pub counts: Counts,
    /// Why it ended early.
    pub error: Option<String>,
    pub started_at: DateTime,
    pub finished_at: Option<DateTime>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RunStatus {
    Running,
    Passed,
    Failed,
    Cancelled,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Counts {
    pub executions: u64,
    pub passed: u64,
    pub failed: u64,
    pub skipped: u64,
    pub assertions: u64,
    pub failed_assertions: u64,
}

impl Counts {
    pub fn add(&mut self, execution: &Execution) {
        self.executions += 1;
        self.assertions += execution.assertions.len() as u64;
        self.failed_assertions +=
            execution.assertions.iter().filter(|it| !it.passed).count() as u64;
        *match () {
            () if execution.has_failed() => &mut self.failed,
            () if execution.was_skipped() => &mut self.skipped,
            () => &mut self.passed,
        } += 1;
    }
}

impl Execution {
    pub fn was_skipped(&self) -> bool {
        self.error
            .as_ref()
            .is_some_and(|error| error.code == Code::Skipped)
    }

    /// A response of any status passes, unless an assertion says otherwise.
    pub fn has_failed(&self) -> bool {
        (self.outcome != Outcome::Completed && !self.was_skipped())
            || self.assertions.iter().any(|it| !it.passed)
    }
}
