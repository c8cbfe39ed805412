//! Keeps the tokens that stores have issued, in memory, so that concurrent calls share one sign-in.

use std::{
    num::NonZero,
    sync::Arc,
    time::{Duration, Instant},
};

use lru::LruCache;
use parking_lot::Mutex;

use super::aws::AwsKeys;
use crate::{
    engine::{secrets::Secret, variables::Unavailable},
    model::SecretStore,
};

const MOST_STORES: NonZero<usize> = NonZero::new(1024).unwrap();

/// A token is given up a tenth of its lifetime before it ends, and at most this long before.
const LONGEST_MARGIN: Duration = Duration::from_secs(60);

/// What a call for a secret carries.
pub enum Token {
    Vault(Secret),
    Aws(AwsKeys),
    Azure(Secret),
}

impl Token {
    pub fn secrets(&self) -> Vec<&Secret> {
        match self {
            Self::Vault(token) | Self::Azure(token) => vec![token],
            Self::Aws(keys) => keys.secrets().into(),
        }
    }
}

pub struct Issued {
    token: Arc<Token>,
    good_until: Option<Instant>,
    uses_left: Option<u32>,
}

impl Issued {
    /// With no `lifetime`, it is used until the store refuses it.
    pub fn new(token: Token, lifetime: Option<Duration>) -> Self {
        let good_until = lifetime.and_then(|lifetime| {
            let margin = (lifetime / 10).min(LONGEST_MARGIN);
            Instant::now().checked_add(lifetime - margin)
        });
        Self {
            token: Arc::new(token),
            good_until,
            uses_left: None,
        }
    }

    pub fn with_uses(self, uses: Option<NonZero<u32>>) -> Self {
        let uses_left = uses.map(NonZero::get);
        Self { uses_left, ..self }
    }

    fn is_good(&self) -> bool {
        let has_time = self.good_until.is_none_or(|end| Instant::now() < end);
        has_time && self.uses_left != Some(0)
    }

    fn use_once(&mut self) -> Arc<Token> {
        self.uses_left = self.uses_left.map(|uses| uses.saturating_sub(1));
        self.token.clone()
    }
}

/// Which token a call can do with.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Any,
    /// The store has just refused this one.
    OtherThan(&'a Arc<Token>),
    New,
}

impl Wanted<'_> {
    fn accepts(self, issued: &Issued) -> bool {
        match self {
            Self::Any => issued.is_good(),
            Self::OtherThan(refused) => issued.is_good() && !Arc::ptr_eq(refused, &issued.token),
            Self::New => false,
        }
    }
}

struct Failure {
    at: Instant,
    cause: Unavailable,
}

#[derive(Default)]
struct SignIns {
    newest: Option<Issued>,
    last_failure: Option<Failure>,
}

/// Whoever holds its lock may sign in.
type Slot = Arc<tokio::sync::Mutex<SignIns>>;

/// By a connection's sealed credential, so that a token never serves the connection that replaces it.
pub struct Tokens(Mutex<LruCache<Vec<u8>, Slot>>);

impl Default for Tokens {
    fn default() -> Self {
        Self(Mutex::new(LruCache::new(MOST_STORES)))
    }
}

impl Tokens {
    /// `sign_in` runs only if no token that is kept will do.
    pub async fn get(
        &self,
        store: &SecretStore,
        wanted: Wanted<'_>,
        sign_in: impl Future<Output = Result<Issued, Unavailable>>,
    ) -> Result<Arc<Token>, Unavailable> {
        let asked_at = Instant::now();
        let slot = self.slot(store);
        let mut sign_ins = slot.lock().await;

        if let Some(issued) = &mut sign_ins.newest
            && wanted.accepts(issued)
        {
            return Ok(issued.use_once());
        }
        // Calls that waited for a sign-in share its failure too, or each would wait for a timeout of
        // its own, one after the other.
        if let Some(failure) = &sign_ins.last_failure
            && failure.at > asked_at
        {
            return Err(failure.cause.clone());
        }

        match sign_in.await {
            Ok(issued) => Ok(sign_ins.newest.insert(issued).use_once()),
            Err(cause) => {
                sign_ins.last_failure = Some(Failure {
                    at: Instant::now(),
                    cause: cause.clone(),
                });
                Err(cause)
            }
        }
    }

    fn slot(&self, store: &SecretStore) -> Slot {
        let key = store.credential.0.clone();
        self.0.lock().get_or_insert(key, Slot::default).clone()
    }
}
