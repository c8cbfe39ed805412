//! Puts a request on the wire and reads its response. It knows nothing of variables.

mod outgoing;
mod redirects;
mod response;
mod response_body;
mod transport;

use self::transport::{Head, Hop};
pub use self::{
    outgoing::{InvalidHeader, Outgoing, USER_AGENT, wiped_bytes},
    redirects::{HopHooks, send, send_own_call},
    response::{Response, find_header, milliseconds},
    response_body::ResponseBody,
    transport::{
        Authority, DEMO_HOST, Egress, Network, Proxy, Signable, Transport, install_crypto,
    },
};
