//! Routes for the calls that wait for a person.

use axum::Json;
use utoipa_axum::routes;

use super::{
    Routes,
    extract::{Query, ServerUrl},
};
use crate::{
    model::{Approval, Page, Result, Thing, Workspace},
    service::{
        access::{Edit, Granted, View},
        sending::approvals::{self, ApprovalView, ApprovalsQuery, Decision, Wait},
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_approvals))
        .routes(routes!(get_approval))
        .routes(routes!(approve))
        .routes(routes!(deny))
}

/// Newest first, without the bodies of the requests.
#[utoipa::path(
    get,
    path = "/workspaces/{id}/approvals",
    params(ApprovalsQuery),
    responses((status = 200, body = Page<ApprovalView>)),
)]
async fn list_approvals(
    workspace: Granted<Thing<Workspace>, View>,
    ServerUrl(server): ServerUrl,
    Query(query): Query<ApprovalsQuery>,
) -> Result<Json<Page<ApprovalView>>> {
    let page = approvals::list(workspace, query).await?;
    Ok(Json(
        page.map(|approval| ApprovalView::new(approval, &server)),
    ))
}

#[utoipa::path(get, path = "/approvals/{id}", params(Wait), responses((status = 200, body = ApprovalView)))]
async fn get_approval(
    approval: Granted<Approval, View>,
    ServerUrl(server): ServerUrl,
    Query(wait): Query<Wait>,
) -> Result<Json<ApprovalView>> {
    let approval = approvals::read(approval, wait).await?;
    Ok(Json(ApprovalView::new(approval, &server)))
}

/// It takes a person who did not sign in with a token, and is not the one who asks.
#[utoipa::path(post, path = "/approvals/{id}/approve", responses((status = 200, body = ApprovalView)))]
async fn approve(
    approval: Granted<Approval, Edit>,
    ServerUrl(server): ServerUrl,
) -> Result<Json<ApprovalView>> {
    let approval = approvals::decide(approval, Decision::Approve).await?;
    Ok(Json(ApprovalView::new(approval, &server)))
}

/// It takes the same person as approving does.
#[utoipa::path(post, path = "/approvals/{id}/deny", responses((status = 200, body = ApprovalView)))]
async fn deny(
    approval: Granted<Approval, Edit>,
    ServerUrl(server): ServerUrl,
) -> Result<Json<ApprovalView>> {
    let approval = approvals::decide(approval, Decision::Deny).await?;
    Ok(Json(ApprovalView::new(approval, &server)))
}
