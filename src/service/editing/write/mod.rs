//! The one path by which a workspace's things are written.
//!
//! In one transaction it stores a thing, keeps the version that this replaces, and adds an entry to
//! the change log. The audit entry, where there is one, goes into the same transaction.

mod suspects;
mod wipe;

use std::collections::HashSet;

use self::wipe::Wipe;
use crate::{
    model::{
        Actor, BinEntry, Bundle, ChangeTarget, Kind, Meta, Result, Scope, Subject, Uuid, ValueSet,
        Variable, Verb, now,
    },
    service::access::{Access, AtLeast, Edit},
    store::{self, Tx},
};

/// Dropping it rolls it back.
pub struct Write {
    pub tx: Tx,
    actor: Actor,
    /// `None` for a write to the bin or of a new workspace, which leave nothing to wipe.
    wipe: Option<Wipe>,
}

impl Write {
    pub async fn begin(access: &Access<Edit>) -> Result<Self> {
        Ok(Self {
            tx: access.begin_edit().await?,
            actor: Actor::from(&access.caller.account),
            wipe: Some(Wipe::new(access.clone())),
        })
    }

    /// For restoring or discarding, which makes no text secret.
    pub async fn begin_in_bin(access: &Access<impl AtLeast<Edit>>) -> Result<Self> {
        Ok(Self {
            tx: access.begin_bin_edit().await?,
            actor: Actor::from(&access.caller.account),
            wipe: None,
        })
    }

    /// Nobody else can reach a workspace before it is committed, so it needs no lock.
    pub fn of_new_workspace(tx: Tx, actor: Actor) -> Self {
        Self {
            tx,
            actor,
            wipe: None,
        }
    }

    /// Stores new scopes with their variables. The log gets an entry for each that is not inside
    /// another of them.
    pub async fn insert(&mut self, bundle: &mut Bundle, verb: Verb) -> Result<()> {
        for scope in &mut bundle.scopes {
            scope.meta.updated_by = Some(self.actor.name.clone());
        }
        for variable in &mut bundle.variables {
            variable.updated_by = Some(self.actor.name.clone());
            // Whoever copies a value has not set it, and may never have seen it.
            if verb != Verb::Duplicate {
                self.note_new_value(variable);
            }
        }
        store::scopes::insert(&self.tx, bundle).await?;

        let ids: HashSet<Uuid> = bundle.scopes.iter().map(|scope| scope.meta.id).collect();
        for scope in &bundle.scopes {
            if !holder_of(scope).is_some_and(|holder| ids.contains(&holder)) {
                self.log(verb, ChangeTarget::of_scope(scope)).await?;
            }
        }
        Ok(())
    }

    /// Stores `new` as the revision after `old`.
    pub async fn update_scope(&mut self, old: &Scope, new: &mut Scope) -> Result<()> {
        new.meta.revision = old.meta.revision + 1;
        new.meta.updated_at = now();
        new.meta.updated_by = Some(self.actor.name.clone());

        store::versions::keep_scope(&self.tx, new.meta.id, new.meta.revision).await?;
        store::scopes::update(&self.tx, old, new).await?;
        if let Some(wipe) = &mut self.wipe {
            wipe.note_changed_scope(&self.tx, old, new).await?;
        }
        self.log(Verb::Update, ChangeTarget::of_scope(new)).await
    }

    pub async fn insert_variable(&mut self, holder: &Meta, variable: &mut Variable) -> Result<()> {
        variable.updated_by = Some(self.actor.name.clone());
        self.note_new_value(variable);

        store::variables::insert(&self.tx, std::slice::from_ref(variable)).await?;
        let target = ChangeTarget::of_variable(variable, holder);
        self.log(Verb::Create, target).await
    }

    /// Stores `new` as the revision after `old`.
    pub async fn update_variable(
        &mut self,
        holder: &Meta,
        old: &Variable,
        new: &mut Variable,
    ) -> Result<()> {
        new.revision = old.revision + 1;
        new.updated_at = now();
        new.updated_by = Some(self.actor.name.clone());
        if new.value != old.value {
            self.note_new_value(new);
        }

        store::versions::keep_variable(&self.tx, new.id, new.revision).await?;
        store::variables::update(&self.tx, old, new).await?;
        if let Some(wipe) = &mut self.wipe {
            wipe.note_changed_variable(&self.tx, old, new).await?;
        }
        let target = ChangeTarget::of_variable(new, holder);
        self.log(Verb::Update, target).await
    }

    fn note_new_value(&mut self, variable: &mut Variable) {
        variable.value_set = Some(ValueSet {
            at: variable.updated_at,
            by: self.actor.name.clone(),
            by_id: self.actor.id,
        });
        if let Some(wipe) = &mut self.wipe {
            wipe.note_new_value(variable);
        }
    }

    /// Takes typed credentials out of an earlier version of a scope.
    pub async fn rewrite_version(&mut self, version: &Scope) -> Result<()> {
        if let Some(wipe) = &mut self.wipe {
            wipe.note_overwritten();
        }
        store::versions::rewrite_scope(&self.tx, version).await
    }

    pub async fn put_scope_in_bin(&mut self, scope: &Scope, entry: &BinEntry) -> Result<()> {
        if scope.meta.kind == Kind::Environment {
            store::scopes::selections::unselect(&self.tx, &scope.meta, &self.actor.name).await?;
        }
        store::bin::put_scope(&self.tx, entry, &scope.meta).await?;
        if let Some(wipe) = &mut self.wipe {
            wipe.note_deleted_scope(&self.tx, scope).await?;
        }
        self.log(Verb::Delete, ChangeTarget::of_scope(scope)).await
    }

    pub async fn put_variable_in_bin(
        &mut self,
        holder: &Meta,
        variable: &Variable,
        entry: &BinEntry,
    ) -> Result<()> {
        store::bin::put_variable(&self.tx, entry).await?;
        if let Some(wipe) = &mut self.wipe {
            wipe.note_deleted_variable(&self.tx, variable).await?;
        }
        let target = ChangeTarget::of_variable(variable, holder);
        self.log(Verb::Delete, target).await
    }

    /// For a scope whose entry was just taken out of the bin.
    pub async fn bring_back_scope(&self, scope: &Scope) -> Result<()> {
        if scope.meta.kind == Kind::Environment {
            store::scopes::selections::select_again(&self.tx, &scope.meta, &self.actor.name)
                .await?;
        }
        self.log(Verb::Restore, ChangeTarget::of_scope(scope)).await
    }

    /// The same for a variable. It is a conflict if another has taken its name.
    pub async fn bring_back_variable(&self, holder: &Meta, variable: &Variable) -> Result<()> {
        store::variables::claim_name(&self.tx, variable).await?;
        let target = ChangeTarget::of_variable(variable, holder);
        self.log(Verb::Restore, target).await
    }

    pub async fn discard(&self, entry: &BinEntry) -> Result<()> {
        store::bin::discard(&self.tx, entry).await?;
        let target = ChangeTarget {
            subject: Subject::Thing(entry.kind),
            id: entry.id,
            name: entry.name.clone(),
            workspace_id: entry.workspace_id,
            project_id: entry.project_id,
            scope_id: Some(entry.scope_id).filter(|holder| *holder != entry.id),
            revision: None,
        };
        self.log(Verb::Purge, target).await
    }

    /// Use cases call this for what has no versions: releases, uploads and executions.
    pub async fn log(&self, verb: Verb, target: ChangeTarget) -> Result<()> {
        store::changes::append(&self.tx, &self.actor, verb, target).await
    }

    /// Returns once the text of any new secret is wiped from the workspace's versions and bin.
    pub async fn commit(self) -> Result<()> {
        match self.wipe {
            Some(wipe) => wipe.commit(self.tx).await,
            None => self.tx.commit().await,
        }
    }
}

/// The scope that another one is directly inside.
fn holder_of(Scope { meta, fields }: &Scope) -> Option<Uuid> {
    let owner = meta.project_id.unwrap_or(meta.workspace_id);
    match meta.kind {
        Kind::Workspace => None,
        Kind::Project | Kind::Library => Some(meta.workspace_id),
        Kind::Environment => Some(owner),
        Kind::Folder | Kind::Request | Kind::Gateway => {
            Some(fields.links().parent.unwrap_or(owner))
        }
    }
}
