//! An operator's outbound proxy.

use std::net::IpAddr;

use base64::prelude::*;
use bytes::Bytes;
use http::{HeaderValue, Request, header};
use http_body_util::Empty;
use hyper::client::conn::http1;
use hyper_util::rt::TokioIo;
use ipnet::IpNet;
use percent_encoding::percent_decode_str;
use url::{Host, Url};

use super::{DEMO_HOST, Wire, failure::step_failed};
use crate::{
    engine::http::sensitive_value,
    model::{self, Code, Error, Notice},
};

#[derive(Default)]
pub struct Proxies {
    for_http: Option<Proxy>,
    for_https: Option<Proxy>,
    bypasses: Vec<Bypass>,
}

impl Proxies {
    pub fn new(for_http: Option<Proxy>, for_https: Option<Proxy>, bypass: &[String]) -> Self {
        let patterns = bypass.iter().map(String::as_str).chain([DEMO_HOST]);
        Self {
            for_http,
            for_https,
            bypasses: patterns.filter_map(Bypass::parse).collect(),
        }
    }

    /// For the credential chain. It speaks plain HTTP only to the machine's own metadata, which a
    /// proxy would read, or answer with that of its own machine.
    pub(super) fn only_for_https(&self) -> Self {
        Self {
            for_http: None,
            for_https: self.for_https.clone(),
            bypasses: self.bypasses.clone(),
        }
    }

    /// The value of each `Proxy-Authorization` that may be sent.
    pub(super) fn authorizations(&self) -> impl Iterator<Item = HeaderValue> {
        let proxies = self.for_http.iter().chain(&self.for_https);
        proxies.filter_map(Proxy::authorization)
    }

    pub(super) fn for_url(&self, url: &Url) -> Option<&Proxy> {
        let proxy = match url.scheme() {
            "https" => self.for_https.as_ref(),
            _ => self.for_http.as_ref(),
        };
        proxy.filter(|_| !self.bypasses.iter().any(|bypass| bypass.covers(url)))
    }
}

#[derive(Clone)]
pub struct Proxy {
    pub(super) url: Url,
}

impl Proxy {
    pub fn new(url: &str) -> model::Result<Self> {
        match Url::parse(url) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => Ok(Self { url }),
            // The message does not quote the URL, which may hold a password.
            _ => Err(Error::Invalid(
                "The proxy must be an http or https URL.".into(),
            )),
        }
    }

    pub(super) fn authorization(&self) -> Option<HeaderValue> {
        let user = self.url.username();
        let password = self.url.password().unwrap_or_default();
        if user.is_empty() && password.is_empty() {
            return None;
        }

        let login: Vec<u8> = percent_decode_str(&format!("{user}:{password}")).collect();
        sensitive_value(&format!("Basic {}", BASE64_STANDARD.encode(login)))
    }

    /// Asks the proxy at the other end of `wire` for a bare connection to `authority`.
    pub(super) async fn tunnel(
        &self,
        wire: Box<dyn Wire>,
        authority: &str,
    ) -> Result<Box<dyn Wire>, Notice> {
        let failed = |error: hyper::Error| step_failed(Code::Connect, &error);
        let mut request = Request::connect(authority).header(header::HOST, authority);
        if let Some(value) = self.authorization() {
            request = request.header(header::PROXY_AUTHORIZATION, value);
        }
        let request = request.body(Empty::<Bytes>::new());
        let request = request.map_err(|error| step_failed(Code::Connect, &error))?;

        let mut builder = http1::Builder::new();
        let handshake = builder
            .title_case_headers(true)
            .handshake(TokioIo::new(wire));
        let (mut sender, connection) = handshake.await.map_err(failed)?;
        tokio::spawn(connection.with_upgrades());

        let response = sender.send_request(request).await.map_err(failed)?;
        let status = response.status();
        if !status.is_success() {
            let message = format!("The server could not be reached: the proxy answered {status}.");
            return Err(Notice::new(Code::Connect, message));
        }
        let tunnel = hyper::upgrade::on(response).await.map_err(failed)?;
        Ok(Box::new(TokioIo::new(tunnel)))
    }
}

/// Targets that are reached without the proxy.
#[derive(Clone)]
struct Bypass {
    hosts: Hosts,
    /// `None` for any.
    port: Option<u16>,
}

#[derive(Clone)]
enum Hosts {
    All,
    Range(IpNet),
    /// With its subdomains.
    Domain(String),
}

impl Bypass {
    /// `None` for a blank pattern.
    fn parse(pattern: &str) -> Option<Self> {
        let pattern = pattern.trim().to_lowercase();
        if pattern.is_empty() {
            return None;
        }

        // The last group of a bare IPv6 address is no port.
        if parse_range(&pattern).is_none()
            && let Some((hosts, digits)) = pattern.rsplit_once(':')
            && let Ok(port) = digits.parse()
        {
            return Some(Self {
                hosts: Hosts::parse(hosts),
                port: Some(port),
            });
        }
        Some(Self {
            hosts: Hosts::parse(&pattern),
            port: None,
        })
    }

    fn covers(&self, url: &Url) -> bool {
        let has_port = self.port.is_none() || self.port == url.port_or_known_default();
        has_port && url.host().is_some_and(|host| self.hosts.contain(&host))
    }
}

impl Hosts {
    fn parse(pattern: &str) -> Self {
        if pattern == "*" {
            return Self::All;
        }
        match parse_range(pattern) {
            Some(range) => Self::Range(range),
            None => Self::Domain(pattern.trim_start_matches(['*', '.']).to_owned()),
        }
    }

    fn contain(&self, host: &Host<&str>) -> bool {
        match (self, host) {
            (Self::All, _) => true,
            (Self::Range(range), Host::Ipv4(address)) => range.contains(&IpAddr::from(*address)),
            (Self::Range(range), Host::Ipv6(address)) => range.contains(&IpAddr::from(*address)),
            (Self::Domain(domain), Host::Domain(name)) => is_within_domain(name, domain),
            _ => false,
        }
    }
}

/// A range, or a single address.
fn parse_range(text: &str) -> Option<IpNet> {
    let text = text.trim_matches(['[', ']']);
    let single = || text.parse::<IpAddr>().ok().map(IpNet::from);
    text.parse().ok().or_else(single)
}

fn is_within_domain(host: &str, domain: &str) -> bool {
    match host.strip_suffix(domain) {
        Some(subdomain) => subdomain.is_empty() || subdomain.ends_with('.'),
        None => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_bypassed(pattern: &str, url: &str) -> bool {
        Bypass::parse(pattern).is_some_and(|bypass| bypass.covers(&url.parse().unwrap()))
    }

    #[test]
    fn a_bypass_covers_what_it_names() {
        for (pattern, url) in [
            ("*", "http://a.test/"),
            ("A.test", "http://b.a.test/"),
            ("*.a.test", "http://b.a.test/"),
            ("a.test:443", "https://a.test/"),
            ("10.0.0.0/8", "http://10.1.2.3:81/"),
            ("10.1.2.3:81", "http://10.1.2.3:81/"),
            ("::1", "http://[::1]/"),
            ("[::1]:81", "http://[::1]:81/"),
            ("fd00::/8", "http://[fd12::1]/"),
        ] {
            assert!(is_bypassed(pattern, url), "{pattern} {url}");
        }
    }

    #[test]
    fn a_bypass_covers_nothing_else() {
        for (pattern, url) in [
            ("", "http://a.test./"),
            ("a.test", "http://nota.test/"),
            ("a.test:443", "http://a.test/"),
            ("10.0.0.0/8", "http://203.0.113.9/"),
            ("0.0.1", "http://127.0.0.1/"),
        ] {
            assert!(!is_bypassed(pattern, url), "{pattern} {url}");
        }
    }
}
