//! What a server tells its operator.

mod health;
mod log;
mod metrics;
