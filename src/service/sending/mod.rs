//! Previewing, executing and running requests, and what that leaves behind.

pub mod approvals;
pub mod call;
pub mod catalog;
pub mod consent;
pub mod download;
pub mod execute;
pub mod follow;
pub mod gateway;
pub mod history;
pub mod live;
pub mod offline;
pub mod outputs;
pub mod preview;
pub mod recorder;
pub mod runs;
pub(super) mod session;
pub mod target;
pub mod trees;
pub mod values;
mod within_limits;
