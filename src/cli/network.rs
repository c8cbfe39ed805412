//! The settings for outgoing calls, shared by `serve` and by `run` with no server.

use std::{net::IpAddr, path::PathBuf};

use anyhow::Context;
use ipnet::IpNet;

use crate::engine::{Authority, Egress, Network, Proxy};

#[derive(clap::Args)]
pub struct Outgoing {
    /// Ranges that requests may reach, though they would be refused
    #[arg(long, env = "HUSHPOST_ALLOW_NET", value_delimiter = ',', value_parser = range, value_name = "CIDR")]
    allow_net: Vec<IpNet>,
    /// Ranges that requests may never reach
    #[arg(long, env = "HUSHPOST_DENY_NET", value_delimiter = ',', value_parser = range, value_name = "CIDR")]
    deny_net: Vec<IpNet>,
    /// How much of a response is read, after decompression
    #[arg(long, env = "HUSHPOST_MAX_RESPONSE", default_value = "10MiB", value_parser = size, value_name = "SIZE")]
    max_response: usize,
    /// Send requests through this proxy. A URL with a password belongs in the variable, not in the flag
    #[arg(
        long,
        env = "HUSHPOST_PROXY",
        hide_env_values = true,
        value_name = "URL"
    )]
    proxy: Option<String>,
    /// Hosts, with their subdomains, to reach without the proxy
    #[arg(
        long,
        env = "HUSHPOST_PROXY_BYPASS",
        value_delimiter = ',',
        value_name = "HOST"
    )]
    proxy_bypass: Vec<String>,
    /// A PEM file of certificate authorities to trust beside the system's
    #[arg(
        long,
        env = "HUSHPOST_CA_CERT",
        alias = "ssl-extra-ca-certs",
        value_name = "FILE"
    )]
    ca_cert: Vec<PathBuf>,
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse()
        .or_else(|_| text.parse::<IpAddr>().map(Into::into))
        .map_err(|_| "expected a range such as 10.0.0.0/8")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::parse_size(text)
        .ok()
        .filter(|bytes| (1..=512 << 20).contains(bytes));
    bytes
        .map(|bytes| bytes as usize)
        .ok_or("expected bytes or a size such as 10MiB, up to 512MiB")
}

impl Outgoing {
    /// `exposed` is set when others can reach the server.
    pub fn network(&self, exposed: bool) -> anyhow::Result<Network> {
        let mut authorities = Vec::new();
        for file in &self.ca_cert {
            let found = Authority::from_pem(&super::read(file)?);
            authorities.extend(
                found.with_context(|| format!("{} holds no certificate in PEM", file.display()))?,
            );
        }
        Ok(Network {
            egress: Egress {
                allow: self.allow_net.clone(),
                deny: self.deny_net.clone(),
                exposed,
            },
            max_response: self.max_response,
            demo: None,
            proxy: self
                .proxy
                .as_ref()
                .filter(|url| !url.is_empty())
                .map(|url| Proxy::new(url, &self.proxy_bypass))
                .transpose()?,
            authorities,
        })
    }
}
