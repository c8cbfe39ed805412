//! `hushpost values`, and what it shares with `hushpost exec`.

use std::collections::BTreeMap;

use serde::Deserialize;
use zeroize::Zeroizing;

use super::{remote::Connection, target::Target};
use crate::model::Notice;

#[derive(clap::Args)]
pub struct Source {
    /// workspace/project
    target: String,
    /// An environment. Give it twice for one of the workspace and one of the project
    #[arg(short, long, value_name = "NAME")]
    environment: Vec<String>,
    /// A tag to ask of the project's libraries
    #[arg(long, value_name = "GROUP/TAG")]
    tag: Vec<String>,
    /// Use the values that this release froze
    #[arg(long, value_name = "VERSION")]
    release: Option<String>,
    #[command(flatten)]
    connection: Connection,
}

#[derive(Deserialize)]
pub struct Item {
    pub value: Zeroizing<String>,
    pub secret: bool,
}

/// A value that cannot be resolved: a failure of the project's, and not wrong use.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unresolved(String);

impl Source {
    /// With no `names`, all of them.
    pub async fn fetch(
        &self,
        reveal: bool,
        names: &[String],
    ) -> anyhow::Result<BTreeMap<String, Item>> {
        #[derive(Deserialize)]
        struct Winners {
            errors: Vec<Notice>,
            items: BTreeMap<String, Item>,
        }
        let remote = self.connection.open()?;
        let target = Target::project(&remote, &self.target).await?;
        let selection = target.environments(&remote, &self.environment).await?;
        let ids = [
            ("workspaceEnvironmentId", selection.workspace.flatten()),
            ("projectEnvironmentId", selection.project.flatten()),
            (
                "releaseId",
                target.release(&remote, self.release.as_deref()).await?,
            ),
        ];
        let query = url::form_urlencoded::Serializer::new(String::new())
            .extend_pairs(
                ids.into_iter()
                    .filter_map(|(key, id)| Some((key, id?.to_string()))),
            )
            .extend_pairs(self.tag.iter().map(|tag| ("tag", tag)))
            .extend_pairs(names.iter().map(|name| ("name", name)))
            .append_pair("reveal", &reveal.to_string())
            .finish();
        let winners: Winners = remote
            .get(&format!(
                "/projects/{}/values/preview?{query}",
                target.project.id
            ))
            .await?;
        let errors: Vec<_> = winners
            .errors
            .into_iter()
            .map(|error| error.message)
            .collect();
        if errors.is_empty() {
            Ok(winners.items)
        } else {
            Err(Unresolved(errors.join("\n")).into())
        }
    }
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Dotenv,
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
        let items = self.source.fetch(false, &[]).await?;
        let secrets: Vec<_> = items
            .iter()
            .filter(|(_, item)| item.secret)
            .map(|(name, _)| name.as_str())
            .collect();
        if !secrets.is_empty() {
            eprintln!(
                "Secrets are left out: {}. `hushpost exec` passes them to a command.",
                secrets.join(", ")
            );
        }
        let plain: BTreeMap<_, _> = items
            .iter()
            .filter(|(_, item)| !item.secret)
            .map(|(name, item)| (name, &**item.value))
            .collect();
        Ok(super::print(&match self.format {
            Format::Json => serde_json::to_string_pretty(&plain)? + "\n",
            Format::Dotenv => plain
                .into_iter()
                .map(|(name, value)| format!("{name}={}\n", quote(value)))
                .collect(),
        })?)
    }
}

/// The plainest form that a shell and the common dotenv readers agree on. Nothing in it is expanded.
fn quote(value: &str) -> String {
    if value
        .bytes()
        .all(|byte| byte.is_ascii_alphanumeric() || b"_-./:,@+".contains(&byte))
    {
        return value.to_owned();
    }
    // Some readers take `\\` for one backslash even in single quotes.
    if !value.contains(['\'', '\r']) && !value.contains("\\\\") && !value.ends_with('\\') {
        return format!("'{value}'");
    }
    let escaped = ["\\", "\"", "$", "`"]
        .into_iter()
        .fold(value.to_owned(), |text, mark| {
            text.replace(mark, &format!("\\{mark}"))
        });
    // A reader would take a raw carriage return for part of a line's end.
    format!("\"{}\"", escaped.replace('\r', "\\r"))
}
