//! Files of hushpost and of other tools, in and out.

pub mod export;
pub mod import;
pub mod realize;
