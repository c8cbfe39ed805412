//! The test app: a server process, a client for it, and a loopback API for it to call.
//!
//! Most tests start with [`World::new`], which gives all three.

mod answer;
pub mod background_run;
mod cases;
mod client;
mod connector;
mod dice;
mod events;
mod feed;
mod home;
mod json;
mod mcp;
mod mock;
mod oauth;
mod reply;
mod search;
mod seen;
mod server;
mod shortcuts;
mod socket;
mod terminal;
mod tls;
mod waiting;
mod world;

pub use serde_json::{Value, json};

pub use self::{
    answer::*, cases::*, client::*, connector::*, dice::*, events::*, feed::*, home::*, json::*,
    mcp::*, mock::*, oauth::*, reply::*, search::*, seen::*, server::*, terminal::*, tls::*,
    waiting::*, world::*,
};

pub const MASK: &str = "********";

/// Text that no encoding but hex and base64 changes, so a search for it finds a leak.
pub const CANARY: &str = "Canary4Hq72Xe";

/// The canary between characters that every encoding changes.
pub const SECRET: &str = "fake/Canary4Hq72Xe+k=&\"9";
