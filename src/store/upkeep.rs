//! Work on the database as a whole: migrating, probing, shrinking, copying and wiping it.

use entity::heartbeat;
use migration::{Migrator, MigratorTrait};
use sea_orm::{EntityTrait, sea_query::Expr};

use super::{Db, Store, Tx, errors, select_tuples, statement};
use crate::model::{Error, Result, now};

const LOCK_THE_SCHEMA: &str =
    "SELECT pg_advisory_xact_lock(hashtext('hushpost ' || current_schema()))";

/// The tables whose overwritten rows may hold a secret in plain, or the key that opens them.
const TABLES_TO_WIPE: [&str; 4] = ["variable", "variable_version", "release_value", "data_key"];

/// The value of SQLite's `auto_vacuum` with which a file can be shrunk a little at a time.
const INCREMENTAL: i64 = 2;
/// With SQLite's pages of 4 KiB, this is 4 MiB.
const PAGES_PER_SHRINK: i64 = 1024;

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
        let pending = Migrator::get_pending_migrations(&self.pools.writer).await;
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
        self.write_outside_transaction(empty_the_journal).await
    }

    async fn write_outside_transaction(&self, sql: &str) -> Result<()> {
        let _turn = self.queue.take_turn(None).await?;
        self.pools.writer.execute_unprepared(sql).await?;
        Ok(())
    }

    /// Fails unless the database takes a write.
    pub async fn probe(&self) -> Result<()> {
        let tx = self.begin_history().await?;
        heartbeat::Entity::update_many()
            .col_expr(heartbeat::Column::At, Expr::value(now()))
            .exec(&tx)
            .await?;
        tx.commit().await
    }

    /// Whether [`Self::shrink_a_little`] needs [`Self::make_shrinkable`] first.
    pub async fn needs_rewriting(&self) -> Result<bool> {
        if self.is_shared() {
            return Ok(false);
        }
        Ok(pragma(&self.pools.writer, "auto_vacuum").await? != INCREMENTAL)
    }

    /// Rewrites the whole SQLite file, by way of a temporary one.
    pub async fn make_shrinkable(&self) -> Result<()> {
        let rewrite = "PRAGMA auto_vacuum = incremental; PRAGMA temp_store = file; VACUUM";
        let rewritten = self.write_outside_transaction(rewrite).await;

        let afterwards = "PRAGMA temp_store = memory; PRAGMA wal_checkpoint(TRUNCATE)";
        self.write_outside_transaction(afterwards).await?;
        rewritten
    }

    /// Gives some of a SQLite file's free pages back to the disk. Returns whether there were any.
    pub async fn shrink_a_little(&self) -> Result<bool> {
        if self.is_shared() {
            return Ok(false);
        }

        let tx = self.begin_history().await?;
        let free_before = pragma(&tx, "freelist_count").await?;
        let shrink = format!("PRAGMA incremental_vacuum({PAGES_PER_SHRINK})");
        tx.execute_unprepared(&shrink).await?;
        let free_after = pragma(&tx, "freelist_count").await?;
        tx.commit().await?;
        Ok(free_after < free_before)
    }

    /// Moves SQLite's journal into the main file, which only then has its new size. It waits for
    /// nobody.
    pub async fn settle(&self) -> Result<()> {
        if self.is_shared() {
            return Ok(());
        }
        let checkpoint = "PRAGMA wal_checkpoint(PASSIVE)";
        self.write_outside_transaction(checkpoint).await
    }

    /// Writes a consistent copy of a SQLite database, which may be in use. The file must be empty
    /// or not there.
    pub async fn copy_to(&self, file: &str) -> Result<()> {
        let copy = statement(self.read(), "VACUUM INTO $1", [file.into()]);
        match self.read().execute_raw(copy).await {
            Ok(_) => Ok(()),
            Err(error) => Err(Error::Unavailable(format!("The copy failed: {error}"))),
        }
    }
}

async fn pragma(db: &impl Db, name: &str) -> Result<i64> {
    let values: Vec<i64> = select_tuples(db, &format!("PRAGMA {name}"), []).await?;
    Ok(values.into_iter().next().unwrap_or_default())
}
