//! YAML that people edit and review.
//!
//! Unlike `document::yaml`, the reader leaves each scalar's type to the schema, and refuses a field
//! that is given twice.

mod patch;
mod read;
#[cfg(test)]
mod tests;
mod write;

pub use self::{
    patch::patch,
    read::{Content, Fault, Node, read},
    write::write,
};
