//! Reads Bruno's collections.
//!
//! ```text
//! folder ─ files ─┬─ .yml ─ schema ─┬─ one tree of `schema::Item` ─ tree ─ Draft
//!                 └─ .bru ─ bru ────┘
//! ```

mod assertions;
mod auth;
mod body;
mod bru;
mod context;
mod environments;
mod files;
pub(super) mod lone_file;
mod order;
pub mod process_env;
mod request;
mod schema;
mod scripts;
#[cfg(test)]
mod tests;
mod tree;
mod unsupported;
mod url;
mod variables;

use serde_json::Value;

use self::context::Context;
pub use self::files::{BRU_ROOT, YAML_ROOT, is_wanted};
use super::{
    draft::{Draft, Purpose},
    file_tree::FileTree,
};
use crate::model::Result;

pub fn recognises(files: &FileTree) -> bool {
    files.get(YAML_ROOT).is_some() || files.get(BRU_ROOT).is_some()
}

pub fn read(files: &FileTree, purpose: Purpose) -> Result<Draft> {
    let mut context = Context::new(purpose);
    let collection = files::read(files, &mut context)?;

    let mut project = tree::read(collection, &mut context)?;
    let process_variables = process_env::read(files, &mut context)?;
    project.variables.extend(process_variables);

    Ok(context.reading.into_draft(project))
}

/// Whether it is a whole collection in one OpenCollection file.
pub fn is_bundle(document: &Value) -> bool {
    !document["opencollection"].is_null() && document["items"].is_array()
}

pub fn read_bundle(document: &Value, purpose: Purpose) -> Result<Draft> {
    let mut context = Context::new(purpose);
    let collection = schema::from_document(document.clone())?;

    let project = tree::read(collection, &mut context)?;
    Ok(context.reading.into_draft(project))
}
