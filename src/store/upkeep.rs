//! Work on the database as a whole: migrating, copying and wiping it.

use migration::{Migrator, MigratorTrait};

use super::{Db, Store, Tx, errors, statement};
use crate::model::{Error, Result};

const LOCK_THE_SCHEMA: &str =
    "SELECT pg_advisory_xact_lock(hashtext('hushpost ' || current_schema()))";

/// The tables whose overwritten rows may hold a secret in plain, or the key that opens them.
const TABLES_TO_WIPE: [&str; 3] = ["variable", "release_value", "data_key"];

impl Store {
    /// Brings the schema up to date. Other servers that are starting wait until the returned
    /// transaction ends.
    pub async fn migrate(&self) -> Result<Tx> {
        let tx = self.begin().await?;
        if self.is_shared() {
            tx.execute_unprepared(LOCK_THE_SCHEMA).await?;
        }

        let migrated = Migrator::up(&tx.inner, None).await;
        migrated.map_err(errors::not_migrated)?;
        Ok(tx)
    }

    /// Whether the schema is this release's, and not an older or a newer one's.
    pub async fn is_up_to_date(&self) -> bool {
        let pending = Migrator::get_pending_migrations(&self.writer).await;
        pending.is_ok_and(|pending| pending.is_empty())
    }

    /// Removes what SQLite's files still hold of values that were overwritten.
    pub async fn wipe_old_values(&self) -> Result<()> {
        if self.is_shared() {
            return Ok(());
        }

        // `secure_delete` zeroes freed pages, but not the copy that a row leaves behind when it
        // moves within a live page. Rewriting a table frees all of its pages.
        let tx = self.begin().await?;
        for table in TABLES_TO_WIPE {
            let rewrite = format!(
                "CREATE TEMP TABLE copy AS SELECT * FROM {table}; \
                 DELETE FROM {table}; \
                 INSERT INTO {table} SELECT * FROM copy; \
                 DROP TABLE copy"
            );
            tx.execute_unprepared(&rewrite).await?;
        }
        tx.commit().await?;

        let empty_the_journal = "PRAGMA wal_checkpoint(TRUNCATE)";
        self.writer.execute_unprepared(empty_the_journal).await?;
        Ok(())
    }

    /// Writes a consistent copy of a SQLite database, which may be in use. The file must be empty
    /// or not there.
    pub async fn copy_to(&self, file: &str) -> Result<()> {
        let copy = statement(&self.reader, "VACUUM INTO $1", [file.into()]);
        match self.reader.execute_raw(copy).await {
            Ok(_) => Ok(()),
            Err(error) => Err(Error::Unavailable(format!("The copy failed: {error}"))),
        }
    }
}
