//! A way out through a person's own machine, in place of the server's network.

use futures_util::future::BoxFuture;
use tokio::io::{AsyncRead, AsyncWrite};
use url::{Host, Url};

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
    let host = url.host().filter(is_ordinary_host)?;
    let port = url.port_or_known_default()?;
    if loopback_addresses(&host).is_some() {
        return Some(port.to_string());
    }
    Some(format!("{host}:{port}"))
}

/// A URL's host may also hold `,`, `;` or `$`, which mean something in a command that is suggested.
pub fn is_ordinary_host(host: &Host<impl AsRef<str>>) -> bool {
    let Host::Domain(name) = host else {
        return true;
    };
    let name = name.as_ref();
    let is_ordinary = |byte: u8| byte.is_ascii_alphanumeric() || b".-_".contains(&byte);
    name.bytes().all(is_ordinary) && !name.starts_with('-')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_ordinary_host_is_put_into_a_command() {
        for (url, flag) in [
            ("http://[::1]:3000/", Some("3000")),
            ("https://db_1.internal/", Some("db_1.internal:443")),
            ("http://22,a.test:8080/", None),
            ("http://a;$(id).test/", None),
        ] {
            assert_eq!(allow_flag(&url.parse().unwrap()).as_deref(), flag, "{url}");
        }
    }
}
