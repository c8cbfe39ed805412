//! Files of hushpost and of other tools, in and out.

pub mod bundle_builder;
pub mod export;
pub mod import;
mod left_out;
