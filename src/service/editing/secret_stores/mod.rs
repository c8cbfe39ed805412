//! A workspace's connections to secret stores. Their credentials go in and never come out.
//!
//! A loan is a connection that signs in with the server's own identity. Only the administrator sets
//! one, and it is never copied.

mod fields;

use std::sync::Arc;

use futures_util::future::BoxFuture;

pub use self::fields::SecretStoreFields;
use crate::{
    engine::{Keyring, LoanCheck},
    model::{
        AuditAction, AuditTarget, Caller, Error, List, Result, SecretStore, StoreKind, StoreTest,
        Thing, Tree, Uuid, Workspace, new_id, now,
    },
    service::{
        App,
        access::{Access, Administrator, Granted, Guarded, Own, Reach, within},
    },
    store::{self, Tx},
};

impl Guarded for SecretStore {
    const NOUN: &str = "secret store";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let found = store::secret_stores::find(app.store.read(), id).await?;
        let held = found.map(|connection| (connection.workspace_id, connection));
        within(app, caller, held, |_, _| true).await
    }
}

pub async fn create(
    workspace: Granted<Thing<Workspace>, Own>,
    fields: SecretStoreFields,
) -> Result<SecretStore> {
    let connection = new_connection(&workspace, new_id(), fields)?;

    let tx = workspace.begin_edit().await?;
    insert(&tx, &workspace, &connection).await?;
    tx.commit().await?;
    Ok(connection)
}

pub async fn replace(
    granted: Granted<SecretStore, Own>,
    fields: SecretStoreFields,
) -> Result<SecretStore> {
    let connection = new_connection(&granted, granted.thing.id, fields)?;

    let tx = granted.begin_edit().await?;
    let old = read_again(&tx, &granted.thing).await?;
    if old.is_loan() {
        require_administrator(&granted, "Changing a loan")?;
        remove(&tx, &granted, &old).await?;
    } else {
        store::secret_stores::delete(&tx, old.id).await?;
    }
    insert(&tx, &granted, &connection).await?;
    tx.commit().await?;
    Ok(connection)
}

pub async fn list(workspace: Granted<Thing<Workspace>, Own>) -> Result<List<SecretStore>> {
    let items = store::secret_stores::list(workspace.app.store.read(), workspace.scope.id).await?;
    Ok(List { items })
}

pub async fn list_loans(app: &App, _: &Administrator) -> Result<List<SecretStore>> {
    let items = store::secret_stores::loans(app.store.read()).await?;
    Ok(List { items })
}

pub async fn test(granted: Granted<SecretStore, Own>) -> StoreTest {
    granted.app.engine.test_store(&granted.thing).await
}

/// An owner may give a loan back.
pub async fn delete(granted: Granted<SecretStore, Own>) -> Result<()> {
    let tx = granted.begin_edit().await?;
    let connection = read_again(&tx, &granted.thing).await?;
    remove(&tx, &granted, &connection).await?;
    tx.commit().await
}

fn new_connection(
    access: &Access<Own>,
    id: Uuid,
    fields: SecretStoreFields,
) -> Result<SecretStore> {
    let kind = fields.kind();
    let auth = fields.auth();
    if auth.is_loan() {
        require_administrator(access, "Lending the server's own identity")?;
    }

    let checked = fields.check()?;
    Ok(SecretStore {
        id,
        workspace_id: access.scope.workspace_id,
        kind,
        auth,
        settings: checked.settings,
        credential: access.app.engine.keyring().seal(&checked.credential, id),
        created_at: now(),
    })
}

/// `what` is the subject of the refusal's sentence.
fn require_administrator(access: &Access<Own>, what: &str) -> Result<()> {
    match Administrator::try_from(access.caller.clone()) {
        Ok(_) => Ok(()),
        Err(_) => Err(Error::Forbidden(format!("{what} takes the administrator."))),
    }
}

async fn read_again(tx: &Tx, connection: &SecretStore) -> Result<SecretStore> {
    let found = store::secret_stores::find(tx, connection.id).await?;
    found.ok_or(Error::NotFound(SecretStore::NOUN))
}

async fn insert(tx: &Tx, access: &Access<Own>, connection: &SecretStore) -> Result<()> {
    let inserted = store::secret_stores::insert(tx, connection).await;
    inserted.map_err(|error| {
        let message = "This workspace already has a store of that `kind`. Replace or delete it.";
        error.explain_conflict(message)
    })?;

    let action = if connection.is_loan() {
        AuditAction::SecretStoreLend
    } else {
        AuditAction::SecretStoreSet
    };
    access.audit(tx, action, audit_target(connection)).await
}

async fn remove(tx: &Tx, access: &Access<Own>, connection: &SecretStore) -> Result<()> {
    store::secret_stores::delete(tx, connection.id).await?;

    let action = if connection.is_loan() {
        AuditAction::SecretStoreEndLoan
    } else {
        AuditAction::SecretStoreDelete
    };
    access.audit(tx, action, audit_target(connection)).await
}

/// Says where the connection leads, and gives all the terms of a loan.
fn audit_target(connection: &SecretStore) -> AuditTarget {
    let settings = &connection.settings;
    let kind = match connection.kind {
        StoreKind::Vault => "Vault",
        StoreKind::AwsSm => "AwsSm",
        StoreKind::AzureKv => "AzureKv",
    };
    let terms = [
        ("at", settings.url.as_deref().map(without_query)),
        ("at", settings.endpoint.as_deref().map(without_query)),
        ("in", settings.namespace.as_deref()),
        ("in", settings.tenant_id.as_deref()),
        ("through", settings.mount.as_deref()),
        ("through", settings.authority.as_deref().map(without_query)),
        ("as", settings.role.as_deref()),
    ];

    let mut phrases = Vec::new();
    for (word, term) in terms {
        if let Some(term) = term {
            phrases.push(format!("{word} {term}"));
        }
    }

    let name = settings.prefix.as_deref().unwrap_or(kind);
    let target = AuditTarget::new(connection.id, name);
    if phrases.is_empty() {
        return target;
    }
    target.with_detail(phrases.join(" "))
}

/// A query or a fragment could hold a credential, and an audit entry can never be removed.
fn without_query(url: &str) -> &str {
    match url.split_once(['?', '#']) {
        Some((address, _rest)) => address,
        None => url,
    }
}

/// Gives the copy of a workspace the connections that its external secrets need, apart from loans.
pub(super) async fn copy(
    tx: &Tx,
    keyring: &Keyring,
    from_workspace: Uuid,
    to_workspace: Uuid,
) -> Result<()> {
    for mut connection in store::secret_stores::list(tx, from_workspace).await? {
        if connection.is_loan() {
            continue;
        }
        let old_id = connection.id;
        connection.id = new_id();
        connection.workspace_id = to_workspace;
        connection.credential = keyring.reseal(&connection.credential, old_id, connection.id)?;
        store::secret_stores::insert(tx, &connection).await?;
    }
    Ok(())
}

/// For a workspace that goes to the bin, from where an owner could bring it back.
pub(super) async fn end_loans(tx: &Tx, access: &Access<Own>) -> Result<()> {
    for connection in store::secret_stores::list(tx, access.scope.workspace_id).await? {
        if connection.is_loan() {
            remove(tx, access, &connection).await?;
        }
    }
    Ok(())
}

/// `None` unless the workspace has a loan.
pub fn loan_check(app: &App, tree: &Tree) -> Option<Arc<dyn LoanCheck>> {
    if !tree.stores.iter().any(SecretStore::is_loan) {
        return None;
    }
    Some(Arc::new(StoredLoans(app.clone())))
}

/// Asks the database each time, since any replica may have ended a loan.
struct StoredLoans(App);

impl LoanCheck for StoredLoans {
    fn stands<'a>(&'a self, loan: &'a SecretStore) -> BoxFuture<'a, Result<bool>> {
        Box::pin(async {
            let found = store::secret_stores::find(self.0.store.read(), loan.id).await;
            let stored = found.inspect_err(|error| {
                tracing::error!(cause = error.cause(), "a loan could not be checked");
            })?;
            Ok(stored.is_some_and(|stored| stored.credential == loan.credential))
        })
    }
}
