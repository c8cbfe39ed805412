//! The value that each external secret had when this server last fetched it, sealed and in memory.
//!
//! It is never sent. It lets the secret be masked in a response to a request that does not use it.

use std::{num::NonZero, sync::Arc};

use lru::LruCache;
use parking_lot::Mutex;

use crate::{
    engine::secrets::{Keyring, Secret},
    model::{Sealed, Uuid},
};

const MOST_VALUES: NonZero<usize> = NonZero::new(4096).unwrap();
const LARGEST_VALUE: usize = 16 << 10;

/// Clones share their values.
#[derive(Clone)]
pub struct LastFetched {
    keyring: Arc<Keyring>,
    values: Arc<Mutex<LruCache<Key, Sealed>>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    workspace_id: Uuid,
    reference: String,
}

impl Key {
    fn new(workspace_id: Uuid, reference: &str) -> Self {
        Self {
            workspace_id,
            reference: reference.to_owned(),
        }
    }
}

impl LastFetched {
    pub fn new(keyring: Arc<Keyring>) -> Self {
        Self {
            keyring,
            values: Arc::new(Mutex::new(LruCache::new(MOST_VALUES))),
        }
    }

    pub fn remember(&self, workspace_id: Uuid, reference: &str, value: &Secret) {
        if value.size() <= LARGEST_VALUE {
            let sealed = self.keyring.seal(value, workspace_id);
            let key = Key::new(workspace_id, reference);
            self.values.lock().put(key, sealed);
        }
    }

    pub fn get(&self, workspace_id: Uuid, reference: &str) -> Option<Secret> {
        let key = Key::new(workspace_id, reference);
        let sealed = self.values.lock().get(&key)?.clone();
        self.keyring.open(&sealed, workspace_id).ok()
    }
}
