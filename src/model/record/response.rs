//! A response as an execution shows it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{DateTime, Header};

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ResponseView {
    pub status: u16,
    /// As received. HTTP/2 has none, and shows the usual one.
    #[serde(default)]
    pub reason: String,
    /// Such as `HTTP/1.1`.
    pub version: String,
    /// Their names are in lower case.
    pub headers: Vec<Header>,
    /// `null` in lists. For a WebSocket, a JSON array of the texts that came in.
    #[schema(required)]
    pub body: Option<String>,
    pub body_encoding: BodyEncoding,
    /// Bytes read, after decompression and before masking.
    pub size: usize,
    pub truncated: bool,
    pub redirects: Vec<Redirect>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stream: Option<StreamKind>,
    /// For a stream. They are not in lists.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub messages: Option<Vec<Message>>,
    /// How the peer closed a WebSocket.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub close: Option<Close>,
    /// Left out where the host is a secret or an override.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub peer: Option<Peer>,
    /// For a download: the bytes that `body` was read from, if they differ and nothing was masked.
    #[serde(skip)]
    pub received: Option<Vec<u8>>,
}

impl ResponseView {
    /// The body, unless it is binary or was left out.
    pub fn text(&self) -> Option<&str> {
        match self.body_encoding {
            BodyEncoding::Text => self.body.as_deref(),
            BodyEncoding::Base64 => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum BodyEncoding {
    Text,
    Base64,
}

/// A redirect that was followed, and where it led.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Redirect {
    pub status: u16,
    pub url: String,
    /// Those of the reply that redirected.
    #[serde(default)]
    pub headers: Vec<Header>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum StreamKind {
    Sse,
    Ndjson,
    WebSocket,
}

/// One server-sent event, one line of NDJSON, or one WebSocket message.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Message {
    pub direction: Direction,
    /// From the start of the send.
    pub at_ms: f64,
    pub data: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub event: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// `base64` if the data is not text.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub encoding: Option<BodyEncoding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Direction {
    In,
    Out,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Close {
    pub code: u16,
    pub reason: String,
}

/// Of the last hop. The first three are `null` when they did not happen, as on a reused connection.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Timings {
    #[schema(required)]
    pub dns_ms: Option<f64>,
    #[schema(required)]
    pub connect_ms: Option<f64>,
    #[schema(required)]
    pub tls_ms: Option<f64>,
    /// From the start of the request to the head of the response.
    pub wait_ms: f64,
    pub download_ms: f64,
}

/// The other end of the last hop's connection.
#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Peer {
    /// `null` through a proxy.
    #[schema(required)]
    pub address: Option<String>,
    #[schema(required)]
    pub tls_version: Option<String>,
    #[schema(required)]
    pub certificate: Option<Certificate>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Certificate {
    pub subject: String,
    pub issuer: String,
    /// The first 20 hosts that it is for.
    pub names: Vec<String>,
    pub not_before: DateTime,
    pub not_after: DateTime,
    pub sha256: String,
}
