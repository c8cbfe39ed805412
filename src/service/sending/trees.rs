//! Keeps the scopes around a request in memory, still sealed, until their workspace changes.

use std::{num::NonZero, sync::Arc};

use lru::LruCache;
use parking_lot::Mutex;

use crate::{
    load,
    model::{Error, Frozen, Meta, Result, Tree, Uuid, Variable},
    service::access::{Access, Link},
    store::{self, Db, scopes::Part},
};
use std::hash::Hash;

const MOST_ENTRIES: NonZero<usize> = NonZero::new(64).unwrap();
/// Scopes that are read are in memory as rows, as parsed fields, and in what is made of those.
const COPIES_WHEN_READ: usize = 6;

pub(in crate::service) struct Cache<T, Key = Uuid>(Mutex<LruCache<Key, Cached<T>>>);

struct Cached<T> {
    /// That of its workspace, when it was loaded.
    generation: i64,
    value: Arc<T>,
}

impl<T, Key: Hash + Eq> Default for Cache<T, Key> {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MOST_ENTRIES)))
    }
}

impl<T, Key: Hash + Eq> Cache<T, Key> {
    /// The generation comes with each call's access check, so a change on any replica is seen at once.
    pub async fn get(
        &self,
        key: Key,
        generation: i64,
        load: impl Future<Output = Result<T>>,
    ) -> Result<Arc<T>> {
        if let Some(cached) = self.0.lock().get(&key)
            && cached.generation == generation
        {
            return Ok(cached.value.clone());
        }
        let value = Arc::new(load.await?);
        let cached = Cached {
            generation,
            value: value.clone(),
        };
        self.0.lock().put(key, cached);
        Ok(value)
    }
}

impl<P> Access<P> {
    pub(in crate::service) async fn tree(&self) -> Result<Arc<Tree>> {
        let key = self.scope.project_id.unwrap_or(self.scope.workspace_id);
        let load = load_tree(self.app.store.read(), &self.scope);
        self.app.trees.get(key, self.generation, load).await
    }

    /// For reading scopes that can be many, such as all of a project's requests.
    pub(in crate::service) async fn reserve_memory_for(&self, part: Part<'_>) -> Result<()> {
        let size = store::scopes::size(self.app.store.read(), part).await?;
        load::reserve(size * COPIES_WHEN_READ).await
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
            // This refuses it, and chooses between 404 and 400 by whether the caller can see it.
            let link = Link {
                field: "releaseId",
                noun: "release",
                wanted: "a release of this project",
            };
            self.check_link(db, release.project_id, link, |_| false)
                .await?;
        }
        let load = async {
            let tree = Tree::new(store::releases::frozen(db, id).await?)?;
            Ok(Frozen { release, tree })
        };
        self.app.releases.get(id, self.generation, load).await
    }
}

async fn load_tree(db: &impl Db, scope: &Meta) -> Result<Tree> {
    let mut tree = Tree::new(store::scopes::bundle(db, Part::Surroundings(scope)).await?)?;
    tree.stores = store::secret_stores::list(db, scope.workspace_id).await?;

    tree.logins = store::scopes::bundle(db, Part::Logins(scope))
        .await?
        .into_requests();
    tree.logins.retain(|saved| {
        saved
            .request
            .fields
            .captures
            .iter()
            .any(|capture| capture.auto)
    });
    Ok(tree)
}
