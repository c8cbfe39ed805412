//! Routes for the change log, and for following it live.

use axum::{
    Json,
    extract::State,
    response::{
        IntoResponse, Response,
        sse::{Event, KeepAlive},
    },
};
use futures_util::stream;
use serde::Serialize;
use utoipa_axum::routes;

use super::{
    Routes,
    events::{event_stream, json_event},
    extract::{EventsWanted, Query},
};
use crate::{
    model::{Caller, Change, NumberedPaging, Page, Result, Thing, Uuid, Workspace},
    service::{
        App,
        access::{Granted, View},
        following::{self, Activity, ActivityFollower, LogFollower},
    },
};

const NO_DATA: &str = "{}";

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(list_changes))
        .routes(routes!(follow_activity))
}

/// The workspace's change log, oldest first.
///
/// With `Accept: text/event-stream` it goes on live, with a `change` event for each entry, until
/// the caller's access ends. `Last-Event-ID` then stands in for `cursor`.
#[utoipa::path(
    get,
    path = "/workspaces/{id}/changes",
    params(NumberedPaging),
    responses((
        status = 200,
        content((Page<Change> = "application/json"), (String = "text/event-stream"))
    ))
)]
async fn list_changes(
    workspace: Granted<Thing<Workspace>, View>,
    Query(paging): Query<NumberedPaging>,
    wanted: EventsWanted,
) -> Result<Response> {
    let EventsWanted::Yes { last_id } = wanted else {
        let page = following::page(workspace, paging).await?;
        return Ok(Json(page).into_response());
    };

    let follower = LogFollower::new(workspace, last_id.or(paging.cursor))?;
    let events = stream::try_unfold(follower, async |mut follower| {
        let change = follower.next().await?;
        let event = change.map(|change| change_event(&change).id(change.number.to_string()));
        Ok(event.map(|event| (event, follower)))
    });
    Ok(event_stream(events, KeepAlive::new()))
}

/// Server-sent events about all of the caller's workspaces, from now on.
///
/// `ready` comes first. `change` holds an entry of a log, `history` the `projectId` of a new
/// execution, `approvals` a workspace whose pending approvals have changed, and `access` says that
/// the caller's roles or limits have. `ping` fills a silence.
#[utoipa::path(
    get,
    path = "/activity",
    responses((status = 200, body = String, content_type = "text/event-stream"))
)]
async fn follow_activity(State(app): State<App>, caller: Caller) -> Result<Response> {
    let follower = ActivityFollower::new(&app, &caller)?;
    let events = stream::try_unfold(follower, async |mut follower| {
        let activity = follower.next().await?;
        Ok(activity.map(|activity| (activity_event(activity), follower)))
    });

    // A page cannot see a comment, and has to tell a quiet connection from a dead one.
    let ping = Event::default().event("ping").data(NO_DATA);
    Ok(event_stream(events, KeepAlive::new().event(ping)))
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NewHistory {
    project_id: Uuid,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NewApprovals {
    workspace_id: Uuid,
}

fn activity_event(activity: Activity) -> Event {
    let event = Event::default();
    match activity {
        Activity::Ready => event.event("ready").data(NO_DATA),
        Activity::Change(change) => change_event(&change),
        Activity::History { project_id } => json_event("history", &NewHistory { project_id }),
        Activity::Approvals { workspace_id } => {
            json_event("approvals", &NewApprovals { workspace_id })
        }
        Activity::Access => event.event("access").data(NO_DATA),
    }
}

fn change_event(change: &Change) -> Event {
    json_event("change", change)
}
