//! What previews, executions, runs and edits report and leave behind.

pub mod approval;
pub mod bin;
pub mod change;
pub mod comparison;
pub mod event;
pub mod execution;
pub mod history_query;
pub mod notice;
pub mod output;
pub mod portable;
pub mod preview;
pub mod response;
pub mod run;
