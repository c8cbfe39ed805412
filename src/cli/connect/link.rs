//! The connector's end of one link.

use std::{collections::BTreeSet, convert::Infallible, io, sync::Arc, time::Duration};

use bytes::Bytes;
use futures_util::{SinkExt, TryStreamExt, future};
use http::{HeaderMap, Method, Request, Response, StatusCode, header};
use http_body_util::Empty;
use hyper::{body::Incoming, server::conn::http2, service::service_fn};
use hyper_util::rt::{TokioExecutor, TokioIo, TokioTimer};
use tokio::{sync::mpsc, time::timeout};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{Message, handshake::client::generate_key, protocol::Role},
};

use super::{allowed::Allowed, tunnel};
use crate::{
    cli::remote::{Remote, RemoteError},
    engine::{Wire, wire_over},
    model::{Uuid, connector},
};

const TIME_TO_ANSWER: Duration = Duration::from_secs(20);

pub enum LinkEvent {
    /// All that there are.
    Replicas(Vec<Uuid>),
    /// The link to this replica has ended.
    Closed(Uuid),
}

pub struct Link {
    pub replica_id: Uuid,
    wire: Box<dyn Wire>,
}

/// A replica that is among the `linked` ones refuses with 409.
pub async fn open(remote: &Remote, id: Uuid, linked: &BTreeSet<Uuid>) -> Result<Link, RemoteError> {
    let in_time = timeout(TIME_TO_ANSWER, upgrade(remote, id, linked)).await;
    in_time.map_err(|_| RemoteError::Unreachable {
        origin: remote.origin(),
        cause: "no answer in time".into(),
    })?
}

async fn upgrade(remote: &Remote, id: Uuid, linked: &BTreeSet<Uuid>) -> Result<Link, RemoteError> {
    let request = remote
        .request(Method::GET, "/api/v1/connector")
        .header(header::CONNECTION, "Upgrade")
        .header(header::UPGRADE, "websocket")
        .header(header::SEC_WEBSOCKET_VERSION, 13)
        .header(header::SEC_WEBSOCKET_KEY, generate_key())
        .header(connector::CONNECTOR_HEADER, id.to_string())
        .header(connector::REPLICAS_HEADER, connector::join_ids(linked));
    let response = remote.begin(request).await?;
    if response.status() != StatusCode::SWITCHING_PROTOCOLS {
        return Err(remote.read(response).await?.refusal());
    }

    let [replica_id] = ids_in(response.headers(), connector::REPLICA_HEADER)[..] else {
        return Err(RemoteError::NotHushpost);
    };
    let upgraded = response
        .upgrade()
        .await
        .map_err(|error| remote.unreachable(error))?;
    let socket = WebSocketStream::from_raw_socket(upgraded, Role::Client, None).await;

    let content = |message| match message {
        Message::Binary(bytes) => bytes,
        _ => Bytes::new(),
    };
    let bytes_in = socket.map_ok(content).map_err(io::Error::other);
    let wrap = |bytes| future::ok::<_, io::Error>(Message::Binary(bytes));
    let wire = wire_over(bytes_in.sink_map_err(io::Error::other).with(wrap));
    Ok(Link { replica_id, wire })
}

impl Link {
    pub async fn serve(self, allowed: Arc<[Allowed]>, events: mpsc::UnboundedSender<LinkEvent>) {
        let event_sender = events.clone();
        let service =
            service_fn(move |request| answer(request, allowed.clone(), event_sender.clone()));

        // However it ends, the next step is to dial again.
        let _ = http2::Builder::new(TokioExecutor::new())
            .timer(TokioTimer::new())
            .keep_alive_interval(connector::TIME_BETWEEN_PINGS)
            .max_concurrent_streams(connector::MOST_STREAMS)
            .initial_stream_window_size(connector::STREAM_WINDOW)
            .initial_connection_window_size(connector::LINK_WINDOW)
            .serve_connection(TokioIo::new(self.wire), service)
            .await;
        events.send(LinkEvent::Closed(self.replica_id)).ok();
    }
}

async fn answer(
    request: Request<Incoming>,
    allowed: Arc<[Allowed]>,
    events: mpsc::UnboundedSender<LinkEvent>,
) -> Result<Response<Empty<Bytes>>, Infallible> {
    if request.method() == Method::CONNECT {
        return Ok(tunnel::open(request, &allowed).await);
    }
    if request.method() == Method::PUT {
        let replicas = ids_in(request.headers(), connector::REPLICAS_HEADER);
        events.send(LinkEvent::Replicas(replicas)).ok();
    }
    Ok(Response::default())
}

fn ids_in(headers: &HeaderMap, name: &str) -> Vec<Uuid> {
    let text = headers.get(name).and_then(|value| value.to_str().ok());
    connector::split_ids(text.unwrap_or_default())
}
