//! Works out which requests a run executes, and with which data.

use std::collections::HashSet;

use utoipa::ToSchema;

use crate::{
    engine::RunPlan,
    formats::{
        self,
        data::{Cells, Data},
    },
    load,
    model::{Bundle, Kind, Meta, Result, Uuid, json, require},
    service::access::{Access, Execute, Link},
    store::{self, scopes::Part},
};

/// A run keeps its requests in memory, where they take about twice their size in the database.
const COPIES_OF_REQUESTS: usize = 2;

const FOLDER_LINK: Link = Link {
    field: "folderId",
    noun: "folder or request",
    wanted: "a folder of this project",
};

const ONLY_LINK: Link = Link {
    field: "only",
    noun: "folder or request",
    wanted: "a folder or request of this project",
};

/// Which requests a run executes, and how often.
#[derive(ToSchema)]
#[schema(rename_all = "camelCase")]
pub struct RunFields {
    /// Only the requests in this folder, at any depth.
    pub(super) folder_id: Option<Uuid>,
    /// Only these folders and requests.
    #[schema(required = false)]
    pub(super) only: Vec<Uuid>,
    /// Each row's values are overrides for one iteration.
    #[schema(required = false)]
    #[schema(value_type = Vec<std::collections::HashMap<String, serde_json::Value>>)]
    pub(super) data: Vec<json::Object>,
    /// The text of a CSV or JSON file, in place of `data`.
    pub(super) data_text: Option<String>,
    /// As many as there are rows, unless given.
    pub(super) iterations: Option<u32>,
    /// Stop at the first failure.
    #[schema(required = false)]
    pub(super) bail: bool,
}

pub(super) async fn plan(
    access: &Access<Execute>,
    project_name: String,
    fields: RunFields,
) -> Result<RunPlan> {
    require!(
        fields.data.is_empty() || fields.data_text.is_none(),
        "Give `data` or `dataText`, not both."
    );
    if !fields.data.is_empty() || fields.data_text.is_some() {
        access.refuse_if_limited("A data row")?;
    }
    let mut chosen = checked_choice(access, &fields).await?;

    let db = access.app.store.read();
    let contents = Part::Contents(&access.scope);
    load::reserve(store::scopes::size(db, contents).await? * COPIES_OF_REQUESTS).await?;
    let mut bundle = store::scopes::bundle(db, contents).await?;
    bundle
        .scopes
        .retain(|scope| access.bounds.sees(scope.meta.id));
    let mut name = project_name;
    if !chosen.is_empty() {
        name = names_of(&chosen, &bundle);
        bundle.keep_below(&mut chosen);
    }

    let requests = bundle.into_requests();
    let cells = if requests
        .iter()
        .any(|saved| saved.request.fields.settings.like_postman)
    {
        Cells::Postman
    } else {
        Cells::Text
    };
    let data = match fields.data_text {
        Some(text) => {
            load::reserve(formats::data::parsed_bytes(&text)).await?;
            formats::data::read(text.as_bytes(), cells)?
        }
        None => Data {
            rows: fields.data,
            warnings: Vec::new(),
        },
    };
    Ok(RunPlan {
        name,
        requests,
        data: data.rows,
        warnings: data.warnings,
        iterations: fields.iterations,
        bail: fields.bail,
    })
}

/// The ids of the folders and requests to run. None stands for the whole project.
async fn checked_choice(access: &Access<Execute>, fields: &RunFields) -> Result<HashSet<Uuid>> {
    let db = access.app.store.read();
    let is_in_project = |meta: &Meta| meta.project_id == access.scope.project_id;
    let is_folder = |meta: &Meta| is_in_project(meta) && meta.kind == Kind::Folder;
    let is_folder_or_request =
        |meta: &Meta| is_in_project(meta) && matches!(meta.kind, Kind::Folder | Kind::Request);

    let mut chosen = HashSet::new();
    if let Some(id) = fields.folder_id {
        access.check_link(db, id, FOLDER_LINK, is_folder).await?;
        chosen.insert(id);
    }
    for &id in &fields.only {
        if chosen.insert(id) {
            access
                .check_link(db, id, ONLY_LINK, is_folder_or_request)
                .await?;
        }
    }
    Ok(chosen)
}

fn names_of(chosen: &HashSet<Uuid>, bundle: &Bundle) -> String {
    let mut names = Vec::new();
    for scope in &bundle.scopes {
        if chosen.contains(&scope.meta.id) {
            names.push(scope.fields.name());
        }
    }
    names.join(", ")
}
