//! An operator's outbound proxy and extra certificate authorities.

use reqwest::Certificate;
use url::Url;

use super::DEMO_HOST;
use crate::model::{Error, Result};

pub struct Proxy {
    url: Url,
    /// Hosts that are reached directly, with their subdomains.
    direct_hosts: Vec<String>,
}

impl Proxy {
    pub fn new(url: &str, bypass: &[String]) -> Result<Self> {
        let url = match Url::parse(url) {
            Ok(url) if matches!(url.scheme(), "http" | "https") => url,
            _ => {
                // The message does not quote the URL, which may hold a password.
                let message = "The proxy must be an http or https URL.";
                return Err(Error::Invalid(message.into()));
            }
        };

        let mut direct_hosts = vec![DEMO_HOST.to_owned()];
        for pattern in bypass {
            let host = pattern.trim().trim_start_matches(['*', '.']);
            direct_hosts.push(host.to_lowercase());
        }
        Ok(Self { url, direct_hosts })
    }

    /// Whether a request to this URL goes through the proxy.
    pub(super) fn serves(&self, url: &Url) -> bool {
        let Some(host) = url.host_str() else {
            return true;
        };
        let mut direct_hosts = self.direct_hosts.iter();
        !direct_hosts.any(|domain| is_within_domain(host, domain))
    }

    pub(super) fn uses_tls(&self) -> bool {
        self.url.scheme() == "https"
    }

    pub(super) fn setting(&self) -> reqwest::Result<reqwest::Proxy> {
        reqwest::Proxy::all(self.url.clone())
    }
}

fn is_within_domain(host: &str, domain: &str) -> bool {
    match host.strip_suffix(domain) {
        Some(subdomain) => subdomain.is_empty() || subdomain.ends_with('.'),
        None => false,
    }
}

pub struct Authority(Certificate);

impl Authority {
    /// `None` unless the file holds at least one certificate in PEM.
    pub fn from_pem(bundle: &[u8]) -> Option<Vec<Self>> {
        let certificates = Certificate::from_pem_bundle(bundle).ok()?;
        if certificates.is_empty() {
            return None;
        }
        Some(certificates.into_iter().map(Self).collect())
    }

    pub(super) fn certificate(&self) -> Certificate {
        self.0.clone()
    }
}
