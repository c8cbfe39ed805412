//! The memory that large work shares.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::{
    Capacity, Permits, SharedLimit, Work,
    queues::{Waiters, acquire},
};
use crate::model::Uuid;

/// A permit stands for this many bytes, so that a reservation fits the semaphore's 32 bits.
const UNIT: usize = 1 << 10;

/// Work waits for it in the order of arrival. One account has three quarters of it at most.
///
/// If all work that holds some of it waited for more, none would ever finish. So one such work at a
/// time may go past the budget, which is called the overdraft.
pub struct MemoryBudget {
    units: SharedLimit,
    overdraft: Arc<Semaphore>,
    waiters: Waiters,
}

/// Memory that is given back when this is dropped.
#[must_use]
pub enum Reservation {
    Nothing,
    Part { _units: Permits },
    Overdraft(Arc<OwnedSemaphorePermit>),
}

impl Reservation {
    /// Holds it until the current work ends.
    pub fn keep(self) {
        if !matches!(self, Self::Nothing)
            && let Some(work) = Work::current()
        {
            work.keep(self);
        }
    }
}

impl MemoryBudget {
    pub fn new(bytes: usize) -> Arc<Self> {
        let in_all = units_for(bytes);
        let capacity = Capacity {
            in_all,
            for_one_account: three_quarters(in_all),
        };
        Arc::new(Self {
            units: SharedLimit::new(capacity),
            overdraft: Arc::new(Semaphore::new(1)),
            waiters: Waiters::default(),
        })
    }

    pub fn total_bytes(&self) -> usize {
        self.units.capacity.in_all as usize * UNIT
    }

    pub fn reserved_bytes(&self) -> usize {
        self.units.in_use() * UNIT
    }

    /// How many reservations are being waited for.
    pub fn waiting(&self) -> usize {
        self.waiters.count()
    }

    /// For work that holds nothing yet. It takes three quarters of an account's share at most. That
    /// is enough to keep out a second of its size, and it need not wait for the end of every long
    /// run that holds a little.
    pub(super) async fn reserve_first(&self, account: Option<Uuid>, bytes: usize) -> Reservation {
        let _waiting = self.waiters.join();
        let share = self.units.capacity.for_one_account;
        let units = units_for(bytes).min(three_quarters(share));
        Reservation::Part {
            _units: self.units.acquire(account, units).await,
        }
    }

    /// For work that holds some already.
    pub(super) async fn reserve_more(&self, account: Option<Uuid>, bytes: usize) -> Reservation {
        let _waiting = self.waiters.join();
        let units = units_for(bytes);
        let could_fit = units < self.units.capacity.for_one_account;

        tokio::select! {
            biased;
            permits = self.units.acquire(account, units), if could_fit => {
                Reservation::Part { _units: permits }
            }
            permit = acquire(self.overdraft.clone(), 1) => Reservation::Overdraft(Arc::new(permit)),
        }
    }
}

fn three_quarters(units: u32) -> u32 {
    units - units / 4
}

fn units_for(bytes: usize) -> u32 {
    u32::try_from(bytes.div_ceil(UNIT)).unwrap_or(u32::MAX)
}
