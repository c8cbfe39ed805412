//! The entries of a workspace's change log. They hold names and ids, and never a value.

use serde::{Deserialize, Serialize, Serializer};
use utoipa::ToSchema;

use crate::model::{DateTime, Meta, Scope, ThingKind, Uuid, Variable};

/// One write to a workspace.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Change {
    /// Pass it as `cursor` for the entries after this one.
    #[serde(rename = "id", serialize_with = "as_text")]
    #[schema(value_type = String)]
    pub number: i64,
    pub at: DateTime,
    pub actor: String,
    pub actor_id: Uuid,
    /// Such as `request.update` or `variable.delete`. Later versions may add actions.
    pub action: String,
    pub target_id: Uuid,
    pub target_name: String,
    pub workspace_id: Uuid,
    #[schema(required)]
    pub project_id: Option<Uuid>,
    /// For a variable: the scope that holds it.
    #[schema(required)]
    pub scope_id: Option<Uuid>,
    /// The target's, after the change. `null` for what has none.
    #[schema(required)]
    pub revision: Option<i64>,
}

fn as_text<S: Serializer>(number: &i64, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(number)
}

/// The second half of an action's name. The names are stored, so none may change.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Verb {
    Create,
    Update,
    Delete,
    /// From the bin. Restoring a version is an update.
    Restore,
    Purge,
    Duplicate,
    Import,
}

/// The first half of an action's name.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "camelCase")]
pub enum Subject {
    Release,
    Upload,
    Execution,
    #[serde(untagged)]
    Thing(ThingKind),
}

/// What was changed.
pub struct ChangeTarget {
    pub subject: Subject,
    pub id: Uuid,
    pub name: String,
    pub workspace_id: Uuid,
    pub project_id: Option<Uuid>,
    pub scope_id: Option<Uuid>,
    pub revision: Option<i64>,
}

impl ChangeTarget {
    /// For what has no revisions. `place` is any scope of its project.
    pub fn new(subject: Subject, id: Uuid, name: &str, place: &Meta) -> Self {
        Self {
            subject,
            id,
            name: name.to_owned(),
            workspace_id: place.workspace_id,
            project_id: place.project_id,
            scope_id: None,
            revision: None,
        }
    }

    pub fn of_scope(Scope { meta, fields }: &Scope) -> Self {
        let subject = Subject::Thing(meta.kind.into());
        Self {
            revision: Some(meta.revision),
            ..Self::new(subject, meta.id, fields.name(), meta)
        }
    }

    pub fn of_variable(variable: &Variable, holder: &Meta) -> Self {
        let subject = Subject::Thing(ThingKind::Variable);
        Self {
            scope_id: Some(variable.scope_id),
            revision: Some(variable.revision),
            ..Self::new(subject, variable.id, &variable.name, holder)
        }
    }
}
