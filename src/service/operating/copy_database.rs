//! Moves a server from SQLite to PostgreSQL. Sealed values are copied as they are, so this needs
//! no key.

use std::path::Path;

use super::{maintenance::open_existing, start::Location};
pub use crate::store::copy::RowCounts;
use crate::{
    model::{Error, Result, require},
    store::{self, Store},
};

/// The source is only read. `snapshot` is an empty file, which takes a copy of the source that can
/// be brought to this release's schema. The caller removes it.
pub async fn copy(source: &Location, snapshot: &Path, target: &Location) -> Result<RowCounts> {
    let source = open_existing(source).await?;
    let target = Store::open(target).await?;

    let tx = target.migrate().await?;
    require!(
        store::keys::current(&tx).await?.is_none(),
        "That PostgreSQL database is not empty: a server has used it. Give a new one."
    );

    let snapshot = take_snapshot(&source, snapshot).await?;
    source.close().await;
    let copied = store::copy::copy_rows(snapshot.read(), &tx).await;
    snapshot.close().await;

    let counts = copied?;
    tx.commit().await?;
    target.close().await;
    Ok(counts)
}

async fn take_snapshot(source: &Store, file: &Path) -> Result<Store> {
    let Some(name) = file.to_str() else {
        let message = "The data directory's name is not UTF-8.";
        return Err(Error::Invalid(message.into()));
    };
    source.copy_to(name).await?;

    let snapshot = Store::open(&Location::Sqlite(file.to_owned())).await?;
    snapshot.migrate().await?.commit().await?;
    Ok(snapshot)
}
