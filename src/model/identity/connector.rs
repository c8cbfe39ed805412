//! What a server and `hushpost connect` say to each other.
//!
//! The connector opens a WebSocket. Inside it the roles turn round: the server is an HTTP/2 client,
//! and each TCP connection is a `CONNECT`. HTTP/2 brings the streams, their flow control and the
//! pings.
//!
//! Replicas cannot reach each other, so a connector holds a link to each. The server tells it which
//! there are, and it dials until the proxy has led it to all of them.

use std::time::Duration;

use crate::model::Uuid;

/// On the upgrade: the connector's id, which is new at each start. No web page can set a header on
/// a WebSocket, so none can open a link with a person's cookie.
pub const CONNECTOR_HEADER: &str = "hushpost-connector";
/// On the upgrade: the replicas that the connector has a link to. One of those answers 409.
/// On a `PUT` from the server: all that there are.
pub const REPLICAS_HEADER: &str = "hushpost-replicas";
/// On the answer to the upgrade: the replica that gave it.
pub const REPLICA_HEADER: &str = "hushpost-replica";
/// On the answer to a `CONNECT`: the address that was reached, or else why none was.
pub const RESULT_HEADER: &str = "hushpost-result";

/// Proxies close a connection that is silent for a minute.
pub const TIME_BETWEEN_PINGS: Duration = Duration::from_secs(10);
/// Bytes on their way for one TCP connection.
pub const STREAM_WINDOW: u32 = 256 << 10;
pub const MOST_STREAMS: u32 = 1_000;
/// A connection that is not being read then holds up no other.
pub const LINK_WINDOW: u32 = STREAM_WINDOW * MOST_STREAMS;
/// Bytes of one WebSocket message. The sender's buffers keep them far smaller.
pub const LARGEST_MESSAGE: usize = 4 << 20;

pub fn join_ids<'a>(ids: impl IntoIterator<Item = &'a Uuid>) -> String {
    let texts: Vec<_> = ids.into_iter().map(Uuid::to_string).collect();
    texts.join(",")
}

pub fn split_ids(text: &str) -> Vec<Uuid> {
    text.split(',').filter_map(|id| id.parse().ok()).collect()
}
