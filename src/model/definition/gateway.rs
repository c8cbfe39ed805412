//! A gateway: a base URL at which curl or an SDK can use a project's auth.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Environments, Result, Uuid, credentials, percent, require, template};

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = GatewayFields)]
pub struct Gateway {
    pub name: String,
    pub description: String,
    /// What the base URL stands for, such as `{{baseUrl}}`.
    pub url: String,
    /// The folder whose requests, variables and auth it uses. `null` for the whole project.
    pub folder_id: Option<Uuid>,
    pub workspace_environment_id: Option<Uuid>,
    pub project_environment_id: Option<Uuid>,
    pub allow: Allow,
}

/// Which calls a gateway passes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum Allow {
    /// Those with the method and the path of a saved request.
    #[default]
    Saved,
    /// Each path below `url`.
    Any,
}

/// What follows the base URL in a call to a gateway. It is the caller's text, as it came.
#[derive(Clone, Debug, Serialize)]
pub struct UrlTail {
    /// Empty, or from its first `/`.
    pub path: String,
    /// Without the `?`.
    pub query: Option<String>,
}

/// One `name=value` of a query, decoded.
pub struct QueryPair {
    pub name: String,
    pub value: String,
}

impl UrlTail {
    /// The other pairs stay as they were spelled.
    pub fn drop_pairs(&mut self, is_dropped: impl Fn(QueryPair) -> bool) {
        let Some(query) = &self.query else {
            return;
        };
        let is_kept = |pair: &&str| {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            !is_dropped(QueryPair {
                name: percent::decode(name),
                value: percent::decode(value),
            })
        };
        let kept: Vec<_> = query.split('&').filter(is_kept).collect();
        self.query = (!kept.is_empty()).then(|| kept.join("&"));
    }
}

impl Gateway {
    pub fn environments(&self) -> Environments {
        Environments {
            workspace_environment_id: self.workspace_environment_id,
            project_environment_id: self.project_environment_id,
        }
    }

    pub fn check(&self) -> Result<()> {
        require!(
            !self.url.trim().is_empty(),
            "`url` is required, such as {{{{baseUrl}}}}."
        );
        let password = credentials::in_url(&self.url).map(|range| &self.url[range]);
        require!(
            password.is_none_or(template::has_placeholder),
            "`url` holds a password, which every member could read. Save it as a secret, and use \
             its placeholder."
        );
        Ok(())
    }
}
