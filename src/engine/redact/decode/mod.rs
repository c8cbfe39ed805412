//! The encodings that a secret may hide in. Each can decode a text, and say where in that text the
//! decoded bytes came from.
//!
//! The fuzz targets compile this module on its own, so it uses nothing else of the crate.

mod blob;
mod escapes;
mod sequence;

pub use self::{
    blob::{Blob, wraps},
    escapes::Escapes,
};
