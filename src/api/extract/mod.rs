//! Reads the caller, the thing and the input from a call.
//!
//! axum's own extractors are not used for input, because their rejections quote it and it may hold
//! a secret.

mod body;
mod caller;
mod headers;
mod input;
mod path;

pub(super) use self::{
    body::{read, read_file, read_json},
    caller::{SESSION_COOKIE, check_same_origin},
    headers::{EventsWanted, ServerUrl, cookies, header_text},
    input::{AnonymousInput, Input, Object, Query},
    path::{Inner, Outer, Revision},
};
