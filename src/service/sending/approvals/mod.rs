//! Calls that wait for a person.
//!
//! ```text
//! ask ─ pending ─ decide ─┬─ approved ─ spend ─ used
//!                         └─ denied
//! ```

mod ask;
mod decide;
mod webhook;

use std::time::Duration;

use serde::{Deserialize, Serialize};
use tokio::time::{Instant, sleep_until};
use utoipa::{IntoParams, ToSchema};

pub(super) use self::ask::{BlockedCall, spend, spend_any};
pub use self::{
    decide::{Decision, decide},
    webhook::Webhook,
};
use crate::{
    model::{
        Approval, ApprovalStatus, AuditTarget, Caller, Page, Paging, Result, Thing, Uuid,
        Workspace, require,
    },
    service::{
        App,
        access::{Bounds, Granted, Guarded, Reach, View, visible_page, within},
    },
    store,
};

/// How long one can be decided, and then how long it can be used.
const LIFETIME: chrono::Duration = chrono::Duration::minutes(15);

const LONGEST_WAIT_MS: u64 = 120_000;

/// A decision on another replica shows only in the database, which is read this often.
const POLL_INTERVAL: Duration = Duration::from_millis(200);

impl Guarded for Approval {
    const NOUN: &str = "approval";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::approvals::find(app.store.read(), id).await?;
        let held = found.map(|approval| (approval.call.project_id, approval));
        let is_seen = |bounds: &Bounds, approval: &Self| bounds.sees_approval(&approval.call);
        within(app, caller, held, is_seen).await
    }
}

#[derive(Serialize, ToSchema)]
#[schema(as = ApprovalReply)]
pub struct ApprovalView {
    #[serde(flatten)]
    pub approval: Approval,
    /// The page on which a person decides.
    pub url: String,
}

impl ApprovalView {
    pub fn new(approval: Approval, server_url: &str) -> Self {
        let url = page_url(server_url, approval.id);
        Self { approval, url }
    }
}

pub fn page_url(server_url: &str, id: Uuid) -> String {
    format!("{server_url}/approvals/{id}")
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ApprovalsQuery {
    #[param(inline)]
    status: Option<ApprovalStatus>,
    /// 100 unless given.
    #[param(minimum = 1, maximum = 1000)]
    limit: Option<u64>,
    cursor: Option<Uuid>,
}

/// Newest first, without the bodies of the requests.
pub async fn list(
    workspace: Granted<Thing<Workspace>, View>,
    query: ApprovalsQuery,
) -> Result<Page<Approval>> {
    let paging = Paging {
        limit: query.limit,
        cursor: query.cursor,
    };
    let db = workspace.app.store.read();
    let read =
        |cursor, limit| store::approvals::list(db, workspace.scope.id, query.status, cursor, limit);
    let is_visible = |approval: &Approval| workspace.bounds.sees_approval(&approval.call);
    visible_page(paging.try_into()?, read, |approval| approval.id, is_visible).await
}

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Wait {
    /// Holds the answer while it is `pending`, for up to this many milliseconds.
    #[param(minimum = 0, maximum = 120_000)]
    pub wait_ms: Option<u64>,
}

pub async fn read(mut granted: Granted<Approval, View>, wait: Wait) -> Result<Approval> {
    let wait_ms = wait.wait_ms.unwrap_or(0);
    require!(
        wait_ms <= LONGEST_WAIT_MS,
        "`waitMs` must be at most {LONGEST_WAIT_MS}."
    );
    let deadline = Instant::now() + Duration::from_millis(wait_ms);

    let app = granted.app.clone();
    let id = granted.thing.id;
    while granted.thing.status == ApprovalStatus::Pending
        && Instant::now() < deadline
        && !app.stopping.is_cancelled()
    {
        sleep_until(deadline.min(Instant::now() + POLL_INTERVAL)).await;
        granted = granted.load_again(id).await?;
    }

    let mut approval = granted.thing;
    store::approvals::add_contents(app.store.read(), &mut approval).await?;
    Ok(approval)
}

/// Such as `DELETE Cancel order, for agent`, in `Shop / Production`.
fn audit_target(approval: &Approval) -> AuditTarget {
    let call = &approval.call;
    let name = format!(
        "{} {}, for {}",
        call.request.method, call.request_name, call.actor
    );
    let holders: Vec<_> = [&call.project_name]
        .into_iter()
        .chain(&call.environment_names)
        .collect();
    AuditTarget::new(approval.id, name).within(&holders)
}
