//! The parts of a request as a caller writes them.
//!
//! Input may leave a field out, and may not have an unknown one. A saved request, and so a reply,
//! has every field. Each type here is the input form of the type that it converts into, which is
//! deserialized through it.

mod auth;
mod body;
mod checks;
mod example;
mod request;

pub(super) use self::{
    auth::{AuthFields, ClientCertificateFields},
    body::{BodyFields, PartFields},
    checks::{AssertionFields, CaptureFields},
    example::{ExampleFields, ExampleHeaderFields},
    request::{MessageFields, RowFields, ScriptsFields, SettingsFields},
};
