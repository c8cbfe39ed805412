//! A run: the requests of a project or folder, executed in order.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{
    execution::{Execution, Verdict},
    notice::Notice,
};
use crate::model::{DateTime, Uuid, now};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Run {
    pub id: Uuid,
    pub project_id: Uuid,
    /// The project, folder or request that is run.
    pub name: String,
    pub actor: String,
    /// `null` for the run of a file, and for those that earlier versions stored.
    #[serde(default)]
    #[schema(required)]
    pub actor_id: Option<Uuid>,
    /// All that its requests are sent under. `null` for those that earlier versions stored.
    #[serde(default)]
    #[schema(required)]
    pub environment_ids: Option<BTreeSet<Uuid>>,
    pub status: RunStatus,
    pub iterations: u32,
    /// How many rows its data had. An iteration past the last row uses the last row.
    #[serde(default)]
    #[schema(required)]
    pub data_rows: u32,
    /// How many executions there are if no script jumps.
    pub planned: u64,
    pub counts: Counts,
    /// Why it ended before its last request. `null` if it did not.
    #[serde(default)]
    #[schema(required)]
    pub reason: Option<RunReason>,
    /// Why it ended early, as a sentence. `null` after `bail`, which is no error of the run's.
    #[schema(required)]
    pub error: Option<String>,
    /// Warnings about the run as a whole. Each execution has its own as well.
    #[serde(default)]
    #[schema(required)]
    pub warnings: Vec<Notice>,
    pub started_at: DateTime,
    /// `null` until it has ended. A cancelled run ends when its request in flight is recorded.
    #[schema(required)]
    pub finished_at: Option<DateTime>,
}

impl Run {
    pub fn is_running(&self) -> bool {
        self.status == RunStatus::Running
    }

    /// Whether nothing more will change. A cancelled run may still have a request in flight.
    pub fn has_finished(&self) -> bool {
        self.finished_at.is_some()
    }

    /// Why it ended before its last request, as a sentence.
    pub fn early_end(&self) -> Option<&str> {
        if let Some(sentence) = &self.error {
            return Some(sentence);
        }
        match self.reason {
            Some(reason) => Some(reason.sentence()),
            // The first release kept no reason.
            None if self.status == RunStatus::Cancelled => Some(RunReason::Cancelled.sentence()),
            None => None,
        }
    }

    /// Ends the run as cancelled. A run that has already ended keeps its result.
    pub fn end_early(&mut self, reason: RunReason, sentence: Option<String>) {
        if self.is_running() {
            self.cancel(reason, sentence);
        }
    }

    /// Ends the run as cancelled, whatever its result was.
    pub fn cancel(&mut self, reason: RunReason, sentence: Option<String>) {
        self.status = RunStatus::Cancelled;
        self.reason = Some(reason);
        self.error = sentence;
        self.finished_at = Some(now());
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum RunStatus {
    Running,
    Passed,
    Failed,
    Cancelled,
}

/// Why a run ended before its last request.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "snake_case")]
pub enum RunReason {
    /// Someone cancelled it.
    Cancelled,
    /// The server that ran it stopped or crashed.
    ServerStopped,
    /// Whoever started it may no longer run it.
    AccessEnded,
    /// The database failed, or refused some of its executions.
    NotStored,
    /// It took longer than `--timeout` allows.
    Timeout,
    /// `setNextRequest` was followed too often in one iteration.
    TooManyJumps,
    /// A request failed, and the run was told to stop at the first failure.
    Bail,
}

impl RunReason {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Cancelled => "The run was cancelled.",
            Self::ServerStopped => "The server was stopped during the run.",
            Self::AccessEnded => {
                "The run was stopped because the access that started it has ended."
            }
            Self::NotStored => {
                "Some executions happened but could not be stored, so the run was stopped."
            }
            Self::Timeout => "The run took longer than --timeout allows.",
            Self::TooManyJumps => "setNextRequest was followed too many times in one iteration.",
            Self::Bail => "The run stopped at its first failure, as it was told to.",
        }
    }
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
        match execution.verdict() {
            Verdict::Passed => self.passed += 1,
            Verdict::Failed => self.failed += 1,
            Verdict::Skipped => self.skipped += 1,
        }

        self.assertions += execution.assertions.len() as u64;
        self.failed_assertions += execution.failed_assertions() as u64;
    }
}
