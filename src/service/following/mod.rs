//! Reading a workspace's change log, and following what happens as it happens.

mod activity;
mod log;
mod lookout;

pub(super) use self::lookout::Lookout;
pub use self::{
    activity::{Activity, ActivityFollower},
    log::{LogFollower, page},
};

/// How many entries a follower reads at once.
const BATCH: u64 = 100;
