//! Budgets per minute. Each replica counts for itself.

use std::{hash::Hash, num::NonZero};

use governor::{DefaultKeyedRateLimiter, Quota, clock::Clock};

use crate::model::{Error, Result, Uuid};

const PASSWORD_ATTEMPTS_PER_MINUTE: u32 = 10;
const RECORDED_FAILURES_PER_MINUTE: u32 = 60;

pub struct Credits {
    /// By credential.
    calls: Budget<Uuid>,
    /// By email.
    password_attempts: Budget<String>,
    /// Of all but wrong passwords, for the whole server.
    recorded_failures: Budget<()>,
}

impl Credits {
    /// With 0 credits per minute, calls have no limit.
    pub fn new(per_minute: u32) -> Self {
        Self {
            calls: Budget::new(per_minute),
            password_attempts: Budget::new(PASSWORD_ATTEMPTS_PER_MINUTE),
            recorded_failures: Budget::new(RECORDED_FAILURES_PER_MINUTE),
        }
    }

    pub fn spend(&self, credential: Uuid, cost: u32) -> Result<()> {
        self.calls.spend(&credential, cost)
    }

    /// An attempt counts whether or not the account exists, so that a refusal does not tell.
    pub fn attempt_password(&self, email: &str) -> Result<()> {
        self.password_attempts.spend(&email.to_owned(), 1)
    }

    /// Keeps a flood of invalid links and tokens from occupying the database's writer.
    pub fn may_record_failed_sign_in(&self) -> bool {
        self.recorded_failures.spend(&(), 1).is_ok()
    }
}

enum Budget<K: Hash + Eq + Clone> {
    Unlimited,
    Limited {
        limiter: DefaultKeyedRateLimiter<K>,
        per_minute: NonZero<u32>,
    },
}

impl<K: Hash + Eq + Clone> Budget<K> {
    fn new(per_minute: u32) -> Self {
        let Some(per_minute) = NonZero::new(per_minute) else {
            return Self::Unlimited;
        };
        Self::Limited {
            limiter: DefaultKeyedRateLimiter::keyed(Quota::per_minute(per_minute)),
            per_minute,
        }
    }

    fn spend(&self, key: &K, cost: u32) -> Result<()> {
        let Self::Limited {
            limiter,
            per_minute,
        } = self
        else {
            return Ok(());
        };
        let Some(cost) = NonZero::new(cost) else {
            return Ok(());
        };

        // One call in 256 forgets the keys whose budget is full again, which bounds the memory.
        if rand::random::<u8>() == 0 {
            limiter.retain_recent();
        }

        // A cost above the whole budget could never be paid, so it takes the whole budget.
        let cost = cost.min(*per_minute);
        let decision = limiter.check_key_n(key, cost);
        if let Err(refusal) = decision.expect("the cost fits the budget") {
            let wait = refusal.wait_time_from(limiter.clock().now());
            return Err(Error::RateLimited(wait.as_secs() + 1));
        }
        Ok(())
    }
}
