//! A variable as it is stored, and as it is shown.

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::model::{DateTime, MASK, Sealed, Uuid, new_id, now};

#[derive(Clone, Debug)]
pub struct Variable {
    pub id: Uuid,
    pub scope_id: Uuid,
    pub name: String,
    pub value: StoredValue,
    pub options: VariableOptions,
    pub revision: i64,
    pub created_at: DateTime,
    pub updated_at: DateTime,
}

#[derive(Clone, Debug)]
pub enum StoredValue {
    Plain(String),
    /// Sealed for the variable's id.
    Secret(Sealed),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[schema(as = Traits)]
pub struct VariableOptions {
    pub enabled: bool,
    /// The value is not scanned for placeholders.
    pub literal: bool,
    pub description: String,
    /// In a library: it is a candidate only when all of these are asked for.
    pub tags: Vec<String>,
    /// Where an external secret lives. It then has no value of its own.
    #[serde(rename = "ref")]
    pub reference: Option<String>,
    /// Binds a secret: it goes only to these, each `[scheme://]host[:port]`.
    pub hosts: Vec<String>,
    /// A bound secret may also stand in the path, the query and the body.
    pub anywhere: bool,
    /// The name that it had before an import renamed it. Scripts find it by this too.
    pub alias: Option<String>,
}

impl Default for VariableOptions {
    fn default() -> Self {
        Self {
            enabled: true,
            literal: false,
            description: String::new(),
            tags: Vec::new(),
            reference: None,
            hosts: Vec::new(),
            anywhere: false,
            alias: None,
        }
    }
}

impl Variable {
    /// A variable with an empty value.
    pub fn new(scope_id: Uuid, name: String, options: VariableOptions) -> Self {
        let (time, value) = (now(), StoredValue::Plain(String::new()));
        Self {
            id: new_id(),
            scope_id,
            name,
            value,
            options,
            revision: 1,
            created_at: time,
            updated_at: time,
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self.value, StoredValue::Secret(_))
    }

    /// What no other variable of its scope may share.
    pub fn key(&self) -> String {
        let mut tags: Vec<_> = self
            .options
            .tags
            .iter()
            .map(|tag| tag.to_lowercase())
            .collect();
        tags.sort();
        // Hashed, because PostgreSQL limits the size of an index entry.
        let tags = if tags.is_empty() {
            String::new()
        } else {
            format!(" {}", hex::encode(Sha256::digest(tags.join("\n"))))
        };
        self.name.to_ascii_lowercase() + &tags
    }
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Variable)]
pub struct VariableView {
    pub id: Uuid,
    pub scope_id: Uuid,
    pub name: String,
    /// `********` for a secret.
    pub value: String,
    pub secret: bool,
    #[serde(flatten)]
    pub options: VariableOptions,
    pub revision: i64,
    pub created_at: DateTime,
    pub updated_at: DateTime,
}

impl From<Variable> for VariableView {
    fn from(
        Variable {
            id,
            scope_id,
            name,
            value,
            options,
            revision,
            created_at,
            updated_at,
        }: Variable,
    ) -> Self {
        let (value, secret) = match value {
            StoredValue::Plain(text) => (text, false),
            StoredValue::Secret(_) => (MASK.to_owned(), true),
        };
        Self {
            id,
            scope_id,
            name,
            value,
            secret,
            options,
            revision,
            created_at,
            updated_at,
        }
    }
}
