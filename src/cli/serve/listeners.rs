//! The sockets that the server listens on, and how many connections each takes.

use anyhow::Context;
use tokio::net::TcpListener;

use crate::api::Listener;

/// The limit on open files is raised to this, or as far as the system allows.
const WANTED_OPEN_FILES: u64 = 65_536;
const METRICS_CONNECTIONS: usize = 16;

pub async fn for_calls(address: &str) -> anyhow::Result<Listener> {
    listen(address, most_connections()).await
}

pub async fn for_metrics(address: &str) -> anyhow::Result<Listener> {
    listen(address, METRICS_CONNECTIONS).await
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
