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
    /// `None` for what version 0.1.0 stored, as is `value_set`.
    pub updated_by: Option<String>,
    pub value_set: Option<ValueSet>,
}

/// Who last wrote a variable's value, and when.
#[derive(Clone, Debug)]
pub struct ValueSet {
    pub at: DateTime,
    pub by: String,
    pub by_id: Uuid,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StoredValue {
    Plain(String),
    /// Sealed for the variable's id.
    Secret(Sealed),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
#[schema(as = Traits)]
pub struct VariableOptions {
    #[schema(required)]
    pub enabled: bool,
    /// The value is not scanned for placeholders.
    #[schema(required)]
    pub literal: bool,
    #[schema(required)]
    pub description: String,
    /// In a library: it is a candidate only when all of these are asked for.
    #[schema(required)]
    pub tags: Vec<String>,
    /// Where an external secret lives. It then has no value of its own.
    #[serde(rename = "ref")]
    #[schema(required)]
    pub reference: Option<String>,
    /// Binds a secret: it goes only to these, each `[scheme://]host[:port]`.
    #[schema(required)]
    pub hosts: Vec<String>,
    /// A bound secret may also stand in the path, the query and the body.
    #[schema(required)]
    pub anywhere: bool,
    /// The name that it had before an import renamed it. Scripts find it by this too.
    #[schema(required)]
    pub alias: Option<String>,
    /// Someone below owner chose the value, and no owner has bound it since. Such a value is not
    /// masked in the first pass, where its masks could spell out another secret.
    ///
    /// Only the store reads and writes this, so no caller or file can set it.
    #[serde(skip)]
    pub below_owner: bool,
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
            below_owner: false,
        }
    }
}

impl Variable {
    /// About how many bytes it takes in memory.
    pub fn size(&self) -> usize {
        let value = match &self.value {
            StoredValue::Plain(text) => text.len(),
            StoredValue::Secret(sealed) => sealed.0.len(),
        };
        size_of::<Self>() + self.name.len() + value
    }

    /// A variable with an empty value.
    pub fn new(scope_id: Uuid, name: String, options: VariableOptions) -> Self {
        let created_at = now();
        Self {
            id: new_id(),
            scope_id,
            name,
            value: StoredValue::Plain(String::new()),
            options,
            revision: 1,
            created_at,
            updated_at: created_at,
            updated_by: None,
            value_set: None,
        }
    }

    pub fn is_secret(&self) -> bool {
        matches!(self.value, StoredValue::Secret(_))
    }

    /// Whether this is a stored secret with no text. An external secret is never empty here,
    /// because only its store knows its value.
    pub fn is_empty_secret(&self) -> bool {
        match &self.value {
            StoredValue::Secret(sealed) => {
                sealed.holds_nothing() && self.options.reference.is_none()
            }
            StoredValue::Plain(_) => false,
        }
    }

    /// What no other variable of its scope may share: its name and its tags, ignoring case.
    pub fn key(&self) -> String {
        let name = self.name.to_ascii_lowercase();
        if self.options.tags.is_empty() {
            return name;
        }

        let mut tags: Vec<_> = self
            .options
            .tags
            .iter()
            .map(|tag| tag.to_lowercase())
            .collect();
        tags.sort();
        // The tags are hashed, because PostgreSQL limits the size of an index entry.
        let digest = hex::encode(Sha256::digest(tags.join("\n")));
        format!("{name} {digest}")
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
    /// It is a stored secret with no text. Never true with `ref`.
    pub empty: bool,
    #[serde(flatten)]
    pub options: VariableOptions,
    pub revision: i64,
    pub created_at: DateTime,
    pub updated_at: DateTime,
    /// `null` for what version 0.1.0 stored, as are the next two.
    #[schema(required)]
    pub updated_by: Option<String>,
    /// When its value was last written.
    #[schema(required)]
    pub value_set_at: Option<DateTime>,
    #[schema(required)]
    pub value_set_by: Option<String>,
}

impl From<Variable> for VariableView {
    fn from(variable: Variable) -> Self {
        let secret = variable.is_secret();
        let empty = variable.is_empty_secret();
        let value = match variable.value {
            StoredValue::Plain(text) => text,
            StoredValue::Secret(_) => MASK.to_owned(),
        };

        Self {
            id: variable.id,
            scope_id: variable.scope_id,
            name: variable.name,
            value,
            secret,
            empty,
            options: variable.options,
            revision: variable.revision,
            created_at: variable.created_at,
            updated_at: variable.updated_at,
            updated_by: variable.updated_by,
            value_set_at: variable.value_set.as_ref().map(|set| set.at),
            value_set_by: variable.value_set.map(|set| set.by),
        }
    }
}
