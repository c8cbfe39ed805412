//! The data directory: the SQLite database, the master key and the administrator's token.

use std::{
    env, fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, ensure};
use zeroize::Zeroizing;

use super::{authorities::Authorities, files};
use crate::{
    engine::MasterKey,
    model::{Error, Result, require},
    service::{
        identity::credentials,
        operating::start::{IfMissing, KeySource, Location, Postgres},
    },
};

pub const MASTER_KEY: &str = "HUSHPOST_MASTER_KEY";
const ADMIN_TOKEN: &str = "HUSHPOST_ADMIN_TOKEN";
const SHORTEST_ADMIN_TOKEN: usize = 16;

#[derive(clap::Args)]
pub struct DataDir {
    /// Where the database, master.key and admin.token are kept [default: hushpost in your data
    /// directory]
    #[arg(long, env = "HUSHPOST_DATA_DIR", value_name = "DIR")]
    data_dir: Option<PathBuf>,
}

impl DataDir {
    fn root(&self) -> PathBuf {
        match &self.data_dir {
            Some(directory) => directory.clone(),
            None => dirs::data_local_dir().unwrap_or_default().join("hushpost"),
        }
    }

    pub fn is_given(&self) -> bool {
        self.data_dir.is_some()
    }

    pub fn database_file(&self) -> PathBuf {
        self.root().join("hushpost.db")
    }

    pub fn key_file(&self) -> PathBuf {
        self.root().join("master.key")
    }

    pub fn token_file(&self) -> PathBuf {
        self.root().join("admin.token")
    }
}

#[derive(clap::Args)]
pub struct Storage {
    #[command(flatten)]
    pub directory: DataDir,

    /// Use PostgreSQL and not SQLite. A URL with a password belongs in the variable, not in the
    /// flag
    #[arg(long, value_name = "URL")]
    #[arg(env = "HUSHPOST_DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,

    /// The most connections to PostgreSQL
    #[arg(long, env = "HUSHPOST_DATABASE_CONNECTIONS", value_name = "COUNT")]
    #[arg(default_value_t = 16, value_parser = clap::value_parser!(u32).range(1..=1000))]
    database_connections: u32,
}

impl Storage {
    /// The location for a server. A new SQLite file is made here so that it is private, and
    /// SQLite's other files take its mode.
    pub fn prepare(&self, authorities: &Authorities) -> anyhow::Result<Location> {
        let location = self.location(authorities)?;
        if let Location::Sqlite(file) = &location {
            self.create_if_missing(file)
                .with_context(|| format!("cannot create {}", file.display()))?;
        }
        Ok(location)
    }

    fn create_if_missing(&self, file: &Path) -> io::Result<()> {
        files::create_private_directory(&self.directory.root())?;
        files::private_options().create(true).open(file)?;
        Ok(())
    }

    pub fn location(&self, authorities: &Authorities) -> anyhow::Result<Location> {
        let Some(url) = self.postgres_url() else {
            return Ok(Location::Sqlite(self.directory.database_file()));
        };
        ensure!(
            is_postgres_url(url),
            "--database-url must start with postgres://. Leave it out to use SQLite"
        );
        Ok(Location::Postgres(Postgres {
            url: url.to_owned().into(),
            authorities: authorities.pem()?,
            connections: self.database_connections,
        }))
    }

    fn postgres_url(&self) -> Option<&str> {
        self.database_url.as_deref().filter(|url| !url.is_empty())
    }
}

pub fn is_postgres_url(url: &str) -> bool {
    url.starts_with("postgres://") || url.starts_with("postgresql://")
}

impl KeySource for Storage {
    fn master_key(&self, if_missing: IfMissing) -> Result<MasterKey> {
        let file = self.directory.key_file();
        if let Some(key) = read_credential(MASTER_KEY, Some(&file))? {
            return MasterKey::parse(&key);
        }

        require!(
            self.postgres_url().is_none(),
            "PostgreSQL needs the master key in {MASTER_KEY}. `openssl rand -base64 32` makes one."
        );
        require!(
            if_missing == IfMissing::Create,
            "The master key is missing. Restore {} or set {MASTER_KEY}.",
            file.display()
        );
        let key = MasterKey::generate();
        write_credential(&file, &key)?;
        MasterKey::parse(&key)
    }

    fn admin_token(&self, if_missing: IfMissing) -> Result<Option<Zeroizing<String>>> {
        let file = self.directory.token_file();
        if let Some(token) = read_credential(ADMIN_TOKEN, Some(&file))? {
            require!(
                token.len() >= SHORTEST_ADMIN_TOKEN,
                "The administrator's token must have at least {SHORTEST_ADMIN_TOKEN} characters."
            );
            return Ok(Some(token));
        }

        if if_missing == IfMissing::DoNotCreate {
            return Ok(None);
        }
        let token = credentials::random_text();
        write_credential(&file, &token)?;
        tracing::info!("The administrator's token is in {}", file.display());
        Ok(Some(token))
    }
}

/// The value of an environment variable. An empty one counts as unset.
pub fn read_variable(name: &str) -> Option<Zeroizing<String>> {
    let value = env::var(name).ok()?;
    if value.is_empty() {
        return None;
    }
    Some(Zeroizing::new(value))
}

/// A credential from an environment variable, or else from a file.
pub fn read_credential(variable: &str, file: Option<&Path>) -> Result<Option<Zeroizing<String>>> {
    if let Some(text) = read_variable(variable) {
        return Ok(Some(trimmed(&text)));
    }
    let Some(file) = file else {
        return Ok(None);
    };

    match fs::read_to_string(file).map(Zeroizing::new) {
        Ok(text) => Ok(Some(trimmed(&text))),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => {
            let message = format!("Cannot read {}: {error}.", file.display());
            Err(Error::Invalid(message))
        }
    }
}

/// The text without the byte order mark and the line ending that an editor may have added.
fn trimmed(text: &str) -> Zeroizing<String> {
    let text = text.trim_start_matches('\u{feff}').trim();
    Zeroizing::new(text.to_owned())
}

pub fn write_credential(file: &Path, credential: &str) -> Result<()> {
    files::write_private(file, credential)
        .map_err(|error| Error::Invalid(format!("Cannot write {}: {error}.", file.display())))
}
