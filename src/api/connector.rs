//! The route that `hushpost connect` holds open.

use std::io;

use axum::{
    extract::{
        State,
        ws::{Message, WebSocket, WebSocketUpgrade, rejection::WebSocketUpgradeRejection},
    },
    http::HeaderMap,
    response::{IntoResponse, Response},
};
use futures_util::{SinkExt, TryStreamExt, future};
use utoipa_axum::routes;

use super::{Routes, extract::header_text};
use crate::{
    engine::{Wire, wire_over},
    model::{Error, Result, connector},
    service::{App, access::Person, connectors},
};

const NO_CONNECTOR: &str = "This route is for `hushpost connect`.";
const NO_UPGRADE: &str = "This call did not arrive as a WebSocket. A proxy in front of the server \
    has to speak HTTP/1.1 to it, and pass on the Upgrade and Connection headers.";

pub(super) fn routes() -> Routes {
    Routes::new().routes(routes!(link_connector))
}

/// The WebSocket of `hushpost connect`. What passes through it is no API.
#[utoipa::path(get, path = "/connector", responses((status = 101)))]
async fn link_connector(
    State(app): State<App>,
    person: Person,
    headers: HeaderMap,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response> {
    let id = header_text(&headers, connector::CONNECTOR_HEADER).and_then(|id| id.parse().ok());
    let id = id.ok_or_else(|| Error::Invalid(NO_CONNECTOR.into()))?;
    let upgrade = upgrade.map_err(|_| Error::Invalid(NO_UPGRADE.into()))?;

    let linked = header_text(&headers, connector::REPLICAS_HEADER).unwrap_or_default();
    connectors::check_may_link(&app, &person, &connector::split_ids(linked))?;

    let replica = [(connector::REPLICA_HEADER, app.replica_id.to_string())];
    let accepted = upgrade
        .max_frame_size(connector::LARGEST_MESSAGE)
        .max_message_size(connector::LARGEST_MESSAGE)
        .on_upgrade(move |socket| connectors::serve(app, person, id, wire_of(socket)));
    Ok((replica, accepted).into_response())
}

fn wire_of(socket: WebSocket) -> Box<dyn Wire> {
    let content = |message| match message {
        Message::Binary(bytes) => bytes,
        _ => Default::default(),
    };
    let broken = |_cause| io::Error::other("the connection to your machine broke");
    let bytes_in = socket.map_ok(content).map_err(broken);
    let wrap = |bytes| future::ok::<_, io::Error>(Message::Binary(bytes));
    wire_over(bytes_in.sink_map_err(broken).with(wrap))
}
