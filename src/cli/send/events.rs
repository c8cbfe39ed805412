//! The events of an execution that is followed, with the fields that this command reads.

use futures_util::{Stream, StreamExt};
use reqwest::{Method, StatusCode, header::ACCEPT};
use serde::{Deserialize, de::DeserializeOwned};
use sse_stream::{Sse, SseStream};

use super::call::Call;
use crate::{
    cli::remote::{Remote, RemoteError},
    model::{
        ConsoleLine, Message, Notice, ResponseHead, ResponseView, Started, TestResult, Uuid, json,
    },
};

pub enum Event {
    Started(Started),
    Head(ResponseHead),
    Message(Message),
    Finished(Box<Finished>),
    /// One that says nothing to this command, such as a newer server's.
    Other,
}

/// An execution that has ended.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Finished {
    pub error: Option<Notice>,
    pub response: Option<ResponseView>,
    pub assertions: Vec<TestResult>,
    pub console: Vec<ConsoleLine>,
    pub warnings: Vec<Notice>,
    approval_id: Option<Uuid>,
}

impl Finished {
    /// The approval that it was blocked for.
    pub fn needed_approval(&self) -> Option<Uuid> {
        self.approval_id.filter(|_| self.response.is_none())
    }
}

/// Starts the execution. The events end early if the connection breaks.
pub async fn start(
    remote: &Remote,
    path: &str,
    call: &Call,
) -> Result<impl Stream<Item = Result<Event, RemoteError>> + use<>, RemoteError> {
    let request = remote
        .request(Method::POST, &format!("/api/v1{path}"))
        .header(ACCEPT, "text/event-stream")
        .body(json::text(call));
    let response = remote.begin(request).await?;
    if response.status() != StatusCode::OK {
        return Err(remote.read(response).await?.refusal());
    }

    let events = SseStream::from_bytes_stream(response.bytes_stream());
    let unbroken = events.scan((), |(), event| std::future::ready(event.ok()));
    Ok(unbroken.map(read))
}

fn read(event: Sse) -> Result<Event, RemoteError> {
    let data = event.data.unwrap_or_default();
    Ok(match event.event.as_deref() {
        Some("started") => Event::Started(parse(&data)?),
        Some("head") => Event::Head(parse(&data)?),
        Some("message") => Event::Message(parse(&data)?),
        Some("finished") => Event::Finished(parse(&data)?),
        _ => Event::Other,
    })
}

fn parse<T: DeserializeOwned>(data: &str) -> Result<T, RemoteError> {
    serde_json::from_str(data).map_err(|_| RemoteError::NotHushpost)
}
