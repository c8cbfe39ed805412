//! Opens a connection, and times each step: the name, TCP, a proxy's tunnel, and TLS.

use std::{net::SocketAddr, time::Instant};

use url::{Host, Url};

use super::{
    Connection, DEMO_HOST, Dialed, Hop, Proxy, TimedConnection, Transport, Wire,
    connection::Protocol,
    dns::{addresses_of, connect_to_any, foreseen_addresses},
    egress::Refusal,
    failure::step_failed,
    tls::{self, TlsSettings},
};
use crate::{
    engine::http::milliseconds,
    model::{Code, HttpVersion, Notice, Peer, Timings},
};

/// The host and port of a URL.
struct Endpoint<'a> {
    host: Host<&'a str>,
    port: u16,
}

impl<'a> Endpoint<'a> {
    fn of(url: &'a Url) -> Self {
        Self {
            host: url.host().expect("an http URL has a host"),
            port: url.port_or_known_default().expect("an http URL has a port"),
        }
    }

    async fn look_up(&self, timings: &mut Timings) -> Result<Vec<SocketAddr>, Notice> {
        let start = Instant::now();
        let addresses = addresses_of(&self.host, self.port).await;
        if let Host::Domain(_) = self.host {
            timings.dns_ms = Some(milliseconds(start.elapsed()));
        }
        addresses.map_err(|error| step_failed(Code::Dns, &error))
    }
}

impl Transport {
    /// The refusal that a URL is sure to get, as far as that shows without looking a name up.
    pub fn foreseen_refusal(&self, url: &Url) -> Option<Refusal> {
        let Endpoint { host, port } = Endpoint::of(url);
        let addresses = foreseen_addresses(&host)?.into_iter();
        let addresses = addresses.map(|address| SocketAddr::new(address, port));
        self.network.egress.filter(addresses).err()
    }

    pub(super) async fn open(&self, hop: &Hop<'_>) -> Result<TimedConnection, Notice> {
        let proxy = match hop.connector {
            Some(_) => None,
            None => self.network.proxies.for_url(hop.url),
        };

        let mut timings = Timings::default();
        let start = Instant::now();
        let Dialed { mut wire, address } = self.dial(hop, proxy, &mut timings).await?;
        let since_start = milliseconds(start.elapsed());
        let without_dns = since_start - timings.dns_ms.unwrap_or(0.0);
        timings.connect_ms = Some((without_dns * 100.0).round() / 100.0);

        let mut peer = Peer {
            address,
            ..Peer::default()
        };
        let mut is_http_2 = hop.version == HttpVersion::Http2;
        if hop.uses_tls() {
            let config = self.tls.config(TlsSettings::of(hop))?;
            let start = Instant::now();
            let secured = tls::handshake(config, hop.url, wire).await?;
            timings.tls_ms = Some(milliseconds(start.elapsed()));

            is_http_2 = tls::agreed_on_http_2(&secured, hop.version)?;
            tls::describe(&secured, &mut peer);
            wire = Box::new(secured);
            // Whoever runs a connector could cut a reply inside a secret, and have it pass as whole.
            if hop.connector.is_none() {
                wire = Box::new(tls::AllowAbruptEnd(wire));
            }
        }

        let protocol = match proxy {
            _ if is_http_2 => Protocol::Http2,
            Some(proxy) if !hop.needs_tunnel() => Protocol::Http1ToProxy(proxy.authorization()),
            _ => Protocol::Http1,
        };
        let connection = Connection::start(wire, protocol, peer).await?;
        Ok(TimedConnection {
            connection,
            timings,
        })
    }

    async fn dial(
        &self,
        hop: &Hop<'_>,
        proxy: Option<&Proxy>,
        timings: &mut Timings,
    ) -> Result<Dialed, Notice> {
        let target = Endpoint::of(hop.url);
        if let Some(connector) = hop.connector {
            return connector.dial(&target.host.to_string(), target.port).await;
        }
        let Some(proxy) = proxy else {
            return connect(self.allowed_addresses(hop.url, timings).await?).await;
        };

        self.check_proxied(&target).await?;
        let mut wire = self.connect_to_proxy(proxy, hop, timings).await?;
        if hop.needs_tunnel() {
            let authority = format!("{}:{}", target.host, target.port);
            wire = proxy.tunnel(wire, &authority).await?;
        }
        Ok(Dialed {
            wire,
            address: None,
        })
    }

    /// The addresses that were judged are then the ones connected to, even if the name's next
    /// answer would differ.
    async fn allowed_addresses(
        &self,
        url: &Url,
        timings: &mut Timings,
    ) -> Result<Vec<SocketAddr>, Notice> {
        if url.domain() == Some(DEMO_HOST) {
            return Ok(vec![self.demo_address(url)?]);
        }
        let addresses = Endpoint::of(url).look_up(timings).await?;
        Ok(self.network.egress.filter(addresses.into_iter())?)
    }

    fn demo_address(&self, url: &Url) -> Result<SocketAddr, Notice> {
        if url.port().is_some() {
            return Err(Refusal::Private.into());
        }
        self.network.demo.ok_or_else(|| {
            let message = "The host name could not be resolved: the demo's API runs only under \
                           `hushpost serve --demo`.";
            Notice::new(Code::Dns, message)
        })
    }

    /// A proxy makes the connection itself, so all that can be judged is what the name means on
    /// this machine. A name that only the proxy knows passes.
    async fn check_proxied(&self, target: &Endpoint<'_>) -> Result<(), Refusal> {
        let addresses = addresses_of(&target.host, target.port).await;
        for address in addresses.unwrap_or_default() {
            self.network.egress.check(address.ip())?;
        }
        Ok(())
    }

    /// The operator chose the proxy, so the egress rules do not apply to its own address.
    async fn connect_to_proxy(
        &self,
        proxy: &Proxy,
        hop: &Hop<'_>,
        timings: &mut Timings,
    ) -> Result<Box<dyn Wire>, Notice> {
        let addresses = Endpoint::of(&proxy.url).look_up(timings).await?;
        let Dialed { wire, .. } = connect(addresses).await?;
        if proxy.url.scheme() != "https" {
            return Ok(wire);
        }

        let config = self.tls.config(TlsSettings {
            verify: hop.verify_tls || !hop.uses_tls(),
            identity: None,
            version: HttpVersion::Http1,
        })?;
        Ok(Box::new(tls::handshake(config, &proxy.url, wire).await?))
    }
}

async fn connect(addresses: Vec<SocketAddr>) -> Result<Dialed, Notice> {
    let connected = connect_to_any(addresses).await;
    let stream = connected.map_err(|error| step_failed(Code::Connect, &error))?;
    Ok(Dialed {
        address: stream.peer_addr().ok().map(|address| address.to_string()),
        wire: Box::new(stream),
    })
}
