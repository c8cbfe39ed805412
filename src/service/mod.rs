//! The use cases. Each takes a [`access::Granted`], not an id, and owns its transaction.

pub mod access;
pub mod audit;
#[cfg(feature = "bench")]
#[path = "../../benches/core/access.rs"]
pub mod bench;
pub mod editing;
pub mod identity;
pub mod operating;
pub mod sending;
pub mod transfer;

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{
    access::GuardedStore,
    identity::credits,
    sending::{recorder, runs, trees},
};
use crate::{
    engine::Engine,
    model::{Error, Frozen, Result, Tree, Variable},
};

pub type App = Arc<Services>;

pub struct Services {
    store: GuardedStore,
    engine: Engine,
    /// By project, or by workspace outside one.
    trees: trees::Cache<Tree>,
    /// By request.
    variables: trees::Cache<Vec<Variable>>,
    releases: trees::Cache<Frozen>,
    recorder: recorder::Recorder,
    credits: credits::Credits,
    /// Tells runs that the server is stopping.
    stopping: CancellationToken,
    runs: runs::LiveRuns,
    /// Work that must finish even if its caller hangs up or the server is told to stop.
    tasks: TaskTracker,
    /// Where people reach the server, if the operator said so.
    pub public_url: Option<url::Url>,
}

impl Services {
    pub async fn health(&self) -> Result<()> {
        self.store.ping().await
    }

    /// Waits for the work in flight.
    pub async fn drain(&self) {
        self.stopping.cancel();
        self.tasks.close();
        self.tasks.wait().await;
    }

    pub async fn close(&self) {
        self.drain().await;
        self.store.close().await;
    }

    /// Runs work to its end, even if the future that this returns is dropped.
    async fn detach<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> Result<T> {
        // Boxed, or its many kilobytes would be copied at each step of spawning it.
        self.tasks.spawn(Box::pin(work)).await.map_err(|_| {
            Error::Unavailable("The server failed at this. Its log says where.".into())
        })
    }
}

/// The revision that a write expects to replace, from `If-Match`.
#[derive(Clone, Default)]
pub struct Expected(pub Option<Vec<i64>>);

impl Expected {
    fn check(&self, revision: i64) -> Result<()> {
        if self
            .0
            .as_ref()
            .is_none_or(|wanted| wanted.contains(&revision))
        {
            Ok(())
        } else {
            Err(Error::Stale(revision))
        }
    }
}
