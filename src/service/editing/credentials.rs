//! Keeps the credentials that are typed into a project, folder or request as secrets of that scope.

use std::collections::HashSet;

use super::{mentions, scopes::PendingUpdate, write::Write};
use crate::{
    model::{
        AuditAction, AuditTarget, Fields, MASK, Meta, Request, Result, Role, Scope, StoredValue,
        Thing, Variable, VariableOptions,
        credentials::{self, Lifted, LiftedSecret, Lifter, Places},
        json,
        name::{self, FreeNames},
    },
    service::{
        Expected,
        access::{Access, Edit, Granted},
    },
    store::{self, Tx, versions::VersionsOf},
};

/// Saves a change to a request, and moves every plain credential in it to a secret.
pub async fn secure(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Scope> {
    let update = PendingUpdate::begin(&request, &expected).await?;
    update.commit(patch, Places::CertainAndNamed).await
}

/// What is left to do for a scope whose credentials were replaced by placeholders.
pub(super) struct Lift {
    pub new_secrets: Vec<Variable>,
    places: Places,
    /// As they were before the lift, so that a place gets the same name in an earlier version.
    free_names: FreeNames,
}

impl Lift {
    /// For a scope that existed before. Its versions must include the one that was just replaced.
    pub async fn finish(mut self, write: &mut Write, scope: &Meta) -> Result<()> {
        for secret in &mut self.new_secrets {
            write.insert_variable(scope, secret).await?;
        }

        // An earlier version may hold another credential in the same place, and a secret's earlier
        // values are never kept. One version is in memory at a time.
        for size in store::versions::sizes(&write.tx, VersionsOf::Scope(scope.id)).await? {
            let revisions = size.revision..=size.revision;
            for mut version in store::versions::of_scope(&write.tx, scope, revisions).await? {
                if credentials::has_typed(&mut version.fields, self.places) {
                    let mut free_names = self.free_names.clone();
                    Lifter::new(self.places, &mut free_names).lift(&mut version.fields);
                    write.rewrite_version(&version).await?;
                }
            }
        }
        Ok(())
    }
}

/// Replaces the credentials that are typed at these places of a scope by placeholders.
///
/// `previous` are the fields that the scope had before this save. A credential that is typed over
/// the placeholder of an earlier one becomes that secret's new value, which is stored here. The
/// new secrets are returned, for the caller to store once the scope exists.
pub(super) async fn lift_on_save(
    write: &mut Write,
    access: &Access<Edit>,
    scope: &mut Scope,
    previous: Option<&Fields>,
    places: Places,
) -> Result<Option<Lift>> {
    if let Fields::Request(request) = &mut scope.fields {
        request
            .examples
            .iter_mut()
            .for_each(credentials::mask_example);
    }

    // Most saves have nothing to lift, and need not read anything.
    if !credentials::has_typed(&mut scope.fields, places) {
        return Ok(None);
    }

    let existing = store::variables::in_scope(&write.tx, scope.meta.id).await?;
    let mut replaceable = Vec::new();
    if let Some(previous) = previous {
        let used_before = credentials::lifted_secrets_in(previous, places);
        replaceable = keep_replaceable(&write.tx, access, scope, &existing, used_before).await?;
    }

    let free_names = free_names(&write.tx, scope, places).await?;
    let all_lifted = Lifter::new(places, &mut free_names.clone())
        .replacing(replaceable)
        .lift(&mut scope.fields);

    let mut new_secrets = Vec::new();
    for lifted in all_lifted {
        name::check_value("auth", lifted.value.len())?;
        match existing.iter().find(|secret| secret.name == lifted.name) {
            Some(secret) => replace_secret(write, access, secret, lifted).await?,
            None => new_secrets.push(new_secret(&write.tx, access, scope, lifted).await?),
        }
    }
    Ok(Some(Lift {
        new_secrets,
        places,
        free_names,
    }))
}

/// The names that a new secret of this scope can take without hiding, or being hidden by, another.
async fn free_names(tx: &Tx, scope: &Scope, places: Places) -> Result<FreeNames> {
    let mut names = match places {
        // Names such as `authToken` are unlikely to be captured, so the requests are not read.
        Places::Certain => store::variables::free_names(tx, &scope.meta).await?,
        Places::CertainAndNamed => mentions::unmentioned_names(tx, &scope.meta).await?,
    };
    mentions::reserve_names_in(&scope.fields, &mut names);
    Ok(names)
}

/// Keeps the secrets that this scope stores itself, and that nothing will use after the save.
async fn keep_replaceable(
    tx: &Tx,
    access: &Access<Edit>,
    scope: &Scope,
    existing: &[Variable],
    mut candidates: Vec<LiftedSecret>,
) -> Result<Vec<LiftedSecret>> {
    let stored_secrets: HashSet<&str> = existing
        .iter()
        .filter(|variable| variable.is_secret() && variable.options.reference.is_none())
        .map(|variable| variable.name.as_str())
        .collect();
    candidates.retain(|candidate| stored_secrets.contains(candidate.name.as_str()));
    if candidates.is_empty() {
        return Ok(candidates);
    }

    let mentions = mentions::Mentions::around(tx, access.app.engine.keyring(), scope).await?;
    candidates.retain(|candidate| !mentions.may_use(&candidate.name));
    Ok(candidates)
}

/// Gives a secret a new value. It keeps its id and its binding.
async fn replace_secret(
    write: &mut Write,
    access: &Access<Edit>,
    secret: &Variable,
    lifted: Lifted,
) -> Result<()> {
    // As when the variable itself is edited, the mask stands for the value that it has.
    if *lifted.value == MASK {
        return Ok(());
    }

    let mut new = secret.clone();
    // Whoever types a credential means it to be sent.
    new.options.enabled = true;
    set_value(&mut new, lifted, access);

    write
        .update_variable(&access.scope, secret, &mut new)
        .await?;
    let target = AuditTarget::new(new.id, &new.name);
    access
        .audit(&write.tx, AuditAction::VariableUpdate, target)
        .await
}

async fn new_secret(
    tx: &Tx,
    access: &Access<Edit>,
    scope: &Scope,
    lifted: Lifted,
) -> Result<Variable> {
    let options = VariableOptions {
        description: lifted.description.clone(),
        ..VariableOptions::default()
    };
    let mut secret = Variable::new(scope.meta.id, lifted.name.clone(), options);
    set_value(&mut secret, lifted, access);

    let target = AuditTarget::new(secret.id, &secret.name);
    access
        .audit(tx, AuditAction::VariableCreate, target)
        .await?;
    Ok(secret)
}

fn set_value(secret: &mut Variable, lifted: Lifted, access: &Access<Edit>) {
    let keyring = access.app.engine.keyring();
    secret.value = StoredValue::Secret(keyring.seal(&lifted.value.into(), secret.id));
    secret.options.below_owner = access.role < Role::Owner;
}
