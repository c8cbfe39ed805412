//! Keeps idle connections for the next request to the same place.

use std::{
    collections::HashMap,
    sync::{Arc, Once, Weak},
    time::{Duration, Instant},
};

use parking_lot::Mutex;
use tokio::time::{sleep, timeout};

use super::{Connection, Hop, tls::TlsKey, tls::TlsSettings};

const LONGEST_IDLE: Duration = Duration::from_secs(60);
const TIME_BETWEEN_SWEEPS: Duration = Duration::from_secs(15);
const MOST_IDLE_FOR_ONE_KEY: usize = 256;
/// How long a connection gets to finish its last exchange before it is given up.
const TIME_TO_SETTLE: Duration = Duration::from_secs(1);

/// All that makes one connection differ from another.
#[derive(PartialEq, Eq, Hash)]
pub struct PoolKey {
    origin: url::Origin,
    tls: TlsKey,
    needs_tunnel: bool,
}

impl PoolKey {
    /// `None` through a connector. Such a connection serves one request, so that it is never shared
    /// and the connector shows each use.
    pub fn of(hop: &Hop) -> Option<Self> {
        hop.connector.is_none().then(|| Self {
            origin: hop.url.origin(),
            tls: TlsSettings::of(hop).key(),
            needs_tunnel: hop.needs_tunnel(),
        })
    }
}

struct Idle {
    connection: Connection,
    since: Instant,
}

pub struct Pool {
    /// Oldest first.
    idle: Mutex<HashMap<PoolKey, Vec<Idle>>>,
    start_sweeping: Once,
}

impl Default for Pool {
    fn default() -> Self {
        Self {
            idle: Mutex::default(),
            start_sweeping: Once::new(),
        }
    }
}

impl Pool {
    pub fn take(&self, key: &PoolKey) -> Option<Connection> {
        let mut idle = self.idle.lock();
        let candidates = idle.get_mut(key)?;
        while let Some(Idle { mut connection, .. }) = candidates.pop() {
            if connection.is_ready() {
                return Some(connection);
            }
        }
        None
    }

    /// With no key, the connection is closed after use.
    pub fn lend(self: &Arc<Self>, key: Option<PoolKey>, connection: Connection) -> Borrowed {
        Borrowed {
            pool: self.clone(),
            key,
            connection: Some(connection),
        }
    }

    fn put(self: &Arc<Self>, key: PoolKey, mut connection: Connection) {
        self.start_sweeping.call_once(|| {
            tokio::spawn(keep_sweeping(Arc::downgrade(self)));
        });

        let mut idle = self.idle.lock();
        let of_key = idle.entry(key).or_default();
        if connection.is_ready() && of_key.len() < MOST_IDLE_FOR_ONE_KEY {
            let since = Instant::now();
            of_key.push(Idle { connection, since });
        }
    }

    fn sweep(&self) {
        self.idle.lock().retain(|_, of_key| {
            of_key.retain_mut(|idle| {
                idle.connection.is_ready() && idle.since.elapsed() < LONGEST_IDLE
            });
            !of_key.is_empty()
        });
    }
}

async fn keep_sweeping(pool: Weak<Pool>) {
    loop {
        sleep(TIME_BETWEEN_SWEEPS).await;
        match pool.upgrade() {
            Some(pool) => pool.sweep(),
            None => return,
        }
    }
}

/// A connection whose response is being read. It goes back to the pool when this is dropped.
pub struct Borrowed {
    pool: Arc<Pool>,
    key: Option<PoolKey>,
    connection: Option<Connection>,
}

impl Borrowed {
    pub fn connection(&self) -> &Connection {
        self.connection.as_ref().expect("only a drop takes it")
    }
}

impl Drop for Borrowed {
    fn drop(&mut self) {
        let Some(key) = self.key.take() else {
            return;
        };
        let Some(mut connection) = self.connection.take() else {
            return;
        };
        if connection.is_ready() {
            return self.pool.put(key, connection);
        }

        // hyper skips what is left of a short body, and closes the connection on a long one.
        let pool = self.pool.clone();
        tokio::spawn(async move {
            let _ = timeout(TIME_TO_SETTLE, connection.settle()).await;
            pool.put(key, connection);
        });
    }
}
