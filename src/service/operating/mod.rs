//! Starting and maintaining a server.

pub mod demo;
pub mod maintenance;
pub mod start;
