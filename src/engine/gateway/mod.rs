//! Turns a call to a gateway into a request like any other, all of whose own text is literal.

mod headers;
mod pattern;
mod request;
mod routes;

use bytes::Bytes;

pub use self::{request::AsRequest, routes::GatewayRoutes};
use crate::{
    engine::parts::has_dot_segment,
    model::{Error, Header, Result, UrlTail},
};

/// What a caller sent to a gateway.
pub struct GatewayCall {
    method: String,
    tail: UrlTail,
    /// Only those that go on.
    headers: Vec<Header>,
    body: Bytes,
}

impl GatewayCall {
    /// The bytes of its body.
    pub fn size(&self) -> usize {
        self.body.len()
    }

    pub fn new(method: &str, tail: UrlTail, headers: Vec<Header>, body: Bytes) -> Result<Self> {
        if has_dot_segment(&tail.path) {
            let refusal = "The path holds `.` or `..` as a segment, which could lead out of the \
                           gateway's URL.";
            return Err(Error::Invalid(refusal.into()));
        }
        Ok(Self {
            method: method.to_ascii_uppercase(),
            tail,
            headers: headers::passed_on(headers),
            body,
        })
    }
}
