//! `hushpost values`, and what it shares with `hushpost exec`.

mod dotenv;
mod environment;
mod source;
mod steering;

use std::collections::BTreeMap;

pub use self::{
    source::{FlatValues, Secrets, Source, Unresolved},
    steering::steers_programs,
};
use super::output::{print, tell};

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    /// For the libraries that read a .env file
    Dotenv,
    /// For `eval` in a POSIX shell
    Shell,
    /// To append to $GITHUB_ENV
    Github,
    Json,
}

#[derive(clap::Args)]
pub struct Values {
    #[command(flatten)]
    source: Source,

    #[arg(long, value_enum, default_value = "dotenv")]
    format: Format,
}

impl Values {
    pub async fn run(self) -> anyhow::Result<()> {
        let values = self.source.fetch(Secrets::Masked, &[]).await?;

        let mut secret_names = Vec::new();
        let mut plain = BTreeMap::new();
        for (name, flat) in &values {
            if flat.secret {
                secret_names.push(name.as_str());
            } else {
                plain.insert(name.as_str(), flat.value.as_str());
            }
        }

        if !secret_names.is_empty() {
            tell(&format!(
                "Secrets are left out: {}. `hushpost exec` passes them to a command.",
                secret_names.join(", ")
            ));
        }
        let text = match self.format {
            Format::Json => serde_json::to_string_pretty(&plain)? + "\n",
            Format::Dotenv => dotenv::write(&plain),
            Format::Shell => environment::for_shell(&plain),
            Format::Github => environment::for_github(&plain),
        };
        print(&text)?;
        Ok(())
    }
}
