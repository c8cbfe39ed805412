//! The use cases. Each takes a [`access::Granted`], not an id, and owns its transaction.

pub mod access;
pub mod audit;
#[cfg(feature = "bench")]
#[path = "../../benches/core/access.rs"]
pub mod bench;
pub mod connectors;
pub mod editing;
pub mod following;
pub mod identity;
pub mod operating;
pub mod sending;
pub mod transfer;

use std::sync::Arc;

use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::{
    access::GuardedStore,
    connectors::Connectors,
    following::Lookout,
    identity::{Policy, rate_limits::Credits},
    operating::{health::Health, housekeeping::Housekeeper, metrics::Metrics},
    sending::{approvals::Webhook, live::LiveExecutions, recorder, runs, trees},
};
use crate::{
    engine::{Engine, GatewayRoutes, Provider},
    load::{MemoryBudget, Work},
    model::{Error, Frozen, Result, Tree, Uuid, Variable},
};

pub type App = Arc<Services>;

/// All that the use cases share.
pub struct Services {
    store: GuardedStore,
    engine: Engine,
    /// By project, or by workspace outside one.
    trees: trees::Cache<Tree>,
    /// By request.
    variables: trees::Cache<Vec<Variable>>,
    releases: trees::Cache<Frozen>,
    gateways: trees::Cache<GatewayRoutes>,
    bounds: trees::Cache<access::Limited, access::MemberKey>,
    recorder: recorder::Recorder,
    housekeeper: Arc<Housekeeper>,
    lookout: Arc<Lookout>,
    health: Health,
    pub metrics: Arc<Metrics>,
    memory: Arc<MemoryBudget>,
    credits: Credits,
    /// Tells runs and event streams that the server is stopping.
    stopping: CancellationToken,
    runs: runs::LiveRuns,
    live: LiveExecutions,
    connectors: Connectors,
    /// It is new at each start.
    pub replica_id: Uuid,
    /// Work that must finish even if its caller hangs up or the server is told to stop.
    tasks: TaskTracker,
    /// Where people reach the server, if the operator said so.
    pub public_url: Option<url::Url>,
    approval_webhook: Option<Webhook>,
    policy: Policy,
    sign_on_provider: Option<Provider>,
}

impl Services {
    /// For one call.
    pub fn new_work(&self) -> Arc<Work> {
        Work::new(&self.memory)
    }

    /// The work of the call that is being answered, for a task that goes on with it.
    pub fn current_work(&self) -> Arc<Work> {
        Work::current().unwrap_or_else(|| self.new_work())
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
        let task = self.tasks.spawn(self.current_work().run(Box::pin(work)));
        task.await.map_err(|_panic| Error::Internal)
    }
}

/// The revisions that a write expects to replace, from `If-Match`.
#[derive(Clone, Default)]
pub enum Expected {
    #[default]
    Any,
    OneOf(Vec<i64>),
}

impl Expected {
    fn check(&self, revision: i64) -> Result<()> {
        if let Self::OneOf(revisions) = self
            && !revisions.contains(&revision)
        {
            return Err(Error::Stale(revision));
        }
        Ok(())
    }
}
