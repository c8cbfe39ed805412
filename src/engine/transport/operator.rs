//! An operator's outbound proxy and extra certificate authorities.

use url::Url;

use super::DEMO_HOST;
use crate::model::{Error, Result};

pub struct Proxy {
    url: Url,
    /// Hosts that are reached directly, with their subdomains.
    bypass: Vec<String>,
}

impl Proxy {
    /// The error does not quote the URL, which may hold a password.
    pub fn new(url: &str, bypass: &[String]) -> Result<Self> {
        let url = url
            .parse::<Url>()
            .ok()
            .filter(|url| matches!(url.scheme(), "http" | "https"));
        let url =
            url.ok_or_else(|| Error::Invalid("The proxy must be an http or https URL.".into()))?;
        let hosts = bypass
            .iter()
            .map(|host| host.trim().trim_start_matches(['*', '.']).to_lowercase());
        Ok(Self {
            url,
            bypass: hosts.chain([DEMO_HOST.into()]).collect(),
        })
    }

    pub(super) fn serves(&self, url: &Url) -> bool {
        let covers = |bypass: &String| {
            url.host_str()?
                .strip_suffix(bypass)
                .filter(|rest| rest.is_empty() || rest.ends_with('.'))
        };
        !self.bypass.iter().any(|bypass| covers(bypass).is_some())
    }

    pub(super) fn uses_tls(&self) -> bool {
        self.url.scheme() == "https"
    }

    pub(super) fn setting(&self) -> reqwest::Result<reqwest::Proxy> {
        reqwest::Proxy::all(self.url.clone())
    }
}

pub struct Authority(pub(super) reqwest::Certificate);

impl Authority {
    /// `None` unless the file holds at least one certificate in PEM.
    pub fn from_pem(bundle: &[u8]) -> Option<Vec<Self>> {
        let certificates = reqwest::Certificate::from_pem_bundle(bundle)
            .ok()
            .filter(|found| !found.is_empty())?;
        Some(certificates.into_iter().map(Self).collect())
    }
}
