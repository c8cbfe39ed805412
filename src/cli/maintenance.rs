//! Commands that work on the server's own database: `backup`, `key rotate` and `sign-in-link`.

use std::{
    fs,
    path::{self, Path, PathBuf},
};

use anyhow::{Context, bail};
use url::Url;

use super::{
    authorities::Authorities,
    data_dir::{MASTER_KEY, Storage, read_variable, write_credential},
    files,
    output::{print, tell, warn},
    public_url,
    remote::{DEFAULT_URL, parse_web_url},
};
use crate::{
    engine::MasterKey,
    service::operating::{
        maintenance,
        start::{IfMissing, KeySource, Location},
    },
};

const NEW_MASTER_KEY: &str = "HUSHPOST_NEW_MASTER_KEY";

/// The flags that say how to reach the server's database.
#[derive(clap::Args)]
pub struct Database {
    #[command(flatten)]
    storage: Storage,

    #[command(flatten)]
    authorities: Authorities,
}

impl Database {
    fn location(&self) -> anyhow::Result<Location> {
        self.storage.location(&self.authorities)
    }
}

#[derive(clap::Args)]
pub struct Backup {
    /// Where to write the copy. It must not exist
    file: PathBuf,

    #[command(flatten)]
    database: Database,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        let location = self.database.location()?;
        let file = path::absolute(&self.file)?;
        let name = file.to_str().context("the file's name is not UTF-8")?;

        let created = files::private_options()
            .create_new(true)
            .open(&file)
            .with_context(|| format!("cannot create {name}"))?;
        if let Err(error) = maintenance::backup(&location, name).await {
            // Half a copy must not be mistaken for a backup.
            fs::remove_file(&file).ok();
            return Err(error.into());
        }
        created.sync_all()?;

        tell(&format!(
            "Wrote {name}. It opens only with today's master key, which is not in it."
        ));
        Ok(())
    }
}

#[derive(clap::Subcommand)]
pub enum Key {
    /// Wrap the data key under a new master key: HUSHPOST_NEW_MASTER_KEY, or one that is made and
    /// saved in master.key
    Rotate(Database),
}

impl Key {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Rotate(database) = self;
        let location = database.location()?;
        let storage = database.storage;
        let old_key = storage.master_key(IfMissing::DoNotCreate)?;

        if read_variable(MASTER_KEY).is_some() {
            rotate_key_in_variable(&location, &old_key).await
        } else {
            rotate_key_in_file(&location, &old_key, &storage.directory.key_file()).await
        }
    }
}

async fn rotate_key_in_variable(location: &Location, old_key: &MasterKey) -> anyhow::Result<()> {
    let Some(new_text) = read_variable(NEW_MASTER_KEY) else {
        bail!("the key comes from {MASTER_KEY}, so give the new one in {NEW_MASTER_KEY}");
    };
    let new_key = MasterKey::parse(&new_text)?;

    let nothing_to_save = || Ok(());
    maintenance::rotate_key(location, old_key, &new_key, nothing_to_save).await?;

    tell(&format!(
        "Set {MASTER_KEY} to the new key before any server starts again. \
         Older backups still need the old one."
    ));
    Ok(())
}

async fn rotate_key_in_file(
    location: &Location,
    old_key: &MasterKey,
    key_file: &Path,
) -> anyhow::Result<()> {
    let new_text = read_variable(NEW_MASTER_KEY).unwrap_or_else(MasterKey::generate);
    let new_key = MasterKey::parse(&new_text)?;

    // Both keys are on disk until the database has changed, so a crash at any point leaves the
    // right one.
    let staged_file = key_file.with_extension("key.new");
    let save_new_key = || write_credential(&staged_file, &new_text);
    maintenance::rotate_key(location, old_key, &new_key, save_new_key).await?;
    files::rename_durably(&staged_file, key_file)
        .with_context(|| format!("move {} to {}", staged_file.display(), key_file.display()))?;

    tell(&format!(
        "The new master key is in {}. Older backups still need the old one.",
        key_file.display()
    ));
    Ok(())
}

#[derive(clap::Args)]
pub struct SignInLink {
    /// For this user, and not for the administrator
    #[arg(long)]
    email: Option<String>,

    /// The URL that people use
    #[arg(long, env = "HUSHPOST_PUBLIC_URL", value_name = "URL")]
    #[arg(default_value = DEFAULT_URL, value_parser = parse_web_url)]
    public_url: Url,

    #[command(flatten)]
    database: Database,
}

impl SignInLink {
    pub async fn run(self) -> anyhow::Result<()> {
        if let Some(warning) = public_url::warning(&self.public_url) {
            warn(&warning);
        }
        let location = self.database.location()?;
        let code = maintenance::sign_in_link(&location, self.email.as_deref()).await?;

        let origin = self.public_url.origin().ascii_serialization();
        let page = match self.email {
            Some(_) => "invite",
            None => "sign-in",
        };
        print(&format!("{origin}/{page}#{}\n", *code))?;
        Ok(())
    }
}
