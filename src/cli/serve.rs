//! `hushpost serve`.

use std::{net::IpAddr, time::Duration};

use anyhow::Context;
use clap::builder::BoolishValueParser;
use ipnet::IpNet;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::data_dir::Storage;
use crate::{
    api,
    engine::{Egress, Network},
    service::{
        demo,
        history::Retention,
        sign_in,
        start::{Settings, start},
    },
};

/// How long a stalled client can hold up a stop once no execution is in flight.
const GRACE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(long, env = "HUSHPOST_LISTEN", default_value = "127.0.0.1:7700", value_name = "ADDRESS")]
    listen: String,
    /// The URL that people use, when the server is behind a proxy
    #[arg(long, env = "HUSHPOST_PUBLIC_URL", value_name = "URL")]
    public_url: Option<Url>,
    #[command(flatten)]
    storage: Storage,
    /// Ranges that requests may reach, though they would be refused
    #[arg(long, env = "HUSHPOST_ALLOW_NET", value_delimiter = ',', value_parser = range, value_name = "CIDR")]
    allow_net: Vec<IpNet>,
    /// Ranges that requests may never reach
    #[arg(long, env = "HUSHPOST_DENY_NET", value_delimiter = ',', value_parser = range, value_name = "CIDR")]
    deny_net: Vec<IpNet>,
    /// How much of a response is read, after decompression
    #[arg(long, env = "HUSHPOST_MAX_RESPONSE", default_value = "10MiB", value_parser = size, value_name = "SIZE")]
    max_response: usize,
    /// Days that history is kept
    #[arg(long, env = "HUSHPOST_HISTORY_DAYS", default_value_t = 90, value_parser = clap::value_parser!(u32).range(1..), value_name = "DAYS")]
    history_days: u32,
    /// Executions that are kept per project
    #[arg(long, env = "HUSHPOST_HISTORY_LIMIT", default_value_t = 100_000, value_parser = clap::value_parser!(u32).range(1..), value_name = "COUNT")]
    history_limit: u32,
    /// On an empty database, add a sample workspace; and start the echo API that it calls
    #[arg(long, env = "HUSHPOST_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
}

fn range(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    text.parse().or_else(|_| text.parse::<IpAddr>().map(Into::into)).map_err(|_| "expected a range such as 10.0.0.0/8")
}

fn size(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::parse_size(text).ok().filter(|bytes| (1..=512 << 20).contains(bytes));
    bytes.map(|bytes| bytes as usize).ok_or("expected bytes or a size such as 10MiB, up to 512MiB")
}

impl Serve {
    pub async fn run(self) -> anyhow::Result<()> {
        let listener =
            TcpListener::bind(&self.listen).await.with_context(|| format!("cannot listen on {}", self.listen))?;
        let address = listener.local_addr()?;
        // Behind a proxy, a server on loopback is reached by others all the same.
        let exposed = !address.ip().to_canonical().is_loopback() || self.public_url.is_some();
        let network = Network {
            egress: Egress { allow: self.allow_net, deny: self.deny_net, exposed },
            max_response: self.max_response,
            demo: if self.demo { Some(api::echo::start().await?) } else { None },
        };
        let settings = Settings {
            database: self.storage.location()?,
            network,
            retention: Retention { days: self.history_days, executions: self.history_limit },
            public_url: self.public_url.clone(),
        };
        let stop = on_stop_signal()?;
        let (app, first) = start(settings, &self.storage).await?;
        if self.demo {
            demo::seed(&app).await?;
        }

        let local =
            if address.ip().is_unspecified() { format!("localhost:{}", address.port()) } else { address.to_string() };
        let base = self.public_url.map_or_else(|| format!("http://{local}"), |url| url.origin().ascii_serialization());
        eprintln!("hushpost is listening on http://{address}");
        if let Some(advice) = api::missing_client() {
            eprintln!("{advice}");
        }
        if first || !exposed {
            eprintln!("Sign in within 15 minutes: {base}/sign-in#{}", *sign_in::administrator_link(&app).await?);
        }

        let overdue = async {
            stop.cancelled().await;
            tracing::info!("stopping: finishing what is in flight");
            app.drain().await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            served = api::serve(app.clone(), listener, stop.clone().cancelled_owned()) => served?,
            () = overdue => {}
        }
        app.close().await;
        Ok(())
    }
}

/// Cancelled by SIGTERM or Ctrl+C. A second Ctrl+C ends the process at once.
pub fn on_stop_signal() -> std::io::Result<CancellationToken> {
    #[cfg(unix)]
    let mut terminate = tokio::signal::unix::signal(tokio::signal::unix::SignalKind::terminate())?;
    #[cfg(windows)]
    let mut terminate = tokio::signal::windows::ctrl_close()?;
    let stop = CancellationToken::new();
    let trigger = stop.clone();
    tokio::spawn(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = tokio::signal::ctrl_c() => {}
        }
        trigger.cancel();
        if tokio::signal::ctrl_c().await.is_ok() {
            std::process::exit(130);
        }
    });
    Ok(stop)
}
