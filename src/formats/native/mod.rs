//! hushpost's own file: one project as JSON, with no ids, times or secret values.
//!
//! A scope is written with the API's field names, less whatever has its default. A field that is
//! added to the model is therefore exported and imported with no change here.

pub(super) mod layout;
mod members;
mod read;
#[cfg(test)]
mod tests;
mod write;

use serde_json::Value;

pub use self::{read::read, write::write};

/// The file's version, which rises when an older reader would misread a file.
const VERSION: u64 = 1;

pub fn recognises(document: &Value) -> bool {
    !document["hushpost"].is_null()
}
