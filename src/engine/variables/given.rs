//! Values that exist for one call, and live only in memory.

use std::collections::BTreeSet;

use serde::Deserialize;
use utoipa::ToSchema;

use super::Author;
use crate::engine::secrets::{Secrecy, Secret};

/// A value for one call. It is never stored.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub name: String,
    #[schema(value_type = String)]
    pub value: Secret,
    #[serde(default)]
    pub secret: bool,
}

/// An override, a cell of a data row, or what a script set with `pm.variables.set`.
#[derive(Clone, Default)]
pub struct GivenValue {
    pub name: String,
    pub value: Secret,
    pub secrecy: Secrecy,
    /// For a cell: the column's own name, if that is outside the rule for names.
    pub alias: Option<String>,
    /// The value is JSON other than a string, and scripts get it as such.
    pub is_json: bool,
    pub from_script: Option<ScriptText>,
}

/// What is known of a text that a script saved.
#[derive(Clone)]
pub struct ScriptText {
    pub author: Author,
    /// The placeholders in it that may call for a secret.
    pub trusted_names: BTreeSet<String>,
}

impl From<Override> for GivenValue {
    fn from(given: Override) -> Self {
        Self {
            name: given.name,
            value: given.value,
            secrecy: Secrecy::marked_if(given.secret),
            ..Self::default()
        }
    }
}
