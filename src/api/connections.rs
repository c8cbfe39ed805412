//! Accepts connections, and closes those that do nothing. `axum::serve` has no timeouts.

use std::{
    io,
    pin::pin,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::Duration,
};

use axum::Router;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use hyper::{
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use tokio::{
    net::{TcpListener, TcpStream},
    sync::{OwnedSemaphorePermit, Semaphore},
};
use tokio_io_timeout::TimeoutStream;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::load::queues::acquire;

/// The time to send the head of a request. It also ends an idle connection.
const HEAD_TIMEOUT: Duration = Duration::from_secs(25);
/// How long a client may take none of its reply.
const WRITE_TIMEOUT: Duration = Duration::from_secs(45);
const PAUSE_AFTER_FAILED_ACCEPT: Duration = Duration::from_millis(100);
const TIME_BETWEEN_WARNINGS: Duration = Duration::from_secs(60);

/// An address to serve.
pub struct Listener {
    pub socket: TcpListener,
    pub most_connections: usize,
}

/// Serves until `stop`, then finishes the calls in flight.
pub(super) async fn serve(listener: Listener, router: Router, stop: CancellationToken) {
    let acceptor = Acceptor {
        places: Arc::new(Semaphore::new(listener.most_connections)),
        listener,
        crowding_warning: Warning::default(),
    };
    let silence_warning = Arc::new(Warning::default());
    let connections = TaskTracker::new();

    while let Some(accepted) = stop.run_until_cancelled(acceptor.next()).await {
        let serving = accepted.serve(router.clone(), stop.child_token(), silence_warning.clone());
        connections.spawn(serving);
    }

    drop(acceptor);
    connections.close();
    connections.wait().await;
}

struct Acceptor {
    listener: Listener,
    places: Arc<Semaphore>,
    crowding_warning: Warning,
}

impl Acceptor {
    async fn next(&self) -> Accepted {
        if self.places.available_permits() == 0 && self.crowding_warning.is_due() {
            tracing::warn!(
                connections = self.listener.most_connections,
                "too many connections are open, so new ones wait; raise the limit on open files"
            );
        }
        let place = acquire(self.places.clone(), 1).await;

        Accepted {
            stream: self.accept_with_retries().await,
            _place: place,
        }
    }

    async fn accept_with_retries(&self) -> TcpStream {
        loop {
            match self.listener.socket.accept().await {
                Ok((stream, _peer)) => return stream,
                Err(error) if error.kind() == io::ErrorKind::ConnectionAborted => {}
                Err(error) => {
                    if self.crowding_warning.is_due() {
                        tracing::error!(cause = %error, "connections cannot be accepted");
                    }
                    tokio::time::sleep(PAUSE_AFTER_FAILED_ACCEPT).await;
                }
            }
        }
    }
}

struct Accepted {
    stream: TcpStream,
    _place: OwnedSemaphorePermit,
}

impl Accepted {
    async fn serve(self, router: Router, stop: CancellationToken, silence_warning: Arc<Warning>) {
        // Without this a small reply may wait, but it still arrives.
        self.stream.set_nodelay(true).ok();
        let mut stream = TimeoutStream::new(self.stream);
        stream.set_write_timeout(Some(WRITE_TIMEOUT));

        let has_called = AtomicBool::new(false);
        let routes = TowerToHyperService::new(router);
        let service = service_fn(|request| {
            has_called.store(true, Ordering::Relaxed);
            routes.call(request)
        });

        let connection = http1::Builder::new()
            .timer(TokioTimer::new())
            .header_read_timeout(HEAD_TIMEOUT)
            .serve_connection(TokioIo::new(Box::pin(stream)), service)
            .with_upgrades();
        let mut connection = pin!(connection);
        let ended = match stop.run_until_cancelled(connection.as_mut()).await {
            Some(ended) => ended,
            None => {
                connection.as_mut().graceful_shutdown();
                connection.await
            }
        };

        let timed_out = ended.is_err_and(|error| error.is_timeout());
        if timed_out && !has_called.load(Ordering::Relaxed) && silence_warning.is_due() {
            let seconds = HEAD_TIMEOUT.as_secs();
            tracing::warn!(seconds, "closing connections that sent no request in time");
        }
    }
}

/// For something that can happen a thousand times in a row.
struct Warning(DefaultDirectRateLimiter);

impl Default for Warning {
    fn default() -> Self {
        let quota = Quota::with_period(TIME_BETWEEN_WARNINGS).expect("the period is not zero");
        Self(RateLimiter::direct(quota))
    }
}

impl Warning {
    fn is_due(&self) -> bool {
        self.0.check().is_ok()
    }
}
