//! The settings for outgoing calls, shared by `serve` and by `run` with no server.

use std::{env, net::IpAddr};

use anyhow::Context;
use ipnet::IpNet;

use super::authorities::Authorities;
use crate::engine::{Egress, Network, Proxies, Proxy};

const LARGEST_MAX_RESPONSE: u64 = 512 << 20;

#[derive(clap::Args)]
pub struct Outgoing {
    /// Ranges that requests may reach, though they would be refused
    #[arg(long, env = "HUSHPOST_ALLOW_NET", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = parse_range)]
    allow_net: Vec<IpNet>,

    /// Ranges that requests may never reach
    #[arg(long, env = "HUSHPOST_DENY_NET", value_name = "CIDR")]
    #[arg(value_delimiter = ',', value_parser = parse_range)]
    deny_net: Vec<IpNet>,

    /// How much of a response is read, after decompression
    #[arg(long, env = "HUSHPOST_MAX_RESPONSE", value_name = "SIZE")]
    #[arg(default_value = "10MiB", value_parser = parse_response_size)]
    max_response: usize,

    /// Send requests through this proxy. A URL with a password belongs in the variable, not in the
    /// flag
    #[arg(long, env = "HUSHPOST_PROXY", value_name = "URL")]
    #[arg(hide_env_values = true)]
    proxy: Option<String>,

    /// What to reach without the proxy: a host with its subdomains, a range, either with :PORT, or *
    #[arg(long, env = "HUSHPOST_PROXY_BYPASS", value_name = "HOST")]
    #[arg(value_delimiter = ',')]
    proxy_bypass: Vec<String>,

    #[command(flatten)]
    pub authorities: Authorities,
}

/// Who can make this process send a request. It decides which addresses are refused by default.
#[derive(Clone, Copy, PartialEq)]
pub enum Exposure {
    ThisMachine,
    OtherMachines,
}

impl Outgoing {
    pub fn network(&self, exposure: Exposure) -> anyhow::Result<Network> {
        let egress = Egress {
            allow: self.allow_net.clone(),
            deny: self.deny_net.clone(),
            exposed: exposure == Exposure::OtherMachines,
        };
        Ok(Network {
            egress,
            authorities: self.authorities.parsed()?,
            proxies: self.proxies()?,
            max_response: self.max_response,
            demo: None,
            identity: None,
            kubernetes_token_file: None,
        })
    }

    fn proxies(&self) -> anyhow::Result<Proxies> {
        let proxy = match self.proxy.as_deref() {
            None | Some("") => None,
            Some(url) => Some(Proxy::new(url)?),
        };
        Ok(Proxies::new(proxy.clone(), proxy, &self.proxy_bypass))
    }

    /// For the run of a file, which takes the usual variables where no flag names a proxy. A server
    /// never does, since it is not the server's own traffic that would go there.
    pub fn network_with_usual_proxies(&self) -> anyhow::Result<Network> {
        let mut network = self.network(Exposure::ThisMachine)?;
        if self.proxy.is_some() {
            return Ok(network);
        }

        let mut bypass = self.proxy_bypass.clone();
        let no_proxy = variable("no_proxy").unwrap_or_default();
        bypass.extend(no_proxy.split([',', ' ']).map(str::to_owned));
        network.proxies = Proxies::new(
            usual_proxy("http_proxy")?,
            usual_proxy("https_proxy")?,
            &bypass,
        );
        Ok(network)
    }
}

fn usual_proxy(name: &str) -> anyhow::Result<Option<Proxy>> {
    let Some(mut url) = variable(name) else {
        return Ok(None);
    };
    if !url.contains("://") {
        url.insert_str(0, "http://");
    }
    let proxy = Proxy::new(&url).with_context(|| format!("cannot use {}", name.to_uppercase()))?;
    Ok(Some(proxy))
}

/// In lower case or in upper case. An empty one counts as none.
fn variable(name: &str) -> Option<String> {
    let spellings = [name.to_owned(), name.to_uppercase()];
    let mut values = spellings.iter().filter_map(|name| env::var(name).ok());
    values.find(|value| !value.is_empty())
}

/// A range, or a single address.
fn parse_range(text: &str) -> anyhow::Result<IpNet> {
    let text = text.trim();
    if let Ok(address) = text.parse::<IpAddr>() {
        return Ok(address.into());
    }
    let range = text.parse().ok();
    range.context("expected a range such as 10.0.0.0/8")
}

fn parse_response_size(text: &str) -> anyhow::Result<usize> {
    match parse_size::parse_size(text) {
        Ok(bytes @ 1..=LARGEST_MAX_RESPONSE) => Ok(bytes as usize),
        _ => anyhow::bail!("expected bytes or a size such as 10MiB, up to 512MiB"),
    }
}
