//! What previews, executions and runs report and leave behind.

pub mod execution;
pub mod notice;
pub mod output;
pub mod portable;
pub mod preview;
pub mod run;
