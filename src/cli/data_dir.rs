//! The data directory: the SQLite database, the master key and the administrator's token.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use zeroize::Zeroizing;

use crate::{
    engine::MasterKey,
    model::{Error, Result, require},
    service::{
        identity::sign_in,
        operating::start::{Keeper, Location},
    },
};

pub const MASTER_KEY: &str = "HUSHPOST_MASTER_KEY";
const ADMIN_TOKEN: &str = "HUSHPOST_ADMIN_TOKEN";

#[derive(clap::Args)]
pub struct DataDir {
    /// Where the database, master.key and admin.token are kept [default: hushpost in your data directory]
    #[arg(long, env = "HUSHPOST_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

#[derive(clap::Args)]
pub struct Storage {
    #[command(flatten)]
    pub directory: DataDir,
    /// Use PostgreSQL and not SQLite. A URL with a password belongs in the variable, not in the flag
    #[arg(
        long,
        env = "HUSHPOST_DATABASE_URL",
        hide_env_values = true,
        value_name = "URL"
    )]
    database_url: Option<String>,
}

impl DataDir {
    fn root(&self) -> PathBuf {
        self.data_dir
            .clone()
            .unwrap_or_else(|| dirs::data_local_dir().unwrap_or_default().join("hushpost"))
    }

    pub fn key_file(&self) -> PathBuf {
        self.root().join("master.key")
    }

    pub fn token_file(&self) -> PathBuf {
        self.root().join("admin.token")
    }
}

impl Storage {
    /// For a server: makes the SQLite file if there is none, for its owner alone. SQLite's other files take its mode.
    pub fn prepare(&self) -> anyhow::Result<Location> {
        let location = self.location()?;
        if let Location::Sqlite(file) = &location {
            let made = create_private_directory(&self.directory.root())
                .and_then(|()| private().create(true).open(file));
            made.with_context(|| format!("cannot create {}", file.display()))?;
        }
        Ok(location)
    }

    pub fn location(&self) -> anyhow::Result<Location> {
        let Some(url) = self.database_url.as_ref().filter(|url| !url.is_empty()) else {
            return Ok(Location::Sqlite(self.directory.root().join("hushpost.db")));
        };
        let known = url.starts_with("postgres://") || url.starts_with("postgresql://");
        ensure!(
            known,
            "--database-url must start with postgres://. Leave it out to use SQLite"
        );
        Ok(Location::Postgres(url.clone().into()))
    }
}

impl Keeper for Storage {
    fn master_key(&self, may_create: bool) -> Result<MasterKey> {
        let file = self.directory.key_file();
        if let Some(key) = given(MASTER_KEY, &file)? {
            return MasterKey::parse(&key);
        }
        let shared = self
            .database_url
            .as_ref()
            .is_some_and(|url| !url.is_empty());
        require!(
            !shared,
            "PostgreSQL needs the master key in {MASTER_KEY}. `openssl rand -base64 32` makes one."
        );
        require!(
            may_create,
            "The master key is missing. Restore {} or set {MASTER_KEY}.",
            file.display()
        );
        let key = MasterKey::generate();
        write_private(&file, &key)?;
        MasterKey::parse(&key)
    }

    fn admin_token(&self, may_create: bool) -> Result<Option<Zeroizing<String>>> {
        let file = self.directory.token_file();
        match given(ADMIN_TOKEN, &file)? {
            Some(token) => {
                require!(
                    token.len() >= 16,
                    "The administrator's token must have at least 16 characters."
                );
                Ok(Some(token))
            }
            None if may_create => {
                let token = sign_in::random_credential();
                write_private(&file, &token)?;
                eprintln!("The administrator's token is in {}", file.display());
                Ok(Some(token))
            }
            None => Ok(None),
        }
    }
}

/// A secret from an environment variable, or else from a file.
pub fn given(variable: &str, file: &Path) -> Result<Option<Zeroizing<String>>> {
    let text = match std::env::var(variable)
        .ok()
        .filter(|text| !text.is_empty())
        .map_or_else(|| fs::read_to_string(file), Ok)
    {
        Ok(text) => Zeroizing::new(text),
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        Err(error) => {
            return Err(Error::Invalid(format!(
                "Cannot read {}: {error}.",
                file.display()
            )));
        }
    };
    Ok(Some(
        text.trim_start_matches('\u{feff}').trim().to_owned().into(),
    ))
}

/// Writes a file that only its owner can read. A crash leaves the old file or the new one, whole.
pub fn write_private(file: &Path, text: &str) -> Result<()> {
    let write = || {
        let (directory, temporary) = (
            file.parent().unwrap_or(Path::new(".")),
            file.with_extension("tmp"),
        );
        create_private_directory(directory)?;
        let mut out = private().create(true).truncate(true).open(&temporary)?;
        writeln!(out, "{text}")?;
        out.sync_all()?;
        fs::rename(&temporary, file)
    };
    write().map_err(|error: io::Error| {
        Error::Invalid(format!("Cannot write {}: {error}.", file.display()))
    })
}

/// For writing a file that, if it is new, only its owner can read.
pub fn private() -> fs::OpenOptions {
    let mut options = fs::OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true);
    options
}

fn create_private_directory(path: &Path) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(path)
}
