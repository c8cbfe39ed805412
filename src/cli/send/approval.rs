//! Waits for a person to approve a call.

use std::time::Duration;

use serde::Deserialize;
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{
    cli::{
        output::{printable, tell},
        remote::{Remote, RemoteError},
    },
    model::{ApprovalStatus, Uuid},
};

/// Proxies close a connection that is silent for a minute.
const WAIT_MS: u32 = 20_000;
/// A server that restarts has this many pauses to come back.
const MOST_FAILED_POLLS: u32 = 30;
const PAUSE_AFTER_FAILURE: Duration = Duration::from_secs(1);

pub enum Decision {
    Approved,
    Refused(&'static str),
}

#[derive(Deserialize)]
struct Approval {
    status: ApprovalStatus,
    url: String,
}

pub async fn wait(
    remote: &Remote,
    id: Uuid,
    stop: &CancellationToken,
) -> Result<Decision, RemoteError> {
    let approval: Approval = remote.get(&format!("/approvals/{id}")).await?;
    tell(&format!(
        "This request needs a person's approval, at:\n\n  {}\n\nWaiting…",
        printable(&approval.url)
    ));

    let decision = stop.run_until_cancelled(poll(remote, id)).await;
    decision.unwrap_or(Ok(Decision::Refused(
        "Stopped waiting, so the request was not sent.",
    )))
}

async fn poll(remote: &Remote, id: Uuid) -> Result<Decision, RemoteError> {
    let path = format!("/approvals/{id}?waitMs={WAIT_MS}");
    let mut failed_polls = 0;
    loop {
        let approval: Approval = match remote.get(&path).await {
            Ok(approval) => approval,
            Err(error) if error.may_pass() && failed_polls < MOST_FAILED_POLLS => {
                failed_polls += 1;
                sleep(PAUSE_AFTER_FAILURE).await;
                continue;
            }
            Err(error) => return Err(error),
        };
        failed_polls = 0;

        let reason = match approval.status {
            ApprovalStatus::Pending => continue,
            ApprovalStatus::Approved => return Ok(Decision::Approved),
            ApprovalStatus::Denied => "The approval was denied, so the request was not sent.",
            ApprovalStatus::Expired => "Nobody approved in time, so the request was not sent.",
            ApprovalStatus::Used => "Another call has used the approval, so this one was not sent.",
        };
        return Ok(Decision::Refused(reason));
    }
}
