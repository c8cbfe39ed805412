//! One connector's link to this replica.

use std::{sync::Arc, time::Duration};

use bytes::Bytes;
use http::{Request, Response, StatusCode};
use http_body_util::Empty;
use hyper::{body::Incoming, client::conn::http2, rt::Executor};
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::{
    engine::{Dialed, Wire, not_connected},
    model::{Caller, Code, Notice, Uuid, connector},
    service::{
        App,
        access::{Person, credential_holds},
        operating::replicas,
    },
};

/// How often the credential and the list of replicas are looked at.
const PAUSE: Duration = Duration::from_secs(1);

pub struct Link {
    pub connector_id: Uuid,
    /// Whose it is, and the credential that it was opened with.
    pub caller: Caller,
    sender: http2::SendRequest<Empty<Bytes>>,
}

/// Holds the link until the connector goes, or its credential ends.
pub async fn serve(app: App, person: Person, connector_id: Uuid, wire: Box<dyn Wire>) {
    let tasks = LinkTasks(CancellationToken::new());
    let _ends_all_tunnels = tasks.0.clone().drop_guard();

    let handshake = http2::Builder::new(tasks)
        .timer(TokioTimer::new())
        .keep_alive_interval(connector::TIME_BETWEEN_PINGS)
        .keep_alive_while_idle(true)
        .initial_stream_window_size(connector::STREAM_WINDOW)
        .initial_connection_window_size(connector::LINK_WINDOW)
        .handshake(TokioIo::new(wire));
    let Ok((sender, connection)) = handshake.await else {
        return;
    };
    let link = Arc::new(Link {
        connector_id,
        caller: Caller::clone(&person),
        sender,
    });

    let actor = person.account.id;
    tracing::info!(%actor, "a connector has come");
    app.connectors.add(link.clone());
    tokio::select! {
        _ = connection => {}
        () = link.until_credential_ends(&app) => {}
        () = link.keep_telling_replicas(&app) => {}
    }
    app.connectors.remove(&link);
    tracing::info!(%actor, "a connector has gone");
}

impl Link {
    pub async fn dial(&self, app: &App, host: &str, port: u16) -> Result<Dialed, Notice> {
        if !credential_holds(app, &self.caller).await.unwrap_or(false) {
            return Err(not_connected());
        }
        let response = self.call(Request::connect(format!("{host}:{port}"))).await;
        let response = response.ok_or_else(not_connected)?;

        let result = response.headers().get(connector::RESULT_HEADER);
        let result = result
            .and_then(|value| value.to_str().ok())
            .map(str::to_owned);
        match response.status() {
            StatusCode::OK => {}
            StatusCode::FORBIDDEN => return Err(not_allowed()),
            _ => return Err(not_reached(&result.unwrap_or_default())),
        }

        let tunnel = hyper::upgrade::on(response)
            .await
            .map_err(|_| not_connected())?;
        Ok(Dialed {
            wire: Box::new(TokioIo::new(tunnel)),
            address: result,
        })
    }

    /// `None` if the link is broken.
    async fn call(&self, request: http::request::Builder) -> Option<Response<Incoming>> {
        let request = request.body(Empty::new()).ok()?;
        self.sender.clone().send_request(request).await.ok()
    }

    /// While the database is away the link stays, and takes no new connection.
    async fn until_credential_ends(&self, app: &App) {
        while credential_holds(app, &self.caller).await.unwrap_or(true) {
            sleep(PAUSE).await;
        }
    }

    /// The first list also tells the connector that the link is in use.
    async fn keep_telling_replicas(&self, app: &App) {
        let mut told = Vec::new();
        loop {
            if let Ok(alive) = replicas::alive(app).await
                && alive != told
            {
                let ids = connector::join_ids(&alive);
                let request = Request::put("http://connector/replicas");
                if self
                    .call(request.header(connector::REPLICAS_HEADER, ids))
                    .await
                    .is_none()
                {
                    return;
                }
                told = alive;
            }
            sleep(PAUSE).await;
        }
    }
}

/// It does not name the target, which may have come from a secret.
fn not_allowed() -> Notice {
    let message = "Your connector does not allow this host and port. Start `hushpost connect` \
                   again, with the --allow that it has just printed.";
    Notice::new(Code::EgressDenied, message)
}

fn not_reached(cause: &str) -> Notice {
    let message = format!("The server could not be reached from your machine: {cause}.");
    Notice::new(Code::Connect, message)
}

/// hyper's own tasks would keep a link open for as long as it carries anything. These end with it.
#[derive(Clone)]
struct LinkTasks(CancellationToken);

impl<F: Future<Output: Send> + Send + 'static> Executor<F> for LinkTasks {
    fn execute(&self, task: F) {
        tokio::spawn(self.0.clone().run_until_cancelled_owned(task));
    }
}
