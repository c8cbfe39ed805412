//! Decides which history has to go.

use std::collections::BTreeMap;

use chrono::Days;

use crate::{
    model::{Result, Uuid, first_id_at, now},
    store::{Db, history_size},
};

/// How much history is kept, and how long the bin keeps a thing.
#[derive(Clone, Copy)]
pub struct Retention {
    pub days: u32,
    /// Per project.
    pub executions: u32,
    /// Of all projects together.
    pub bytes: Option<u64>,
    /// How long a deleted thing can be restored.
    pub bin_days: u32,
}

/// Ids up to which history goes. Replicas that prune at the same time find the same ones, so they
/// do not remove twice as much.
pub(super) struct Cutoffs {
    pub by_age: Uuid,
    pub by_project: BTreeMap<Uuid, Uuid>,
}

impl Cutoffs {
    pub async fn find(db: &impl Db, retention: Retention) -> Result<Self> {
        let by_age = first_id_of_last_days(retention.days);
        let mut cutoffs = Self {
            by_age,
            by_project: BTreeMap::new(),
        };

        for project in history_size::projects(db).await? {
            let by_count = history_size::newest_past_count(db, project, retention.executions);
            let cutoff = by_age.max(by_count.await?.unwrap_or_default());
            cutoffs.by_project.insert(project, cutoff);
        }
        if let Some(limit) = retention.bytes {
            cutoffs.raise_to_fit(db, limit).await?;
        }
        Ok(cutoffs)
    }

    /// The largest histories give way first, so that one project's cannot push out another's.
    async fn raise_to_fit(&mut self, db: &impl Db, limit: u64) -> Result<()> {
        let mut sizes = BTreeMap::new();
        for (project, cutoff) in &self.by_project {
            let kept_bytes = history_size::of_project(db, *project, *cutoff).await?;
            sizes.insert(*project, kept_bytes);
        }

        let share = largest_share(sizes.values().copied().collect(), limit);
        for (project, cutoff) in &mut self.by_project {
            if sizes[project] > share
                && let Some(by_size) = history_size::newest_past_size(db, *project, share).await?
            {
                *cutoff = by_size.max(*cutoff);
            }
        }
        Ok(())
    }
}

/// The most that each may keep, if together they must fit the limit.
fn largest_share(mut sizes: Vec<u64>, limit: u64) -> u64 {
    sizes.sort();

    let mut bytes_left = limit;
    for (index, size) in sizes.iter().enumerate() {
        let equal_share = bytes_left / (sizes.len() - index) as u64;
        if *size > equal_share {
            return equal_share;
        }
        bytes_left -= size;
    }
    limit
}

fn first_id_of_last_days(days: u32) -> Uuid {
    let start = now().checked_sub_days(Days::new(days.into()));
    start.map(first_id_at).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_histories_share_what_the_small_ones_leave() {
        assert_eq!(largest_share(vec![500, 10, 0, 70], 100), 45);
    }

    #[test]
    fn nothing_is_cut_within_the_limit() {
        assert_eq!(largest_share(vec![90, 10], 100), 100);
    }
}
