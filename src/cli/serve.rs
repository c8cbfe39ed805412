//! `hushpost serve`.

use std::time::Duration;

use anyhow::Context;
use clap::builder::BoolishValueParser;
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::data_dir::Storage;
use crate::{
    api,
    engine::Network,
    service::{
        identity::sign_in,
        operating::demo,
        operating::start::{Settings, start},
        sending::history::Retention,
    },
};

/// How long a stalled client can hold up a stop once no execution is in flight.
const GRACE: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Serve {
    /// The address to listen on
    #[arg(
        long,
        env = "HUSHPOST_LISTEN",
        default_value = "127.0.0.1:7700",
        value_name = "ADDRESS"
    )]
    listen: String,
    /// The URL that people use, when the server is behind a proxy
    #[arg(long, env = "HUSHPOST_PUBLIC_URL", value_parser = super::remote::web_url, value_name = "URL")]
    public_url: Option<Url>,
    #[command(flatten)]
    storage: Storage,
    #[command(flatten)]
    outgoing: super::network::Outgoing,
    /// Credits per token and minute. 0 for no limit
    #[arg(
        long,
        env = "HUSHPOST_RATE_LIMIT",
        default_value_t = 60_000,
        value_name = "CREDITS"
    )]
    rate_limit: u32,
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

impl Serve {
    pub async fn run(self, web_client: crate::model::AssetFolder) -> anyhow::Result<()> {
        let listener = TcpListener::bind(&self.listen)
            .await
            .with_context(|| format!("cannot listen on {}", self.listen))?;
        let address = listener.local_addr()?;
        // Behind a proxy, a server on loopback is reached by others all the same.
        let exposed = !address.ip().to_canonical().is_loopback() || self.public_url.is_some();
        let demo = if self.demo {
            Some(api::echo::start().await?)
        } else {
            None
        };
        let network = Network {
            demo,
            ..self.outgoing.network(exposed)?
        };
        let settings = Settings {
            database: self.storage.prepare()?,
            network,
            rate_limit: self.rate_limit,
            retention: Retention {
                days: self.history_days,
                executions: self.history_limit,
            },
            public_url: self.public_url.clone(),
        };
        let stop = on_stop_signal()?;
        let (app, first) = start(settings, &self.storage).await?;
        if self.demo {
            demo::seed(&app).await?;
        }

        let local = if address.ip().is_unspecified() {
            format!("localhost:{}", address.port())
        } else {
            address.to_string()
        };
        let base = self.public_url.map_or_else(
            || format!("http://{local}"),
            |url| url.origin().ascii_serialization(),
        );
        eprintln!("hushpost is listening on http://{address}");
        if let Some(advice) = api::missing_client(web_client) {
            eprintln!("{advice}");
        }
        if first || !exposed {
            eprintln!(
                "Sign in within 15 minutes: {base}/sign-in#{}",
                *sign_in::administrator_link(&app).await?
            );
        }

        let overdue = async {
            stop.cancelled().await;
            tracing::info!("stopping: finishing what is in flight");
            app.drain().await;
            tokio::time::sleep(GRACE).await;
        };
        tokio::select! {
            served = api::serve(app.clone(), web_client, listener, stop.clone().cancelled_owned()) => served?,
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
