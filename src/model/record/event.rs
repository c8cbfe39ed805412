//! What an execution tells a caller who follows it, before it has finished.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Header, Message, Notice, StreamKind, Uuid};

/// As JSON it is the event's data alone.
#[derive(Debug, Serialize, ToSchema)]
#[serde(untagged)]
pub enum ExecutionEvent {
    Head(ResponseHead),
    Message(Message),
    /// A message for an open WebSocket was refused.
    Unsent(Notice),
}

impl ExecutionEvent {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Head(_) => "head",
            Self::Message(_) => "message",
            Self::Unsent(_) => "unsent",
        }
    }

    /// The bytes of its text that can be long.
    pub fn size(&self) -> usize {
        match self {
            Self::Message(message) => message.data.len(),
            Self::Head(_) | Self::Unsent(_) => 0,
        }
    }
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct Started {
    pub id: Uuid,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct ResponseHead {
    pub status: u16,
    pub reason: String,
    pub version: String,
    pub headers: Vec<Header>,
    #[schema(required)]
    pub stream: Option<StreamKind>,
}
