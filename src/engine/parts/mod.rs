//! The parts of a request with their values filled in: its URL, headers, body and messages.

mod address;
mod body;
mod bound_places;
mod caller_paths;
mod headers;
mod json_text;
mod message;
mod multipart;
mod url_text;

pub use self::{
    address::{Address, websocket_not_allowed},
    body::{Payload, Uploads},
    bound_places::{forbid_bound, forbid_bound_unless_anywhere},
    caller_paths::{fully_decoded, has_dot_segment},
    headers::{Field, Headers},
    json_text::expand_json,
    message::MessageText,
    multipart::file_name_of,
};
