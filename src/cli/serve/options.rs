//! The flags of `hushpost serve`, and the settings that they give.

use std::{net::SocketAddr, path::PathBuf};

use clap::{builder::BoolishValueParser, value_parser};
use url::Url;

use super::people::People;
use crate::{
    api,
    cli::{
        data_dir::Storage,
        logging::LogFormat,
        network::{Exposure, Outgoing},
        public_url,
        remote::parse_web_url,
    },
    service::{
        operating::{housekeeping::Retention, start::Settings},
        sending::approvals::Webhook,
    },
};

const LONGEST_BIN_DAYS: i64 = 36_500;
const SMALLEST_SIZE: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct ServeOptions {
    /// The address to listen on
    #[arg(long, env = "HUSHPOST_LISTEN", value_name = "ADDRESS")]
    #[arg(default_value = "127.0.0.1:7700")]
    pub(super) listen: String,

    /// The URL that people use, when the server is behind a proxy
    #[arg(long, env = "HUSHPOST_PUBLIC_URL", value_name = "URL")]
    #[arg(value_parser = parse_web_url)]
    public_url: Option<Url>,

    /// Post a line and a link here for each call that waits for approval, as chat tools take it
    #[arg(
        long,
        env = "HUSHPOST_APPROVAL_WEBHOOK",
        value_name = "URL",
        hide_env_values = true
    )]
    #[arg(value_parser = parse_web_url)]
    approval_webhook: Option<Url>,

    #[command(flatten)]
    people: People,

    #[command(flatten)]
    pub(super) storage: Storage,

    #[command(flatten)]
    outgoing: Outgoing,

    /// The token of the server's service account, which the administrator can lend for signing in to
    /// Vault
    #[arg(long, env = "HUSHPOST_KUBERNETES_TOKEN_FILE", value_name = "FILE")]
    #[arg(default_value = "/var/run/secrets/kubernetes.io/serviceaccount/token")]
    kubernetes_token_file: PathBuf,

    /// Credits per token and minute. 0 for no limit
    #[arg(long, env = "HUSHPOST_RATE_LIMIT", value_name = "CREDITS")]
    #[arg(default_value_t = 60_000)]
    rate_limit: u32,

    /// Days that history is kept
    #[arg(long, env = "HUSHPOST_HISTORY_DAYS", value_name = "DAYS")]
    #[arg(default_value_t = 90, value_parser = value_parser!(u32).range(1..))]
    history_days: u32,

    /// Executions that are kept per project
    #[arg(long, env = "HUSHPOST_HISTORY_LIMIT", value_name = "COUNT")]
    #[arg(default_value_t = 100_000, value_parser = value_parser!(u32).range(1..))]
    history_limit: u32,

    /// How large the history of all projects may get, such as 20GiB [default: no limit]
    #[arg(long, env = "HUSHPOST_HISTORY_SIZE", value_name = "SIZE")]
    #[arg(value_parser = parse_size)]
    history_size: Option<u64>,

    /// Days that a deleted thing can be restored
    #[arg(long, env = "HUSHPOST_BIN_DAYS", value_name = "DAYS")]
    #[arg(default_value_t = 30, value_parser = value_parser!(u32).range(..=LONGEST_BIN_DAYS))]
    bin_days: u32,

    /// Memory for large bodies, parsed JSON, imports and uploads. Work past it waits
    #[arg(long, env = "HUSHPOST_MEMORY_BUDGET", value_name = "SIZE")]
    #[arg(default_value = "512MiB", value_parser = parse_size)]
    memory_budget: u64,

    /// How the log on standard error is written
    #[arg(long, env = "HUSHPOST_LOG_FORMAT", value_name = "FORMAT")]
    #[arg(default_value = "text", ignore_case = true)]
    pub(super) log_format: LogFormat,

    /// Also serve /metrics on this address, to anyone who reaches it
    #[arg(long, env = "HUSHPOST_METRICS_LISTEN", value_name = "ADDRESS")]
    pub(super) metrics_listen: Option<String>,

    /// On an empty database, add a sample workspace; and start the echo API that it calls
    #[arg(long, env = "HUSHPOST_DEMO", value_parser = BoolishValueParser::new())]
    pub(super) demo: bool,
}

impl ServeOptions {
    /// Logs what is accepted, but is unlikely to do what the operator meant.
    pub(super) fn log_warnings(&self) {
        if let Some(url) = &self.public_url
            && let Some(warning) = public_url::warning(url)
        {
            tracing::warn!("{warning}");
        }
        if let Some(warning) = self.people.warning() {
            tracing::warn!("{warning}");
        }
    }

    pub(super) fn exposure(&self, address: SocketAddr) -> Exposure {
        let is_loopback = address.ip().to_canonical().is_loopback();
        // Behind a proxy, a server on loopback is reached by others all the same.
        if is_loopback && self.public_url.is_none() {
            Exposure::ThisMachine
        } else {
            Exposure::OtherMachines
        }
    }

    pub(super) async fn settings(&self, address: SocketAddr) -> anyhow::Result<Settings> {
        let mut network = self.outgoing.network(self.exposure(address))?;
        network.kubernetes_token_file = Some(self.kubernetes_token_file.clone());
        if self.demo {
            network.demo = Some(api::echo::start().await?);
        }

        Ok(Settings {
            database: self.storage.prepare(&self.outgoing.authorities)?,
            network,
            rate_limit: self.rate_limit,
            retention: Retention {
                days: self.history_days,
                executions: self.history_limit,
                bytes: self.history_size,
                bin_days: self.bin_days,
            },
            memory_budget: self.memory_budget.try_into()?,
            public_url: self.public_url.clone(),
            policy: self.people.policy(),
            sign_on_provider: self.people.provider(&self.outgoing)?,
            approval_webhook: self.approval_webhook.clone().map(|url| Webhook {
                url,
                server_url: self.origin(address),
            }),
        })
    }

    /// Where a browser finds this server.
    pub(super) fn origin(&self, address: SocketAddr) -> String {
        if let Some(url) = &self.public_url {
            url.origin().ascii_serialization()
        } else if address.ip().is_unspecified() {
            format!("http://localhost:{}", address.port())
        } else {
            format!("http://{address}")
        }
    }
}

fn parse_size(text: &str) -> anyhow::Result<u64> {
    match parse_size::parse_size(text) {
        Ok(bytes) if bytes >= SMALLEST_SIZE => Ok(bytes),
        _ => anyhow::bail!("expected a size such as 512MiB or 20GB, of at least 1MiB"),
    }
}
