//! Files of hushpost and of other tools, in and out.

mod bases;
pub mod bundle_builder;
pub mod export;
pub mod files;
pub mod import;
mod left_out;
mod source;
pub mod sync;
