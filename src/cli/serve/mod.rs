//! `hushpost serve`: starts the server, and stops it on a signal.

mod listeners;
mod options;
mod people;

use std::time::Duration;

use tokio_util::sync::CancellationToken;

pub use self::options::ServeOptions;
use super::{
    logging::{self, LogFormat},
    network::Exposure,
    output::tell,
    signals::Signals,
};
use crate::{
    api::{self, Listener},
    model::AssetFolder,
    service::{
        App,
        identity::sign_in,
        operating::{
            demo, replicas,
            start::{Started, start},
        },
        sending::runs,
    },
};

/// How long a stalled client can hold up a stop once no execution is in flight.
const GRACE: Duration = Duration::from_secs(10);

pub async fn run(options: ServeOptions, web_client: AssetFolder) -> anyhow::Result<()> {
    let log_format = options.log_format;
    let _log = logging::start_for_server(log_format);
    options.log_warnings();

    let listener = listeners::for_calls(&options.listen).await?;
    let metrics_listener = match &options.metrics_listen {
        Some(address) => Some(listeners::for_metrics(address).await?),
        None => None,
    };
    let address = listener.socket.local_addr()?;

    let settings = options.settings(address).await?;
    let signals = Signals::listen(|| ())?;
    let Started {
        app,
        is_first_start,
    } = start(settings, &options.storage).await?;
    replicas::join(&app).await?;
    if options.demo {
        demo::seed(&app).await?;
    }

    if let Some(listener) = metrics_listener {
        serve_metrics(&app, listener, log_format)?;
    }
    log_format.announce(&format!("hushpost is listening on http://{address}"));
    if let Some(advice) = api::missing_client(web_client) {
        log_format.announce(advice);
    }
    if is_first_start || options.exposure(address) == Exposure::ThisMachine {
        offer_sign_in(&app, &options.origin(address), log_format).await?;
    }

    serve_until_stopped(app, web_client, listener, signals.stop).await;
    Ok(())
}

/// It goes on until the process ends, so that a stop can be watched too.
fn serve_metrics(app: &App, listener: Listener, log_format: LogFormat) -> anyhow::Result<()> {
    let address = listener.socket.local_addr()?;
    log_format.announce(&format!("Metrics are at http://{address}/metrics"));

    let never = CancellationToken::new();
    tokio::spawn(api::serve_metrics(app.clone(), listener, never));
    Ok(())
}

async fn offer_sign_in(app: &App, origin: &str, log_format: LogFormat) -> anyhow::Result<()> {
    // The link is a credential, and a JSON log goes to a collector that many can read.
    if log_format == LogFormat::Json {
        log_format.announce("To sign in as the administrator, run `hushpost sign-in-link`.");
        return Ok(());
    }

    let code = sign_in::administrator_link(app).await?;
    tell(&format!(
        "Sign in within 15 minutes: {origin}/sign-in#{}",
        *code
    ));
    Ok(())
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
