//! Keeps the scopes around a request in memory, still sealed, until their workspace changes.

use std::{num::NonZero, sync::Arc};

use lru::LruCache;
use parking_lot::Mutex;

use super::access::Access;
use crate::{
    model::{Result, Tree, Uuid},
    store::{self, scopes::Part},
};

const PROJECTS: NonZero<usize> = NonZero::new(64).expect("not zero");

/// By project, or by workspace outside one: the workspace's generation, and the tree as of then.
pub(super) struct Cache(Mutex<LruCache<Uuid, (i64, Arc<Tree>)>>);

impl Default for Cache {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(PROJECTS)))
    }
}

impl Access {
    /// The generation was read from the database for this very call, so a change on any replica is seen at once.
    pub(super) async fn tree(&self) -> Result<Arc<Tree>> {
        let (cache, key) = (&self.app.trees.0, self.scope.project_id.unwrap_or(self.scope.workspace_id));
        if let Some((_, tree)) = cache.lock().get(&key).filter(|(generation, _)| *generation == self.generation) {
            return Ok(tree.clone());
        }
        let tree =
            Arc::new(Tree::new(store::scopes::bundle(self.app.store.read(), Part::Surroundings(&self.scope)).await?)?);
        cache.lock().put(key, (self.generation, tree.clone()));
        Ok(tree)
    }
}
