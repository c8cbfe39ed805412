//! A directory and a database of one test's own, and the binary's commands on them.

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
    sync::Arc,
};

use sea_orm::{
    ConnectionTrait, Database, DatabaseConnection, DatabaseTransaction, Statement, TransactionTrait,
};
use tempfile::TempDir;

use super::block_on;

pub const ADMIN: &str = "fake-admin-token-for-tests";
pub const MASTER_KEY: &str = "ZmFrZS1tYXN0ZXIta2V5LWZvci10ZXN0cy0wMDAwMDA=";

pub struct Home {
    dir: TempDir,
    /// The database's URL, unless it is SQLite's file in the directory.
    pub postgres: Option<String>,
}

impl Home {
    /// On the server that `HUSHPOST_TEST_POSTGRES` names, or else on SQLite.
    pub fn new() -> Arc<Self> {
        let server = std::env::var("HUSHPOST_TEST_POSTGRES").ok();
        Arc::new(Self {
            dir: TempDir::new().unwrap(),
            postgres: server.as_deref().map(create_database),
        })
    }

    pub fn sqlite() -> Arc<Self> {
        Arc::new(Self {
            dir: TempDir::new().unwrap(),
            postgres: None,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The binary, with none of the developer's settings. An empty value in `env` unsets a default.
    pub fn command(&self, arguments: &[&str], env: &[(&str, &str)]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hushpost"));
        command.args(arguments);
        command.current_dir(self.dir.path());
        command.stdin(Stdio::null());

        command.env_clear();
        if let Some(path) = std::env::var_os("PATH") {
            command.env("PATH", path);
        }
        command.env("HUSHPOST_DATA_DIR", self.path("data"));
        command.env("HUSHPOST_CONFIG_DIR", self.path("config"));
        command.env("HUSHPOST_ADMIN_TOKEN", ADMIN);
        // No test may find an identity of the machine that it runs on.
        command.env("HUSHPOST_KUBERNETES_TOKEN_FILE", self.path("pod-token"));
        command.env("AWS_EC2_METADATA_DISABLED", "true");
        command.env("AWS_CONFIG_FILE", self.path("aws-config"));
        command.env("AWS_SHARED_CREDENTIALS_FILE", self.path("aws-credentials"));
        if let Some(url) = &self.postgres {
            command.env("HUSHPOST_DATABASE_URL", url);
            command.env("HUSHPOST_MASTER_KEY", MASTER_KEY);
            // A call that asks for a second connection then waits for itself, and fails its test.
            command.env("HUSHPOST_DATABASE_CONNECTIONS", "1");
        }
        command.envs(env.iter().copied());
        command
    }

    /// Runs a command to its end. `line` is split at spaces, and a `~` stands for a space within
    /// an argument.
    pub fn cli(&self, line: &str, env: &[(&str, &str)]) -> Ran {
        let mut command = self.command(&[], env);
        for word in line.split(' ') {
            command.arg(word.replace('~', " "));
        }

        let output = command.output().unwrap();
        Ran {
            code: output.status.code().unwrap(),
            out: String::from_utf8(output.stdout).unwrap(),
            err: String::from_utf8(output.stderr).unwrap(),
        }
    }

    pub fn connect(&self) -> DatabaseConnection {
        let url = match &self.postgres {
            Some(url) => url.clone(),
            None => format!("sqlite://{}", self.path("data/hushpost.db").display()),
        };
        block_on(Database::connect(url)).unwrap()
    }

    /// The first column of a query, which must be text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let database = self.connect();
        let statement = Statement::from_string(database.get_database_backend(), sql);
        let rows = block_on(database.query_all_raw(statement)).unwrap();
        block_on(database.close()).unwrap();

        rows.iter()
            .map(|row| row.try_get_by_index(0).unwrap())
            .collect()
    }

    /// Takes the locks that a health probe and history need, as a forgotten transaction would.
    pub fn block_writes(&self) -> BlockedWrites {
        let lock = match self.postgres {
            Some(_) => "LOCK TABLE heartbeat, execution IN EXCLUSIVE MODE",
            None => "UPDATE heartbeat SET at = at",
        };
        let transaction = block_on(self.connect().begin()).unwrap();
        block_on(transaction.execute_unprepared(lock)).unwrap();
        BlockedWrites(transaction)
    }

    pub fn count_rows(&self, table: &str) -> usize {
        self.query(&format!("SELECT 'row' FROM {table}")).len()
    }

    pub fn tables(&self) -> Vec<String> {
        if self.postgres.is_some() {
            self.query("SELECT tablename::text FROM pg_tables WHERE schemaname = 'public'")
        } else {
            self.query(
                "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'",
            )
        }
    }

    /// Every byte that was written here: logs, reports, SQLite's files and PostgreSQL's rows.
    pub fn disk(&self) -> Vec<u8> {
        let mut bytes = Vec::new();
        append_files(self.dir.path(), &mut bytes);

        if self.postgres.is_some() {
            for table in self.tables() {
                let rows = self.query(&format!("SELECT t::text FROM {table} t"));
                bytes.extend(rows.concat().bytes());
            }
        }
        bytes
    }
}

pub struct BlockedWrites(DatabaseTransaction);

impl BlockedWrites {
    pub fn release(self) {
        block_on(self.0.rollback()).unwrap();
    }
}

/// Returns the URL of a new, empty database on a PostgreSQL server.
fn create_database(server: &str) -> String {
    let name = format!("test_{}", uuid::Uuid::now_v7().simple());
    block_on(async {
        let connection = Database::connect(server).await.unwrap();
        let sql = format!("CREATE DATABASE {name}");
        connection.execute_unprepared(&sql).await.unwrap();
    });

    let mut url = url::Url::parse(server).unwrap();
    url.set_path(&name);
    url.into()
}

fn append_files(path: &Path, bytes: &mut Vec<u8>) {
    if path.is_dir() {
        for entry in fs::read_dir(path).unwrap() {
            append_files(&entry.unwrap().path(), bytes);
        }
    } else {
        // A running server may have removed the file since it was listed.
        bytes.extend(fs::read(path).unwrap_or_default());
    }
}

/// A command that has ended.
#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }

    /// The message of a command that must have exited with 2, which is the last line it printed.
    #[track_caller]
    pub fn refusal(self) -> String {
        let ran = self.exits(2);
        let last_line = ran.err.lines().last().unwrap_or_default();
        last_line.trim_start_matches("hushpost: ").to_owned()
    }
}
