//! The editable fields of each kind of scope. A request's are in `request.rs`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{AuthFields, RowFields, ScriptsFields};
use crate::model::{Auth, Row, Scripts, Uuid};

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = WorkspaceFields)]
pub struct Workspace {
    pub name: String,
    pub description: String,
    /// What a tag of each group weighs. A group that is not here weighs 1.
    pub tag_weights: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = LibraryFields)]
pub struct Library {
    pub name: String,
    pub description: String,
    pub parent_id: Option<Uuid>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = ProjectFields)]
pub struct Project {
    pub name: String,
    pub description: String,
    /// Sent by each request inside that has no header of the same name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<RowFields>)]
    pub headers: Vec<Row>,
    #[schema(value_type = AuthFields)]
    pub auth: Auth,
    #[schema(value_type = ScriptsFields)]
    pub scripts: Scripts,
    pub library_ids: Vec<Uuid>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = EnvironmentFields)]
pub struct Environment {
    pub name: String,
    pub description: String,
    /// Asked of the project's libraries while this environment is selected.
    pub tags: Vec<String>,
    /// A method other than GET, HEAD or OPTIONS needs `confirm`.
    pub protected: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", default, deny_unknown_fields)]
#[schema(as = FolderFields)]
pub struct Folder {
    pub name: String,
    pub description: String,
    pub parent_id: Option<Uuid>,
    /// Its place among the folders and requests beside it. Last unless given.
    pub position: Option<u32>,
    /// Sent by each request inside that has no header of the same name.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[schema(value_type = Vec<RowFields>)]
    pub headers: Vec<Row>,
    #[schema(value_type = AuthFields)]
    pub auth: Auth,
    #[schema(value_type = ScriptsFields)]
    pub scripts: Scripts,
}
