//! The hosts that a bound secret may go to.

use serde::{Deserialize, Serialize};
use url::{Host, Url};

use crate::model::{Result, VariableOptions, require};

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
    /// `None` for a variable that is not bound.
    pub fn of(name: &str, options: &VariableOptions) -> Option<Self> {
        if options.hosts.is_empty() {
            return None;
        }
        Some(Self {
            name: name.to_owned(),
            hosts: options.hosts.clone(),
            anywhere: options.anywhere,
        })
    }

    pub fn allows(&self, url: &Url) -> bool {
        HostPattern::origin_of(url).is_some_and(|origin| origin.is_within(&self.hosts))
    }
}

impl VariableOptions {
    pub fn check_hosts(&self) -> Result<()> {
        require!(
            self.hosts.len() <= MOST_HOSTS,
            "`hosts` has more than {MOST_HOSTS} entries."
        );
        for (index, host) in self.hosts.iter().enumerate() {
            require!(
                HostPattern::parse(host).is_some(),
                "`hosts[{index}]` must be [scheme://]host[:port], such as api.example.com or \
                 *.example.com."
            );
        }
        Ok(())
    }

    /// Whether these options let a secret go anywhere that `old` did not.
    pub fn loosens(&self, old: &Self) -> bool {
        if old.hosts.is_empty() {
            return false;
        }

        let unbinds = self.hosts.is_empty();
        let adds_places = self.anywhere && !old.anywhere;
        let adds_origins = parse_all(&self.hosts).any(|pattern| !pattern.is_within(&old.hosts));
        unbinds || adds_places || adds_origins
    }
}

fn parse_all(hosts: &[String]) -> impl Iterator<Item = HostPattern> {
    hosts.iter().filter_map(|host| HostPattern::parse(host))
}

/// One entry of `hosts`: a set of origins.
struct HostPattern {
    host: Host,
    /// The pattern stands for the subdomains of `host`, and not for `host` itself.
    subdomains: bool,
    endpoints: Vec<Endpoint>,
}

/// A scheme with its port.
#[derive(PartialEq)]
enum Endpoint {
    Http(u16),
    Https(u16),
}

impl HostPattern {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim().to_lowercase();
        let (scheme, authority) = text.split_once("://").unwrap_or(("", &text));
        let authority = authority.strip_suffix('/').unwrap_or(authority);

        // The colons inside the brackets of an IPv6 address do not start a port.
        let mut name = authority;
        let mut port = None;
        if let Some((before, digits)) = authority.rsplit_once(':')
            && !authority.ends_with(']')
        {
            name = before;
            port = Some(digits.parse().ok()?);
        }

        let parent = name.strip_prefix("*.");
        let subdomains = parent.is_some();
        let host = Host::parse(parent.unwrap_or(name)).ok()?;
        let is_valid = match &host {
            Host::Domain(domain) => domain.bytes().all(is_domain_byte),
            Host::Ipv4(_) | Host::Ipv6(_) => !subdomains,
        };
        if !is_valid {
            return None;
        }

        // With no scheme, plain http is allowed only where it does not leave the machine.
        let https = Endpoint::Https(port.unwrap_or(443));
        let http = Endpoint::Http(port.unwrap_or(80));
        let endpoints = match scheme {
            "" if is_loopback(&host) && !subdomains => vec![https, http],
            "" | "https" | "wss" => vec![https],
            "http" | "ws" => vec![http],
            _ => return None,
        };

        Some(Self {
            host,
            subdomains,
            endpoints,
        })
    }

    /// The pattern for just the origin of `url`.
    fn origin_of(url: &Url) -> Option<Self> {
        let port = url.port_or_known_default()?;
        let endpoint = match url.scheme() {
            "https" => Endpoint::Https(port),
            _ => Endpoint::Http(port),
        };
        Some(Self {
            host: url.host()?.to_owned(),
            subdomains: false,
            endpoints: vec![endpoint],
        })
    }

    /// Whether one entry of `hosts` allows all the origins of this pattern.
    fn is_within(&self, hosts: &[String]) -> bool {
        parse_all(hosts).any(|known| known.covers_host(self) && known.covers_endpoints(self))
    }

    fn covers_host(&self, other: &Self) -> bool {
        if self.host == other.host {
            return self.subdomains == other.subdomains;
        }
        self.subdomains && is_subdomain(&other.host, &self.host)
    }

    fn covers_endpoints(&self, other: &Self) -> bool {
        other
            .endpoints
            .iter()
            .all(|endpoint| self.endpoints.contains(endpoint))
    }
}

fn is_domain_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_')
}

fn is_loopback(host: &Host) -> bool {
    match host {
        Host::Domain(domain) => domain == "localhost",
        Host::Ipv4(address) => address.is_loopback(),
        Host::Ipv6(address) => address.is_loopback(),
    }
}

fn is_subdomain(host: &Host, parent: &Host) -> bool {
    let (Host::Domain(domain), Host::Domain(parent)) = (host, parent) else {
        return false;
    };
    let labels = domain.strip_suffix(parent.as_str());
    labels.is_some_and(|labels| labels.ends_with('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn bound_to(hosts: &[&str]) -> VariableOptions {
        VariableOptions {
            hosts: hosts.iter().map(|host| host.to_string()).collect(),
            ..VariableOptions::default()
        }
    }

    fn allows(host: &str, url: &str) -> bool {
        let binding = Binding::of("key", &bound_to(&[host])).unwrap();
        binding.allows(&url.parse().unwrap())
    }

    fn loosens(new_hosts: &[&str]) -> bool {
        bound_to(new_hosts).loosens(&bound_to(&["*.example.test", "a.test"]))
    }

    #[test]
    fn a_bare_host_allows_only_https_on_its_usual_port() {
        assert!(allows("API.example.test", "https://api.example.test:443/x"));
        assert!(!allows("API.example.test", "http://api.example.test"));
        assert!(!allows("API.example.test", "https://api.example.test:8443"));
    }

    #[test]
    fn a_host_is_not_found_in_a_user_name_or_a_longer_host() {
        assert!(allows("api.example.test", "https://u@API.example.test"));
        assert!(!allows(
            "api.example.test",
            "https://api.example.test@a.test"
        ));
        assert!(!allows(
            "api.example.test",
            "https://api.example.test.a.test"
        ));
    }

    #[test]
    fn a_wildcard_allows_subdomains_and_not_the_domain() {
        assert!(allows("*.example.test", "https://a.example.test"));
        assert!(allows("*.example.test", "https://a.b.example.test"));
        assert!(!allows("*.example.test", "https://example.test"));
        assert!(!allows("*.example.test", "https://badexample.test"));
    }

    #[test]
    fn a_given_scheme_and_port_must_both_match() {
        assert!(allows("http://a.test:81/", "http://a.test:81"));
        assert!(!allows("http://a.test:81/", "https://a.test:81"));
        assert!(!allows("http://a.test:81/", "http://a.test"));
    }

    #[test]
    fn a_loopback_address_allows_both_schemes() {
        assert!(allows("127.0.0.1:81", "http://127.0.0.1:81"));
        assert!(allows("127.0.0.1:81", "https://2130706433:81"));
        assert!(!allows("127.0.0.1:81", "http://127.0.0.1:82"));
        assert!(!allows("127.0.0.1:81", "http://localhost:81"));
    }

    #[test]
    fn the_colons_of_an_ipv6_address_are_no_port() {
        assert!(allows("[::1]", "http://[::1]"));
        assert!(allows("[::1]", "https://[::1]"));
        assert!(!allows("[::1]", "http://[::1]:81"));
    }

    #[test]
    fn what_is_no_origin_is_refused() {
        let refused = [
            "*",
            "a.test/path",
            "ftp://a.test",
            "u@a.test",
            "a.*.test",
            "a.test:x",
            "{{host}}",
            "*.127.0.0.1",
        ];
        for host in refused {
            assert_eq!(
                bound_to(&[host]).check_hosts().unwrap_err().to_string(),
                "`hosts[0]` must be [scheme://]host[:port], such as api.example.com or \
                 *.example.com.",
                "{host}"
            );
        }
    }

    #[test]
    fn fewer_origins_do_not_loosen() {
        assert!(!loosens(&["a.test"]));
        assert!(!loosens(&[
            "https://A.test:443",
            "x.example.test",
            "*.x.example.test"
        ]));
    }

    #[test]
    fn a_new_origin_loosens() {
        assert!(loosens(&["a.test", "b.test"]));
        assert!(loosens(&["http://a.test"]));
        assert!(loosens(&["example.test"]));
        assert!(loosens(&["*.test"]));
    }

    #[test]
    fn unbinding_loosens() {
        assert!(loosens(&[]));
    }

    #[test]
    fn allowing_any_place_in_a_request_loosens() {
        let old = bound_to(&["a.test"]);
        let mut new = old.clone();
        new.anywhere = true;

        assert!(new.loosens(&old));
    }
}
