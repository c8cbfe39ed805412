//! Previewing, executing and running requests, and what that leaves behind.

pub mod catalog;
pub mod consent;
pub mod execute;
pub mod history;
pub mod offline;
pub mod outputs;
pub mod recorder;
pub mod runs;
pub mod trees;
pub mod values;
