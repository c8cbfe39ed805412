//! Budgets per minute, counted in this replica: calls per credential, and password attempts per account.

use std::{hash::Hash, num::NonZero};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use crate::model::{Error, Result, Uuid};

const ATTEMPTS: u32 = 10;

struct Budget<K: Hash + Eq + Clone>(DefaultKeyedRateLimiter<K>, NonZero<u32>);

impl<K: Hash + Eq + Clone> Budget<K> {
    fn new(per_minute: u32) -> Option<Self> {
        NonZero::new(per_minute).map(|limit| {
            Self(
                DefaultKeyedRateLimiter::keyed(Quota::per_minute(limit)),
                limit,
            )
        })
    }

    fn spend(&self, key: &K, cost: NonZero<u32>) -> Result<()> {
        if rand::random::<u8>() == 0 {
            self.0.retain_recent();
        }
        match self.0.check_key_n(key, cost.min(self.1)) {
            Ok(Err(refusal)) => Err(Error::RateLimited(
                refusal.wait_time_from(self.0.clock().now()).as_secs() + 1,
            )),
            _ => Ok(()),
        }
    }
}

pub(in crate::service) struct Credits {
    calls: Option<Budget<Uuid>>,
    attempts: Option<Budget<String>>,
}

impl Credits {
    pub fn new(per_minute: u32) -> Self {
        Self {
            calls: Budget::new(per_minute),
            attempts: Budget::new(ATTEMPTS),
        }
    }

    pub fn spend(&self, credential: Uuid, cost: u32) -> Result<()> {
        self.calls
            .as_ref()
            .zip(NonZero::new(cost))
            .map_or(Ok(()), |(budget, cost)| budget.spend(&credential, cost))
    }

    /// Counted whether or not the account exists, so that a refusal does not tell.
    pub fn attempt(&self, account: &str) -> Result<()> {
        self.attempts.as_ref().map_or(Ok(()), |budget| {
            budget.spend(&account.to_owned(), NonZero::<u32>::MIN)
        })
    }
}
