//! Reads the caller, the thing and the input from a call.
//!
//! axum's own extractors are not used for input, because their rejections quote it and it may hold
//! a secret.

mod caller;
mod headers;
mod input;
mod path;

pub(super) use self::{
    caller::{SESSION_COOKIE, check_same_origin},
    headers::ServerUrl,
    input::{Input, Object, Query, read},
    path::{Inner, Outer},
};
