//! The hosts that a bound secret may go to.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::model::{Error, Result, VariableOptions, require};

const MOST_HOSTS: usize = 100;

/// Where one secret, and all that is derived from it, may go.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Binding {
    /// The secret's name.
    pub name: String,
    pub hosts: Vec<String>,
    pub anywhere: bool,
}

impl Binding {
    pub fn of(name: &str, options: &VariableOptions) -> Option<Self> {
        (!options.hosts.is_empty()).then(|| Self {
            name: name.into(),
            hosts: options.hosts.clone(),
            anywhere: options.anywhere,
        })
    }

    pub fn allows(&self, url: &Url) -> bool {
        let (Some(host), Some(port)) = (url.host(), url.port_or_known_default()) else {
            return false;
        };
        let origin = Pattern {
            host: host.to_owned(),
            subdomains: false,
            ports: vec![(url.scheme() == "https", port)],
        };
        patterns(&self.hosts).any(|pattern| pattern.covers(&origin))
    }
}

impl VariableOptions {
    pub fn check_hosts(&self) -> Result<()> {
        require!(
            self.hosts.len() <= MOST_HOSTS,
            "`hosts` has more than {MOST_HOSTS} entries."
        );
        let Some(index) = self
            .hosts
            .iter()
            .position(|host| Pattern::parse(host).is_none())
        else {
            return Ok(());
        };
        Err(Error::Invalid(format!(
            "`hosts[{index}]` must be [scheme://]host[:port], such as api.example.com or *.example.com."
        )))
    }

    /// Whether these let a secret go anywhere that `old` did not.
    pub fn loosens(&self, old: &Self) -> bool {
        let is_new = |new: Pattern| !patterns(&old.hosts).any(|known| known.covers(&new));
        !old.hosts.is_empty()
            && (self.hosts.is_empty()
                || (self.anywhere && !old.anywhere)
                || patterns(&self.hosts).any(is_new))
    }
}

fn patterns(hosts: &[String]) -> impl Iterator<Item = Pattern> {
    hosts.iter().filter_map(|host| Pattern::parse(host))
}

struct Pattern {
    host: Host,
    /// It stands for the subdomains of `host`, and not for `host` itself.
    subdomains: bool,
    /// Each with whether it is for https.
    ports: Vec<(bool, u16)>,
}

impl Pattern {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (scheme, rest) = text.split_once("://").unwrap_or(("", &text));
        let rest = rest.strip_suffix('/').unwrap_or(rest);
        let (name, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((name, port)) => (name, Some(port.parse().ok()?)),
            None => (rest, None),
        };
        let (subdomains, name) = name
            .strip_prefix("*.")
            .map_or((false, name), |name| (true, name));
        let host = Host::parse(name).ok()?;
        let loopback = match &host {
            Host::Domain(name)
                if !name
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) =>
            {
                return None;
            }
            Host::Domain(name) => name == "localhost" && !subdomains,
            _ if subdomains => return None,
            Host::Ipv4(address) => address.is_loopback(),
            Host::Ipv6(address) => address.is_loopback(),
        };
        let (https, http) = ((true, port.unwrap_or(443)), (false, port.unwrap_or(80)));
        let ports = match scheme {
            "" if loopback => vec![https, http],
            "" | "https" => vec![https],
            "http" => vec![http],
            _ => return None,
        };
        Some(Self {
            host,
            subdomains,
            ports,
        })
    }

    fn covers(&self, other: &Self) -> bool {
        let below = match (&self.host, &other.host) {
            (Host::Domain(parent), Host::Domain(name)) => name
                .strip_suffix(parent.as_str())
                .is_some_and(|it| it.ends_with('.')),
            _ => false,
        };
        let hosts = (self.host == other.host && self.subdomains == other.subdomains)
            || (self.subdomains && below);
        hosts && other.ports.iter().all(|port| self.ports.contains(port))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn options(hosts: &str) -> VariableOptions {
        VariableOptions {
            hosts: hosts.split_whitespace().map(Into::into).collect(),
            ..VariableOptions::default()
        }
    }

    #[test]
    fn a_pattern_allows_its_origins_and_no_other() {
        for (host, allowed, refused) in [
            (
                "API.example.test",
                "https://api.example.test:443/x",
                "http://api.example.test https://api.example.test:8443",
            ),
            (
                "api.example.test",
                "https://u@API.example.test",
                "https://api.example.test.a.test https://api.example.test@a.test",
            ),
            (
                "*.example.test",
                "https://a.example.test https://a.b.example.test",
                "https://example.test https://badexample.test",
            ),
            (
                "http://a.test:81/",
                "http://a.test:81",
                "https://a.test:81 http://a.test",
            ),
            (
                "127.0.0.1:81",
                "http://127.0.0.1:81 https://2130706433:81",
                "http://127.0.0.1:82 http://localhost:81",
            ),
            ("[::1]", "http://[::1] https://[::1]", "http://[::1]:81"),
        ] {
            let binding = Binding::of("key", &options(host)).unwrap();
            assert!(
                allowed
                    .split(' ')
                    .all(|url| binding.allows(&url.parse().unwrap())),
                "{host}"
            );
            assert!(
                !refused
                    .split(' ')
                    .any(|url| binding.allows(&url.parse().unwrap())),
                "{host}"
            );
        }
        for bad in [
            "*",
            "a.test/path",
            "ftp://a.test",
            "u@a.test",
            "a.*.test",
            "a.test:x",
            "{{host}}",
            "*.127.0.0.1",
        ] {
            assert!(options(bad).check_hosts().is_err(), "{bad}");
        }
    }

    #[test]
    fn only_a_new_origin_or_place_loosens() {
        let old = options("*.example.test a.test");
        assert!(
            ![
                "a.test",
                "https://A.test:443 x.example.test *.x.example.test"
            ]
            .iter()
            .any(|new| options(new).loosens(&old))
        );
        assert!(
            [
                "",
                "a.test b.test",
                "http://a.test",
                "example.test",
                "*.test"
            ]
            .iter()
            .all(|new| options(new).loosens(&old))
        );
        assert!(
            VariableOptions {
                anywhere: true,
                ..old.clone()
            }
            .loosens(&old)
        );
    }
}
