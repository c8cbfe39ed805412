//! Keeps the credentials that are typed into a project, folder or request as secrets of that scope.

use std::collections::HashSet;

use super::{mentions, scopes::PendingUpdate};
use crate::{
    model::{
        AuditAction, AuditTarget, Fields, MASK, Request, Result, Role, Scope, StoredValue, Thing,
        Variable, VariableOptions,
        credentials::{self, Lifted, LiftedSecret, Lifter, Places},
        json,
        name::{self, FreeNames},
        now,
    },
    service::{
        Expected,
        access::{Access, Edit, Granted},
    },
    store::{self, Tx},
};

/// Saves a change to a request, and moves every plain credential in it to a secret.
pub async fn secure(
    request: Granted<Thing<Request>, Edit>,
    expected: Expected,
    patch: json::Object,
) -> Result<Scope> {
    let access = request.into_access();
    let places = Places::CertainAndNamed;

    let mut update = PendingUpdate::begin(&access, &expected, patch).await?;
    let was_stored_in_plain = credentials::has_typed(&mut update.old.fields, places);
    let secrets = update.lift_credentials(&access, places).await?;
    let saved = update.commit(&access, &secrets).await?;

    if was_stored_in_plain {
        access.app.store.wipe_old_values().await?;
    }
    Ok(saved)
}

/// Replaces the credentials that are typed at these places of a scope by placeholders.
///
/// `previous` are the fields that the scope had before this save. A credential that is typed over
/// the placeholder of an earlier one becomes that secret's new value, which is stored here. The
/// new secrets are returned, for the caller to store once the scope exists.
pub(super) async fn lift_on_save(
    tx: &Tx,
    access: &Access<Edit>,
    scope: &mut Scope,
    previous: Option<&Fields>,
    places: Places,
) -> Result<Vec<Variable>> {
    // Most saves have nothing to lift, and need not read anything.
    if !credentials::has_typed(&mut scope.fields, places) {
        return Ok(Vec::new());
    }

    let existing = store::variables::in_scope(tx, scope.meta.id).await?;
    let mut replaceable = Vec::new();
    if let Some(previous) = previous {
        let used_before = credentials::lifted_secrets_in(previous, places);
        replaceable = keep_replaceable(tx, access, scope, &existing, used_before).await?;
    }

    let mut free_names = free_names(tx, scope, places).await?;
    let lifter = Lifter::new(places, &mut free_names).replacing(replaceable);

    let mut created = Vec::new();
    for lifted in lifter.lift(&mut scope.fields) {
        name::check_value("auth", lifted.value.len())?;
        match existing.iter().find(|secret| secret.name == lifted.name) {
            Some(secret) => replace_secret(tx, access, secret, lifted).await?,
            None => created.push(new_secret(tx, access, scope, lifted).await?),
        }
    }
    Ok(created)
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
    tx: &Tx,
    access: &Access<Edit>,
    secret: &Variable,
    lifted: Lifted,
) -> Result<()> {
    // As when the variable itself is edited, the mask stands for the value that it has.
    if *lifted.value == MASK {
        return Ok(());
    }

    let mut secret = secret.clone();
    secret.revision += 1;
    secret.updated_at = now();
    // Whoever types a credential means it to be sent.
    secret.options.enabled = true;
    set_value(&mut secret, lifted, access);

    store::variables::update(tx, &secret).await?;
    let target = AuditTarget::new(secret.id, &secret.name);
    access.audit(tx, AuditAction::VariableUpdate, target).await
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
