//! A run: the requests of a project or folder, executed in order.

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
    pub status: RunStatus,
    pub iterations: u32,
    /// How many executions there are if no script jumps.
    pub planned: u64,
    pub counts: Counts,
    /// Why it ended before its last request. `null` if it did not.
    #[serde(default)]
    #[schema(required)]
    pub reason: Option<RunReason>,
    /// The same as a sentence, where `reason` alone says too little.
    #[schema(required)]
    pub error: Option<String>,
    /// Warnings about the run as a whole. Each execution has its own as well.
    #[serde(default)]
    #[schema(required)]
    pub warnings: Vec<Notice>,
    pub started_at: DateTime,
    #[schema(required)]
    pub finished_at: Option<DateTime>,
}

impl Run {
    pub fn is_running(&self) -> bool {
        self.status == RunStatus::Running
    }

    /// Marks the run as cancelled. A run that has already ended keeps its result.
    pub fn end_early(&mut self, reason: RunReason, sentence: Option<String>) {
        if !self.is_running() {
            return;
        }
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
    /// Some of its executions could not be stored.
    NotStored,
    /// It took longer than `--timeout` allows.
    Timeout,
    /// `setNextRequest` was followed too often in one iteration.
    TooManyJumps,
    /// A request failed, and the run was told to stop at the first failure.
    Bail,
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
