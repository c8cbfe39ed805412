//! `hushpost copy-database`.

use std::{
    fs,
    path::{self, PathBuf},
};

use anyhow::{Context, ensure};

use super::{
    authorities::Authorities,
    data_dir::{DataDir, MASTER_KEY, is_postgres_url},
    files,
    output::tell,
};
use crate::{
    model::new_id,
    service::operating::{
        copy_database::{self, RowCounts},
        start::{Location, Postgres},
    },
};

#[derive(clap::Args)]
pub struct CopyDatabase {
    /// The empty PostgreSQL database. A URL with a password belongs in the variable
    #[arg(env = "HUSHPOST_DATABASE_URL", hide_env_values = true)]
    url: String,

    #[command(flatten)]
    directory: DataDir,

    #[command(flatten)]
    authorities: Authorities,
}

impl CopyDatabase {
    pub async fn run(self) -> anyhow::Result<()> {
        ensure!(
            is_postgres_url(&self.url),
            "the URL must start with postgres://"
        );
        let file = path::absolute(self.directory.database_file())?;
        ensure!(file.exists(), "there is no database at {}", file.display());

        let snapshot = Snapshot::create(file.with_file_name(format!("copy-{}.db", new_id())))?;
        let target = Location::Postgres(Postgres {
            url: self.url.into(),
            authorities: self.authorities.pem()?,
            connections: 1,
        });
        let counts = copy_database::copy(&Location::Sqlite(file), &snapshot.0, &target).await?;

        tell(&format!("Copied {}.", describe(&counts)));
        tell(&format!(
            "Start the servers with HUSHPOST_DATABASE_URL, and with the same master key: set \
             {MASTER_KEY} to the content of {}. What is written to SQLite from now on is not in \
             the copy.",
            self.directory.key_file().display()
        ));
        Ok(())
    }
}

fn describe(counts: &RowCounts) -> String {
    let count = |table: &str| counts.get(table).copied().unwrap_or(0);
    format!(
        "{} rows (accounts: {}, variables: {}, executions: {})",
        counts.values().sum::<i64>(),
        count("account"),
        count("variable"),
        count("execution")
    )
}

/// A private file that is removed when this is dropped, together with SQLite's files beside it.
struct Snapshot(PathBuf);

impl Snapshot {
    fn create(file: PathBuf) -> anyhow::Result<Self> {
        files::private_options()
            .create_new(true)
            .open(&file)
            .with_context(|| format!("cannot create {}", file.display()))?;
        Ok(Self(file))
    }
}

impl Drop for Snapshot {
    fn drop(&mut self) {
        for extension in ["db", "db-wal", "db-shm"] {
            fs::remove_file(self.0.with_extension(extension)).ok();
        }
    }
}
