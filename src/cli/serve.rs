//! `hushpost serve`.

use std::{net::SocketAddr, path::PathBuf, time::Duration};

use anyhow::Context;
use clap::{builder::BoolishValueParser, value_parser};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::{
    data_dir::Storage,
    logging::{self, LogFormat},
    network::{Exposure, Outgoing},
    people::People,
    remote::parse_web_url,
    signals::Signals,
};
use crate::{
    api::{self, Listener},
    cli::output::tell,
    model::AssetFolder,
    service::{
        App,
        identity::sign_in,
        operating::{
            demo,
            housekeeping::Retention,
            replicas,
            start::{Settings, Started, start},
        },
        sending::{approvals::Webhook, runs},
    },
};

/// How long a stalled client can hold up a stop once no execution is in flight.
const GRACE: Duration = Duration::from_secs(10);

/// The limit on open files is raised to this, or as far as the system allows.
const WANTED_OPEN_FILES: u64 = 65_536;
const METRICS_CONNECTIONS: usize = 16;
const LONGEST_BIN_DAYS: i64 = 36_500;
const SMALLEST_SIZE: u64 = 1 << 20;

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, env = "HUSHPOST_LISTEN", value_name = "ADDRESS")]
    #[arg(default_value = "127.0.0.1:7700")]
    listen: String,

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
    storage: Storage,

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
    log_format: LogFormat,

    /// Also serve /metrics on this address, to anyone who reaches it
    #[arg(long, env = "HUSHPOST_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,

    /// On an empty database, add a sample workspace; and start the echo API that it calls
    #[arg(long, env = "HUSHPOST_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
}

impl Serve {
    pub async fn run(self, web_client: AssetFolder) -> anyhow::Result<()> {
        let _log = logging::start_for_server(self.log_format);
        let listener = listen(&self.listen, most_connections()).await?;
        let metrics_listener = match &self.metrics_listen {
            Some(address) => Some(listen(address, METRICS_CONNECTIONS).await?),
            None => None,
        };
        let address = listener.socket.local_addr()?;
        let exposure = self.exposure(address);

        let settings = self.settings(address, exposure).await?;
        let signals = Signals::listen(|| ())?;
        let Started {
            app,
            is_first_start,
        } = start(settings, &self.storage).await?;
        replicas::join(&app).await?;
        if self.demo {
            demo::seed(&app).await?;
        }

        if let Some(listener) = metrics_listener {
            self.serve_metrics(&app, listener)?;
        }
        self.announce(&format!("hushpost is listening on http://{address}"));
        if let Some(advice) = api::missing_client(web_client) {
            self.announce(advice);
        }
        if is_first_start || exposure == Exposure::ThisMachine {
            self.offer_sign_in(&app, address).await?;
        }

        serve_until_stopped(app, web_client, listener, signals.stop).await;
        Ok(())
    }

    fn announce(&self, sentence: &str) {
        self.log_format.announce(sentence);
    }

    /// It goes on until the process ends, so that a stop can be watched too.
    fn serve_metrics(&self, app: &App, listener: Listener) -> anyhow::Result<()> {
        let address = listener.socket.local_addr()?;
        self.announce(&format!("Metrics are at http://{address}/metrics"));

        let never = CancellationToken::new();
        tokio::spawn(api::serve_metrics(app.clone(), listener, never));
        Ok(())
    }

    async fn offer_sign_in(&self, app: &App, address: SocketAddr) -> anyhow::Result<()> {
        // The link is a credential, and a JSON log goes to a collector that many can read.
        if self.log_format == LogFormat::Json {
            self.announce("To sign in as the administrator, run `hushpost sign-in-link`.");
            return Ok(());
        }

        let origin = self.origin(address);
        let code = sign_in::administrator_link(app).await?;
        tell(&format!(
            "Sign in within 15 minutes: {origin}/sign-in#{}",
            *code
        ));
        Ok(())
    }

    fn exposure(&self, address: SocketAddr) -> Exposure {
        let is_loopback = address.ip().to_canonical().is_loopback();
        // Behind a proxy, a server on loopback is reached by others all the same.
        if is_loopback && self.public_url.is_none() {
            Exposure::ThisMachine
        } else {
            Exposure::OtherMachines
        }
    }

    async fn settings(&self, address: SocketAddr, exposure: Exposure) -> anyhow::Result<Settings> {
        let mut network = self.outgoing.network(exposure)?;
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
    fn origin(&self, address: SocketAddr) -> String {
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

async fn listen(address: &str, most_connections: usize) -> anyhow::Result<Listener> {
    let socket = TcpListener::bind(address)
        .await
        .with_context(|| format!("cannot listen on {address}"))?;
    Ok(Listener {
        socket,
        most_connections,
    })
}

/// A quarter of the open files is left for the database, for workers and for outgoing requests.
fn most_connections() -> usize {
    let open_files = match rlimit::increase_nofile_limit(WANTED_OPEN_FILES) {
        Ok(limit) => limit.min(WANTED_OPEN_FILES),
        Err(error) => {
            tracing::warn!(cause = %error, "the limit on open files could not be raised");
            WANTED_OPEN_FILES
        }
    };

    let connections = open_files / 4 * 3;
    tracing::info!(open_files, connections, "limits");
    connections as usize
}

async fn serve_until_stopped(
    app: App,
    web_client: AssetFolder,
    listener: Listener,
    stop: CancellationToken,
) {
    let stop_listening = CancellationToken::new();
    let serving = api::serve(app.clone(), web_client, listener, stop_listening.clone());
    let overdue = async {
        stop.cancelled().await;
        runs::stop_all(&app).await;
        stop_listening.cancel();
        app.drain().await;
        tokio::time::sleep(GRACE).await;
    };

    tokio::select! {
        () = serving => {}
        () = overdue => {}
    }
    app.close().await;
}
