//! An execution in the form that the database holds: a JSON record, and its long texts sealed.
//!
//! ```text
//! bodies = length of the request's body | request's body | response's body
//! sealed = bodies
//!        | WITH_EXTRAS | length | messages as JSON | length | bytes as received | bodies
//! ```
//!
//! A length takes 8 bytes, big-endian.

use serde::{Deserialize, Serialize};

use super::{Keyring, damaged};
use crate::model::{Execution, Message, Result, Sealed, Summary, json};

/// The length that stands for a request with no body, which differs from one with an empty body.
const NO_REQUEST_BODY: u64 = u64::MAX;
/// No length of a body, so it tells the second form from the first.
const WITH_EXTRAS: [u8; 8] = (u64::MAX - 1).to_be_bytes();

#[derive(Clone)]
pub struct Archived {
    pub summary: Summary,
    pub overrides: Vec<String>,
    /// JSON, without the bodies, the messages and the overrides.
    pub record: String,
    pub bodies: Sealed,
}

impl Keyring {
    pub(in crate::engine) fn archive(&self, mut execution: Execution) -> Archived {
        let overrides = std::mem::take(&mut execution.overrides);
        let bodies = self.take_and_seal_bodies(&mut execution);

        Archived {
            summary: Summary::of(&execution),
            overrides,
            record: json::text(&execution),
            bodies,
        }
    }

    fn take_and_seal_bodies(&self, execution: &mut Execution) -> Sealed {
        let request_body = execution.request.body.take();
        let response_body = match &mut execution.response {
            Some(response) => response.body.take(),
            None => None,
        };
        let request_length = match &request_body {
            Some(body) => body.len() as u64,
            None => NO_REQUEST_BODY,
        };

        let extras = Extras::take(execution).to_bytes();
        let parts: [&[u8]; 4] = [
            &extras,
            &request_length.to_be_bytes(),
            request_body.as_deref().unwrap_or_default().as_bytes(),
            response_body.as_deref().unwrap_or_default().as_bytes(),
        ];
        self.cipher.seal(&parts, execution.header.id)
    }

    /// Puts the bodies back into an execution that was read from history.
    pub fn restore_bodies(&self, execution: &mut Execution, bodies: &Sealed) -> Result<()> {
        let opened = self.cipher.open(bodies, execution.header.id);
        let bytes = opened.ok_or_else(damaged)?;
        let mut unread = &bytes[..];
        let extras = Extras::read(&mut unread).ok_or_else(damaged)?;
        let bodies = Bodies::parse(unread).ok_or_else(damaged)?;

        execution.request.body = bodies.request.map(str::to_owned);
        execution.request.messages = extras.saved_messages;
        if let Some(response) = &mut execution.response {
            response.body = Some(bodies.response.to_owned());
            response.messages = extras.messages;
            response.received = extras.received;
        }
        Ok(())
    }
}

/// What few executions have.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Extras {
    saved_messages: Vec<String>,
    messages: Option<Vec<Message>>,
    #[serde(skip)]
    received: Option<Vec<u8>>,
}

impl Extras {
    fn take(execution: &mut Execution) -> Self {
        let mut extras = Self {
            saved_messages: std::mem::take(&mut execution.request.messages),
            ..Self::default()
        };
        if let Some(response) = &mut execution.response {
            extras.messages = response.messages.take();
            extras.received = response.received.take();
        }
        extras
    }

    /// Empty if there are none.
    fn to_bytes(&self) -> Vec<u8> {
        if self.saved_messages.is_empty() && self.messages.is_none() && self.received.is_none() {
            return Vec::new();
        }

        let mut bytes = WITH_EXTRAS.to_vec();
        let received = self.received.as_deref().unwrap_or_default();
        for part in [json::text(self).as_bytes(), received] {
            bytes.extend((part.len() as u64).to_be_bytes());
            bytes.extend(part);
        }
        bytes
    }

    fn read(unread: &mut &[u8]) -> Option<Self> {
        let Some(rest) = unread.strip_prefix(&WITH_EXTRAS) else {
            return Some(Self::default());
        };
        *unread = rest;

        let mut extras: Self = serde_json::from_slice(read_part(unread)?).ok()?;
        let received = read_part(unread)?;
        extras.received = (!received.is_empty()).then(|| received.to_vec());
        Some(extras)
    }
}

fn read_part<'a>(unread: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = unread.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u64::from_be_bytes(*length) as usize)?;
    *unread = rest;
    Some(part)
}

struct Bodies<'a> {
    request: Option<&'a str>,
    response: &'a str,
}

impl<'a> Bodies<'a> {
    fn parse(bytes: &'a [u8]) -> Option<Self> {
        let (request_length, text) = bytes.split_first_chunk()?;
        let request_length = u64::from_be_bytes(*request_length);
        let text = str::from_utf8(text).ok()?;

        if request_length == NO_REQUEST_BODY {
            return Some(Self {
                request: None,
                response: text,
            });
        }
        let (request, response) = text.split_at_checked(request_length as usize)?;
        Some(Self {
            request: Some(request),
            response,
        })
    }
}
