//! Commands that work on the server's own database: `backup`, `key rotate` and `sign-in-link`.

use std::path::PathBuf;

use anyhow::{Context, ensure};

use super::data_dir::{MASTER_KEY, Storage, write_private};
use crate::{
    engine::MasterKey,
    service::{operating::maintenance, operating::start::Keeper},
};

const NEW_MASTER_KEY: &str = "HUSHPOST_NEW_MASTER_KEY";

#[derive(clap::Args)]
pub struct Backup {
    /// Where to write the copy. It must not exist
    file: PathBuf,
    #[command(flatten)]
    storage: Storage,
}

impl Backup {
    pub async fn run(self) -> anyhow::Result<()> {
        let (location, file) = (self.storage.location()?, std::path::absolute(&self.file)?);
        let name = file.to_str().context("the file's name is not UTF-8")?;
        let created = super::data_dir::private()
            .create_new(true)
            .open(&file)
            .with_context(|| format!("cannot create {name}"))?;
        maintenance::backup(&location, name)
            .await
            .inspect_err(|_| drop(std::fs::remove_file(&file)))?;
        created.sync_all()?;
        eprintln!("Wrote {name}. It opens only with today's master key, which is not in it.");
        Ok(())
    }
}

#[derive(clap::Subcommand)]
pub enum Key {
    /// Wrap the data key under a new master key: HUSHPOST_NEW_MASTER_KEY, or one that is made and saved in master.key
    Rotate(Storage),
}

impl Key {
    pub async fn run(self) -> anyhow::Result<()> {
        let Self::Rotate(storage) = self;
        let (location, old) = (storage.location()?, storage.master_key(false)?);
        let variable = |name| std::env::var(name).ok().filter(|text| !text.is_empty());
        let (in_file, given) = (variable(MASTER_KEY).is_none(), variable(NEW_MASTER_KEY));
        ensure!(
            in_file || given.is_some(),
            "the key comes from {MASTER_KEY}, so give the new one in {NEW_MASTER_KEY}"
        );
        let text = given.map_or_else(MasterKey::generate, Into::into);
        // Both keys are on disk until the database has changed, so a crash at any point leaves the right one.
        let (file, staged) = (
            storage.directory.key_file(),
            storage.directory.key_file().with_extension("key.new"),
        );
        let keep = || {
            if in_file {
                write_private(&staged, &text)
            } else {
                Ok(())
            }
        };
        maintenance::rotate_key(&location, &old, &MasterKey::parse(&text)?, keep).await?;
        if in_file {
            std::fs::rename(&staged, &file)
                .with_context(|| format!("move {} to {}", staged.display(), file.display()))?;
            eprintln!(
                "The new master key is in {}. Older backups still need the old one.",
                file.display()
            );
        } else {
            eprintln!(
                "Set {MASTER_KEY} to the new key before any server starts again. Older backups still need the old one."
            );
        }
        Ok(())
    }
}

#[derive(clap::Args)]
pub struct SignInLink {
    /// For this user, and not for the administrator
    #[arg(long)]
    email: Option<String>,
    /// The URL that people use
    #[arg(
        long,
        env = "HUSHPOST_PUBLIC_URL",
        default_value = "http://127.0.0.1:7700",
        value_name = "URL"
    )]
    public_url: url::Url,
    #[command(flatten)]
    storage: Storage,
}

impl SignInLink {
    pub async fn run(self) -> anyhow::Result<()> {
        let code =
            maintenance::sign_in_link(&self.storage.location()?, self.email.as_deref()).await?;
        let page = if self.email.is_some() {
            "invite"
        } else {
            "sign-in"
        };
        Ok(super::print(&format!(
            "{}/{page}#{}\n",
            self.public_url.origin().ascii_serialization(),
            *code
        ))?)
    }
}
