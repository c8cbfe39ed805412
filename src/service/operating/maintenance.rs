//! What an operator does on the server's own machine, with or without the server running.

use zeroize::Zeroizing;

use super::start::Location;
use crate::{
    engine::MasterKey,
    model::{Account, Actor, AuditAction, AuditEntry, AuditTarget, Error, Result, require},
    service::{
        audit,
        identity::{sign_in, users},
    },
    store::{self, Store, Tx},
};

pub async fn backup(location: &Location, file: &str) -> Result<()> {
    require!(
        matches!(location, Location::Sqlite(_)),
        "This copies SQLite. For PostgreSQL, use pg_dump."
    );

    let store = open_existing(location).await?;
    store.copy_to(file).await?;

    // A backup is how data is rescued from a full or read-only disk, so it stands without an entry.
    if let Err(error) = record_backup(&store, file).await {
        tracing::warn!(cause = error.cause(), "the backup is not in the audit log");
    }
    store.close().await;
    Ok(())
}

/// A backup comes before an upgrade, so it must leave an older database's schema as it is.
async fn record_backup(store: &Store, file: &str) -> Result<()> {
    let entry = operator_entry(AuditAction::DatabaseBackup, AuditTarget::named(file));
    let is_up_to_date = store.is_up_to_date().await;

    let tx = store.begin().await?;
    if is_up_to_date {
        store::audit::insert(&tx, vec![entry]).await?;
    } else {
        store::audit::insert_without_details(&tx, entry).await?;
    }
    tx.commit().await
}

/// Wraps the data key under the `new` master key.
///
/// `save_new_key` is called once the old key has proved right, and before the database needs the
/// new one.
pub async fn rotate_key(
    location: &Location,
    old: &MasterKey,
    new: &MasterKey,
    save_new_key: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let store = open_existing(location).await?;

    let tx = store.migrate().await?;
    let Some(mut data_key) = store::keys::current(&tx).await? else {
        return Err(Error::NotFound("data key"));
    };
    data_key.wrapped = old.rewrap(&data_key.wrapped, new)?;
    store::keys::put(&tx, &data_key).await?;

    let entry = operator_entry(AuditAction::KeyRotate, AuditTarget::named("The master key"));
    store::audit::insert(&tx, vec![entry]).await?;

    save_new_key()?;
    tx.commit().await?;

    // What is left of the old row would still open under the old key. The rotation stands even if
    // wiping it fails.
    let _ = store.wipe_old_values().await;
    store.close().await;
    Ok(())
}

/// The code of a one-time link for the user with this email, or else for the administrator.
pub async fn sign_in_link(location: &Location, email: Option<&str>) -> Result<Zeroizing<String>> {
    let store = open_existing(location).await?;

    let tx = store.migrate().await?;
    let Some(account) = find_account(&tx, email).await? else {
        return Err(Error::NotFound("user"));
    };
    let code = sign_in::issue_link(&tx, &account).await?;

    let target = AuditTarget::new(account.id, &account.name);
    let entry = operator_entry(AuditAction::UserInvite, target);
    audit::record_for_account(&tx, account.id, entry).await?;
    tx.commit().await?;

    store.close().await;
    Ok(code)
}

async fn find_account(tx: &Tx, email: Option<&str>) -> Result<Option<Account>> {
    let Some(email) = email else {
        return store::accounts::administrator(tx).await;
    };
    let found = store::accounts::find_by_email(tx, &users::normalize_email(email)?).await?;
    Ok(found.map(|stored| stored.account))
}

fn operator_entry(action: AuditAction, target: AuditTarget) -> AuditEntry {
    AuditEntry::new(Actor::operator(), None, action, target)
}

/// Opening a SQLite file that is not there would create it.
pub(super) async fn open_existing(location: &Location) -> Result<Store> {
    if let Location::Sqlite(path) = location {
        require!(path.exists(), "There is no database at {}.", path.display());
    }
    Store::open(location).await
}
