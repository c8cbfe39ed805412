//! YAML that people edit and review.
//!
//! `document::yaml` reads other tools' files, and leaves all of YAML to its library: types, tags,
//! merge keys, and a key that is repeated. That loses what is needed here, so this reader stands on
//! the library's parser alone. It keeps whether a scalar had quotes, so that the schema can decide
//! its type, and the line of each field, so that a patch can replace it.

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
