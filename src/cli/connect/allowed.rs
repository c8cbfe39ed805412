//! `--allow [HOST:]PORT`: all that a connector reaches.

use std::{fmt, str::FromStr};

use anyhow::Context;
use url::Host;

use crate::engine::{is_ordinary_host, loopback_addresses};

#[derive(Clone, PartialEq)]
pub struct Allowed {
    pub host: Host,
    pub port: u16,
}

impl Allowed {
    /// `localhost` stands for every spelling of loopback. Any other host stands only for itself.
    pub fn covers(&self, target: &Self) -> bool {
        let is_any_loopback = self.host == Host::Domain("localhost") && target.is_loopback();
        self.port == target.port && (is_any_loopback || self.host == target.host)
    }

    pub fn borrowed_host(&self) -> Host<&str> {
        match &self.host {
            Host::Domain(name) => Host::Domain(name),
            Host::Ipv4(address) => Host::Ipv4(*address),
            Host::Ipv6(address) => Host::Ipv6(*address),
        }
    }

    fn is_loopback(&self) -> bool {
        loopback_addresses(&self.borrowed_host()).is_some()
    }
}

impl FromStr for Allowed {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let expected =
            "expected a port such as 3000, or a host and a port such as db.internal:8080";
        let text = text.trim();
        let (host, port) = text.rsplit_once(':').unwrap_or(("localhost", text));

        let host = Host::parse(host).ok().filter(is_ordinary_host);
        let port: Option<u16> = port.parse().ok().filter(|port| *port > 0);
        Ok(Self {
            host: host.context(expected)?,
            port: port.context(expected)?,
        })
    }
}

impl fmt::Display for Allowed {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{}:{}", self.host, self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn covers(allowed: &str, target: &str) -> bool {
        allowed
            .parse::<Allowed>()
            .unwrap()
            .covers(&target.parse().unwrap())
    }

    #[test]
    fn a_bare_port_is_that_port_on_loopback() {
        for target in [
            "localhost:3000",
            "api.localhost:3000",
            "127.0.0.1:3000",
            "[::1]:3000",
        ] {
            assert!(covers("3000", target), "{target}");
        }
        for target in [
            "localhost:3001",
            "10.0.0.1:3000",
            "0.0.0.0:3000",
            "a.test:3000",
        ] {
            assert!(!covers("3000", target), "{target}");
        }
    }

    #[test]
    fn a_host_stands_only_for_itself() {
        assert!(covers("DB.internal:80", "db.internal:80"));
        assert!(!covers("db.internal:80", "a.db.internal:80"));
        assert!(!covers("db.internal:80", "localhost:80"));
    }

    #[test]
    fn what_is_no_host_and_port_is_refused() {
        for text in [
            "",
            "0",
            "70000",
            "a.test",
            "*:80",
            ":80",
            "http://a.test:80",
        ] {
            assert!(text.parse::<Allowed>().is_err(), "{text}");
        }
    }
}
