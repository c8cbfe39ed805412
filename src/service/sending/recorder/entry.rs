//! What is stored after an execution, and how.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    engine::{Archived, Redacted},
    model::{AuditEntry, OutputChange, Result, Run},
    store::{self, Store, outputs::Owner},
};

/// Executions, and all that is stored with them.
pub(in crate::service) struct Entry {
    pub executions: Vec<Redacted<Archived>>,
    pub owner: Owner,
    pub outputs: Vec<OutputChange>,
    pub audit: Vec<AuditEntry>,
    /// The run that they belong to, as it stands after them.
    pub run: Option<Run>,
}

impl Entry {
    pub fn new(owner: Owner) -> Self {
        Self {
            executions: Vec::new(),
            owner,
            outputs: Vec::new(),
            audit: Vec::new(),
            run: None,
        }
    }

    /// The bytes of its executions.
    pub fn size(&self) -> usize {
        self.executions
            .iter()
            .map(|execution| execution.record.len() + execution.bodies.0.len())
            .sum()
    }

    /// Adds a later entry of the same owner. Its change to an output replaces an earlier one.
    pub fn append(&mut self, later: Self) {
        self.executions.extend(later.executions);
        self.audit.extend(later.audit);

        let mut by_key = BTreeMap::new();
        for change in self.outputs.drain(..).chain(later.outputs) {
            by_key.insert(change.key.clone(), change);
        }
        self.outputs.extend(by_key.into_values());
    }

    fn changes_own_data(&self) -> bool {
        !self.outputs.is_empty() || self.run.is_some()
    }
}

/// Stores the entries in one transaction.
pub(super) async fn write(store: &Store, entries: &[&Entry]) -> Result<()> {
    let tx = store.begin_history().await?;

    let changing = entries.iter().filter(|entry| entry.changes_own_data());
    let sorted_workspaces: BTreeSet<_> = changing.map(|entry| entry.owner.workspace).collect();
    for workspace in sorted_workspaces {
        store::workspaces::lock_own_data(&tx, workspace).await?;
    }

    let executions: Vec<_> = entries.iter().flat_map(|entry| &entry.executions).collect();
    store::executions::insert(&tx, &executions).await?;

    for entry in entries {
        store::outputs::apply(&tx, entry.owner, &entry.outputs).await?;
        store::audit::insert(&tx, entry.audit.clone()).await?;
        if let Some(run) = &entry.run {
            store::runs::update(&tx, run).await?;
        }
    }
    tx.commit().await
}
