//! YAML that people edit and review.
//!
//! A reader with serde would lose what matters here: a scalar's own spelling, and its line.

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
