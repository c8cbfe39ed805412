//! What an operator does on the server's own machine, with or without the server running.

use zeroize::Zeroizing;

use crate::service::{identity::sign_in, operating::start::Location};
use crate::{
    engine::MasterKey,
    model::{Error, Result, require},
    store::{self, Store},
};

async fn open(location: &Location) -> Result<Store> {
    if let Location::Sqlite(path) = location {
        require!(path.exists(), "There is no database at {}.", path.display());
    }
    Store::open(location).await
}

pub async fn backup(location: &Location, file: &str) -> Result<()> {
    require!(
        matches!(location, Location::Sqlite(_)),
        "This copies SQLite. For PostgreSQL, use pg_dump."
    );
    let store = open(location).await?;
    store.copy_to(file).await?;
    store.close().await;
    Ok(())
}

/// Wraps the data key under `new`. `keep` saves the new key, once the old one has proved right and before it is needed.
pub async fn rotate_key(
    location: &Location,
    old: &MasterKey,
    new: &MasterKey,
    keep: impl FnOnce() -> Result<()>,
) -> Result<()> {
    let store = open(location).await?;
    let tx = store.migrate().await?;
    let (id, wrapped) = store::keys::current(&tx)
        .await?
        .ok_or(Error::NotFound("data key"))?;
    store::keys::put(&tx, id, &old.rewrap(&wrapped, new)?).await?;
    keep()?;
    tx.commit().await?;
    // The old wrapping would still open under the old key. The rotation stands even if this fails.
    let _ = store.wipe_old_values().await;
    store.close().await;
    Ok(())
}

/// The code of a one-time link for the administrator, or for the user with this email.
pub async fn sign_in_link(location: &Location, email: Option<&str>) -> Result<Zeroizing<String>> {
    let store = open(location).await?;
    let code = sign_in::link(store.begin().await?, email).await?;
    store.close().await;
    Ok(code)
}
