//! The only place where a secret's text can be read. It has no database and no logger.
//!
//! ```text
//! definitions ─ resolve ─ Prepared ─ Plan ─ send ─ Exchange ─ capture ─ redact ─ Redacted
//!                            └─ masked view ─ Preview
//! ```

mod assertions;
#[cfg(feature = "bench")]
#[path = "../../benches/core/engine.rs"]
pub mod bench;
mod bound;
mod capture;
mod cookies;
mod definitions;
mod execute;
mod external;
mod extract;
mod keyring;
mod libraries;
mod oauth;
mod outputs;
mod plan;
mod preview;
mod redact;
mod resolve;
mod response;
mod run;
mod script;
mod secret;
mod send;
mod session;
mod sign;
mod transport;
mod values;

pub use self::{
    keyring::{Archived, Keyring, MasterKey},
    oauth::Flight,
    outputs::{ManualOutput, OutputChanges, Outputs},
    redact::{Record, Redacted, StreamMask},
    resolve::generated_names,
    run::{RunPlan, Runner},
    script::serve_scripts,
    secret::{RevealRight, Revealed, Secret},
    session::{Override, Selection, Session},
    transport::{Authority, DEMO_HOST, Egress, Network, Proxy, Transport, install_crypto},
    values::{Values, ValuesAsk, Winners},
};

pub struct Engine {
    pub keyring: Keyring,
    transport: Transport,
    workers: script::Workers,
    flights: oauth::Flights,
}

impl Engine {
    pub fn new(keyring: Keyring, network: Network) -> Self {
        Self {
            keyring,
            transport: Transport::new(network),
            workers: Default::default(),
            flights: Default::default(),
        }
    }
}

/// Runs work over `bytes` of text. When that is long, the thread first hands its other tasks over.
fn compute<T>(bytes: usize, work: impl FnOnce() -> T) -> T {
    if bytes > 128 << 10 {
        tokio::task::block_in_place(work)
    } else {
        work()
    }
}
