//! Starting, watching and maintaining a server.

pub mod copy_database;
pub mod demo;
pub mod health;
pub mod housekeeping;
pub mod maintenance;
pub mod metrics;
pub mod replicas;
pub mod start;
