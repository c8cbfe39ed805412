//! An execution in the form that the database holds: a JSON record, and its two bodies sealed.
//!
//! ```text
//! length of the request's body (8 bytes, big-endian) | request's body | response's body
//! ```

use super::{Keyring, damaged};
use crate::model::{Execution, Result, Sealed, Uuid, json};

/// The length that stands for a request with no body, which differs from one with an empty body.
const NO_REQUEST_BODY: u64 = u64::MAX;

#[derive(Clone)]
pub struct Archived {
    pub id: Uuid,
    pub project_id: Uuid,
    pub request_id: Uuid,
    pub run_id: Option<Uuid>,
    pub overrides: Vec<String>,
    /// JSON, without the bodies and the overrides.
    pub record: String,
    pub bodies: Sealed,
}

impl Keyring {
    pub(in crate::engine) fn archive(&self, mut execution: Execution) -> Archived {
        let overrides = std::mem::take(&mut execution.overrides);
        let bodies = self.take_and_seal_bodies(&mut execution);

        Archived {
            id: execution.header.id,
            project_id: execution.header.project_id,
            request_id: execution.header.request_id,
            run_id: execution.header.run_id,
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

        let parts: [&[u8]; 3] = [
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
        let bodies = Bodies::parse(&bytes).ok_or_else(damaged)?;

        execution.request.body = bodies.request.map(str::to_owned);
        if let Some(response) = &mut execution.response {
            response.body = Some(bodies.response.to_owned());
        }
        Ok(())
    }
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
