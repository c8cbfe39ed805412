//! Fetches a project's values, for `hushpost values` and `hushpost exec`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zeroize::Zeroizing;

use crate::{
    cli::remote::{Connection, target::Target},
    model::{Notice, Uuid},
};

/// Which project's values are wanted, and under which choices.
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

#[derive(Clone, Copy, PartialEq)]
pub enum Secrets {
    Masked,
    Revealed,
}

#[derive(Deserialize)]
pub struct FlatValue {
    pub value: Zeroizing<String>,
    pub secret: bool,
}

/// By name.
pub type FlatValues = BTreeMap<String, FlatValue>;

/// Some values cannot be resolved. That is a fault of the project, and not a wrong use of the
/// command, so it has an exit status of its own.
#[derive(Debug, thiserror::Error)]
#[error("{}", .messages.join("\n"))]
pub struct Unresolved {
    messages: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ValuesQuery<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    workspace_environment_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    project_environment_id: Option<Uuid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    release_id: Option<Uuid>,
    tag: &'a [String],
    name: &'a [String],
    reveal: bool,
}

#[derive(Deserialize)]
struct ValuesReply {
    errors: Vec<Notice>,
    items: FlatValues,
}

impl Source {
    /// Fetches the values of `names`, or all values if there are no names.
    pub async fn fetch(&self, secrets: Secrets, names: &[String]) -> anyhow::Result<FlatValues> {
        let remote = self.connection.open()?;
        let target = Target::find_project(&remote, &self.target).await?;
        let environments = target.environments(&remote, &self.environment).await?;
        let query = serde_html_form::to_string(ValuesQuery {
            workspace_environment_id: environments.workspace_environment_id,
            project_environment_id: environments.project_environment_id,
            release_id: target.release(&remote, self.release.as_deref()).await?,
            tag: &self.tag,
            name: names,
            reveal: secrets == Secrets::Revealed,
        })?;

        let path = format!("/projects/{}/values/preview?{query}", target.project.id);
        let ValuesReply { errors, items } = remote.get(&path).await?;
        if !errors.is_empty() {
            let messages = errors.into_iter().map(|error| error.message).collect();
            return Err(Unresolved { messages }.into());
        }
        Ok(items)
    }
}
