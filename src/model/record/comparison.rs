//! How one state of a project differs from another.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::model::{Kind, Uuid};

#[derive(Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Comparison {
    pub added: Vec<ComparedThing>,
    pub changed: Vec<ComparedThing>,
    pub removed: Vec<ComparedThing>,
    /// What could not be decided.
    pub conflicts: Vec<ComparedThing>,
}

/// A project, environment, folder or request that differs.
#[derive(Debug, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct ComparedThing {
    /// `null` unless it is a request that exists.
    #[schema(required)]
    pub request_id: Option<Uuid>,
    /// For a thing that does not exist yet, this is provisional.
    pub scope_id: Uuid,
    pub kind: Kind,
    pub name: String,
    /// `null` unless it is a request.
    #[schema(required)]
    pub method: Option<String>,
    /// As typed, without the query. `null` unless it is a request.
    #[schema(required)]
    pub url: Option<String>,
    /// The folders that hold it, from the top.
    pub folders: Vec<String>,
    pub fields: Vec<ComparedField>,
}

#[derive(Debug, Serialize, Deserialize, ToSchema)]
pub struct ComparedField {
    /// Such as `url` or `query.limit.value`. The field `exists` stands for the whole thing.
    pub field: String,
    /// As text to show. `null` if it is absent or has its default.
    #[schema(required)]
    pub current: Option<String>,
    #[schema(required)]
    pub incoming: Option<String>,
}

impl Comparison {
    pub fn is_empty(&self) -> bool {
        let lists = [&self.added, &self.changed, &self.removed, &self.conflicts];
        lists.iter().all(|list| list.is_empty())
    }
}

impl ComparedThing {
    /// Such as "request Orders / Create".
    pub fn title(&self) -> String {
        let mut names = self.folders.clone();
        names.push(self.name.clone());
        format!("{} {}", self.kind.noun(), names.join(" / "))
    }
}
