//! A way out through a person's own machine, in place of the server's network.

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite};
use url::Url;

use super::loopback_addresses;
use crate::model::{Code, Notice};

/// A connection, with or without TLS, however it was made.
pub trait Wire: AsyncRead + AsyncWrite + Send + Unpin {}

impl<T: AsyncRead + AsyncWrite + Send + Unpin> Wire for T {}

pub struct Dialed {
    pub wire: Box<dyn Wire>,
    /// That of the target, where it is known.
    pub address: Option<String>,
}

/// One person's `hushpost connect`. It carries TCP only, and decides by itself what it reaches.
pub trait Connector: Send + Sync {
    fn is_connected(&self) -> bool;

    /// `host` is as in a URL.
    fn dial<'a>(&'a self, host: &'a str, port: u16) -> BoxFuture<'a, Result<Dialed, Notice>>;
}

pub fn not_connected() -> Notice {
    let message = "Your machine is not connected to this server. Run `hushpost connect` on it.";
    Notice::new(Code::NotConnected, message)
}

/// What `hushpost connect --allow` has to be given to reach a URL.
pub fn allow_flag(url: &Url) -> Option<String> {
    let host = url.host()?;
    let port = url.port_or_known_default()?;
    if loopback_addresses(&host).is_some() {
        return Some(port.to_string());
    }
    Some(format!("{host}:{port}"))
}
