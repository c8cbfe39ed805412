//! The inside of the `hushpost` binary: its server and its command line. It has no stable API.

mod api;
mod cli;
mod engine;
mod formats;
mod load;
mod mcp;
mod model;
mod service;
mod store;
#[cfg(test)]
mod testing;

pub use self::{cli::main, model::Assets};

#[cfg(feature = "bench")]
#[doc(hidden)]
pub use self::{engine::bench::engine_cases, service::bench::access_case};
