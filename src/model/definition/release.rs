//! Releases: a project's definitions, frozen under a version.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::model::{DateTime, Result, Tree, Uuid, json, name};

#[derive(Clone, Debug)]
pub struct Release {
    pub id: Uuid,
    pub project_id: Uuid,
    pub fields: ReleaseFields,
    pub created_at: DateTime,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = Release)]
pub struct ReleaseView {
    pub id: Uuid,
    pub project_id: Uuid,
    pub version: String,
    pub description: String,
    /// `{{$release.a.b}}` reads it.
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    pub data: json::Object,
    pub created_at: DateTime,
}

impl From<Release> for ReleaseView {
    fn from(release: Release) -> Self {
        Self {
            id: release.id,
            project_id: release.project_id,
            version: release.fields.version,
            description: release.fields.description,
            data: release.fields.data,
            created_at: release.created_at,
        }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ReleaseFields {
    pub version: String,
    pub description: String,
    /// `{{$release.a.b}}` reads it.
    #[schema(value_type = std::collections::HashMap<String, Value>)]
    pub data: json::Object,
}

/// A release with the scopes and definitions that it froze.
#[derive(Debug)]
pub struct Frozen {
    pub release: Release,
    pub tree: Tree,
}

impl ReleaseFields {
    pub fn check(&self) -> Result<()> {
        name::check_label("version", &self.version)?;
        name::check_value("data", json::text(self).len())
    }

    /// `version`, or a dotted path into the data.
    pub fn lookup(&self, path: &str) -> Option<String> {
        if path == "version" {
            return Some(self.version.clone());
        }

        let mut steps = path.split('.');
        let mut found = self.data.get(steps.next()?)?;
        for step in steps {
            found = match found {
                Value::Array(items) => items.get(step.parse::<usize>().ok()?)?,
                other => other.get(step)?,
            };
        }

        match found {
            Value::String(text) => Some(text.clone()),
            other => Some(other.to_string()),
        }
    }
}
