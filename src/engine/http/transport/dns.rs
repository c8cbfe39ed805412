//! From a host to a TCP connection.

use std::{
    convert::Infallible,
    future, io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr},
    time::Duration,
};

use http::Uri;
use hyper_util::client::legacy::connect::HttpConnector;
use tokio::net::TcpStream;
use tower::ServiceExt;
use url::Host;

/// Keeps a firewall from dropping a quiet stream.
const KEEP_ALIVE: Duration = Duration::from_secs(15);

/// `None` unless the host is loopback by its very spelling. RFC 6761 says that of every name below
/// `localhost`, which many systems would look up.
pub fn loopback_addresses(host: &Host<&str>) -> Option<Vec<IpAddr>> {
    match *host {
        Host::Ipv4(address) => address.is_loopback().then(|| vec![address.into()]),
        Host::Ipv6(address) => address.is_loopback().then(|| vec![address.into()]),
        Host::Domain(name) => {
            let last_label = name.trim_end_matches('.').rsplit('.').next();
            let both = || vec![Ipv4Addr::LOCALHOST.into(), Ipv6Addr::LOCALHOST.into()];
            (last_label == Some("localhost")).then(both)
        }
    }
}

/// `None` for a name that could mean anything.
pub(super) fn foreseen_addresses(host: &Host<&str>) -> Option<Vec<IpAddr>> {
    match *host {
        Host::Ipv4(address) => Some(vec![address.into()]),
        Host::Ipv6(address) => Some(vec![address.into()]),
        Host::Domain(_) => loopback_addresses(host),
    }
}

pub async fn addresses_of(host: &Host<&str>, port: u16) -> io::Result<Vec<SocketAddr>> {
    let name = match *host {
        Host::Ipv4(address) => return Ok(vec![(address, port).into()]),
        Host::Ipv6(address) => return Ok(vec![(address, port).into()]),
        Host::Domain(_) if loopback_addresses(host).is_some() => "localhost",
        Host::Domain(name) => name,
    };
    Ok(tokio::net::lookup_host((name, port)).await?.collect())
}

/// Connects to one of exactly these addresses. IPv6 and IPv4 race, as in a browser.
pub async fn connect_to_any(addresses: Vec<SocketAddr>) -> io::Result<TcpStream> {
    // The connector takes its port from a URI, and asks the resolver for the rest.
    let port = addresses.first().map_or(0, SocketAddr::port);
    let any_name =
        Uri::try_from(format!("http://resolved.invalid:{port}")).map_err(io::Error::other)?;

    let give_addresses =
        move |_name| future::ready(Ok::<_, Infallible>(addresses.clone().into_iter()));
    let mut connector = HttpConnector::new_with_resolver(tower::service_fn(give_addresses));
    connector.set_nodelay(true);
    connector.set_keepalive(Some(KEEP_ALIVE));

    let connected = connector.oneshot(any_name).await;
    Ok(connected.map_err(io::Error::other)?.into_inner())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_name_below_localhost_is_loopback() {
        for name in ["localhost", "localhost.", "api.localhost", "a.b.localhost"] {
            assert!(loopback_addresses(&Host::Domain(name)).is_some(), "{name}");
        }
    }

    #[test]
    fn a_name_that_only_holds_the_word_is_not() {
        for name in ["localhost.example.test", "notlocalhost"] {
            assert!(loopback_addresses(&Host::Domain(name)).is_none(), "{name}");
        }
    }
}
