//! Puts a request on the wire and reads its response. It knows nothing of variables.
//!
//! ```text
//! Outgoing ─ RedirectLoop ─ Head ─┬─ Download ─ body, and the messages of a stream
//!                                 └─ Socket ─── messages
//! ```

mod download;
mod fetch;
mod framing;
mod hooks;
mod hop_by_hop;
mod message;
mod outgoing;
mod own_call;
mod redirects;
mod response;
mod response_body;
mod socket;
mod transport;
mod unpack;
mod zstd;

use self::transport::Hop;
pub use self::{
    download::{Coding, Download, Progress},
    fetch::{FetchError, fetch_file},
    framing::Framing,
    hooks::{HopChanges, HopHooks, Signable},
    hop_by_hop::HopByHop,
    message::{OutgoingMessage, RawMessage},
    outgoing::{InvalidHeader, Outgoing, USER_AGENT, breaks_header, sensitive_value, wiped_bytes},
    own_call::send_own_call,
    redirects::{Arrival, HopsMade, RedirectLoop},
    response::{Response, Stream, find_header, milliseconds},
    response_body::ResponseBody,
    socket::{HANDSHAKE_HEADERS, Heard, Socket},
    transport::{
        Authority, Connector, DEMO_HOST, Dialed, Egress, Head, Network, Proxies, Proxy, Refusal,
        Transport, Wire, addresses_of, allow_flag, connect_to_any, crypto_provider, install_crypto,
        is_ordinary_host, loopback_addresses, not_connected, root_cause, wire_over,
    },
};
