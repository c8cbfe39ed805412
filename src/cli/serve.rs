//! `hushpost serve`.

use std::{net::SocketAddr, time::Duration};

use anyhow::Context;
use clap::{builder::BoolishValueParser, value_parser};
use tokio::net::TcpListener;
use tokio_util::sync::CancellationToken;
use url::Url;

use super::{
    data_dir::Storage,
    network::{Exposure, Outgoing},
    remote::parse_web_url,
    signals::Signals,
};
use crate::{
    api,
    model::AssetFolder,
    service::{
        App,
        identity::sign_in,
        operating::{
            demo,
            start::{Settings, Started, start},
        },
        sending::{history::Retention, runs},
    },
};

/// How long a stalled client can hold up a stop once no execution is in flight.
const GRACE: Duration = Duration::from_secs(10);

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

    #[command(flatten)]
    storage: Storage,

    #[command(flatten)]
    outgoing: Outgoing,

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

    /// On an empty database, add a sample workspace; and start the echo API that it calls
    #[arg(long, env = "HUSHPOST_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
}

impl Serve {
    pub async fn run(self, web_client: AssetFolder) -> anyhow::Result<()> {
        let listener = TcpListener::bind(&self.listen)
            .await
            .with_context(|| format!("cannot listen on {}", self.listen))?;
        let address = listener.local_addr()?;
        let exposure = self.exposure(address);

        let settings = self.settings(exposure).await?;
        let signals = Signals::listen(|| tracing::info!("stopping: finishing what is in flight"))?;
        let Started {
            app,
            is_first_start,
        } = start(settings, &self.storage).await?;
        if self.demo {
            demo::seed(&app).await?;
        }

        eprintln!("hushpost is listening on http://{address}");
        if let Some(advice) = api::missing_client(web_client) {
            eprintln!("{advice}");
        }
        if is_first_start || exposure == Exposure::ThisMachine {
            let origin = self.origin(address);
            let code = sign_in::administrator_link(&app).await?;
            eprintln!("Sign in within 15 minutes: {origin}/sign-in#{}", *code);
        }

        serve_until_stopped(app, web_client, listener, signals.stop).await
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

    async fn settings(&self, exposure: Exposure) -> anyhow::Result<Settings> {
        let mut network = self.outgoing.network(exposure)?;
        if self.demo {
            network.demo = Some(api::echo::start().await?);
        }

        Ok(Settings {
            database: self.storage.prepare()?,
            network,
            rate_limit: self.rate_limit,
            retention: Retention {
                days: self.history_days,
                executions: self.history_limit,
            },
            public_url: self.public_url.clone(),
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

async fn serve_until_stopped(
    app: App,
    web_client: AssetFolder,
    listener: TcpListener,
    stop: CancellationToken,
) -> anyhow::Result<()> {
    let stop_listening = CancellationToken::new();
    let shutdown = stop_listening.clone().cancelled_owned();
    let serving = api::serve(app.clone(), web_client, listener, shutdown);
    let overdue = async {
        stop.cancelled().await;
        runs::stop_all(&app).await;
        stop_listening.cancel();
        app.drain().await;
        tokio::time::sleep(GRACE).await;
    };

    tokio::select! {
        served = serving => served?,
        () = overdue => {}
    }
    app.close().await;
    Ok(())
}
