//! hushpost is a self-hosted API client for teams: use a secret without ever seeing it.
//!
//! The product is the `hushpost` binary, its HTTP API and its web client. This library only starts it.

mod api;
mod cli;
mod engine;
mod formats;
mod mcp;
mod model;
mod service;
mod store;
#[cfg(test)]
mod testing;

pub use cli::main;

#[cfg(feature = "bench")]
#[doc(hidden)]
pub use self::{engine::bench::engine_cases, service::bench::access_case};
