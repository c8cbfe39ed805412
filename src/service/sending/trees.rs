//! Keeps the scopes around a request in memory, still sealed, until their workspace changes.

use std::{num::NonZero, sync::Arc};

use lru::LruCache;
use parking_lot::Mutex;

use crate::service::access::{Access, Link};
use crate::{
    model::{Error, Frozen, Result, Tree, Uuid, Variable},
    store::{self, scopes::Part},
};

/// Each entry has the generation of its workspace as of when it was loaded.
pub(in crate::service) struct Cache<T>(Mutex<LruCache<Uuid, (i64, Arc<T>)>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(
            NonZero::new(64).expect("not zero"),
        )))
    }
}

impl<T> Cache<T> {
    /// The generation was read from the database for this very call, so a change on any replica is seen at once.
    async fn get(
        &self,
        key: Uuid,
        generation: i64,
        load: impl Future<Output = Result<T>>,
    ) -> Result<Arc<T>> {
        if let Some((_, kept)) = self
            .0
            .lock()
            .get(&key)
            .filter(|(known, _)| *known == generation)
        {
            return Ok(kept.clone());
        }
        let loaded = Arc::new(load.await?);
        self.0.lock().put(key, (generation, loaded.clone()));
        Ok(loaded)
    }
}

impl<P> Access<P> {
    pub(in crate::service) async fn tree(&self) -> Result<Arc<Tree>> {
        let (db, scope) = (self.app.store.read(), &self.scope);
        let load = async {
            let mut tree = Tree::new(store::scopes::bundle(db, Part::Surroundings(scope)).await?)?;
            tree.stores = store::secret_stores::list(db, scope.workspace_id).await?;
            tree.providers = store::scopes::bundle(db, Part::Providers(scope))
                .await?
                .into_requests();
            tree.providers.retain(|it| {
                it.request
                    .fields
                    .captures
                    .iter()
                    .any(|capture| capture.auto)
            });
            Ok(tree)
        };
        self.app
            .trees
            .get(
                scope.project_id.unwrap_or(scope.workspace_id),
                self.generation,
                load,
            )
            .await
    }

    /// Those of the scope itself. A request's are not in its tree.
    pub(in crate::service) async fn own_variables(&self) -> Result<Arc<Vec<Variable>>> {
        let load = store::variables::in_scope(self.app.store.read(), self.scope.id);
        self.app
            .variables
            .get(self.scope.id, self.generation, load)
            .await
    }

    pub(in crate::service) async fn release(&self, id: Uuid) -> Result<Arc<Frozen>> {
        let db = self.app.store.read();
        let release = store::releases::find(db, id)
            .await?
            .ok_or(Error::NotFound("release"))?;
        if Some(release.project_id) != self.scope.project_id {
            let link = Link {
                field: "releaseId",
                noun: "release",
                wanted: "a release of this project",
            };
            self.check_link(db, release.project_id, link, |_| false)
                .await?;
        }
        let load = async {
            Ok(Frozen {
                release,
                tree: Tree::new(store::releases::frozen(db, id).await?)?,
            })
        };
        self.app.releases.get(id, self.generation, load).await
    }
}
