//! Flat values, for pipelines and deployments.

use serde::Deserialize;
use utoipa::IntoParams;

use super::{call::Call, session};
use crate::{
    engine::{ValuesAsk, Winners},
    model::{
        AuditTarget, Caller, Error, Library, Project, Result, Thing, Tree, Uuid, name, require,
    },
    service::{
        App,
        access::{Access, Granted, Permission, View},
    },
};

/// With the one that every call costs, flat values cost ten credits.
const EXTRA_CREDITS: u32 = 9;

#[derive(Deserialize, IntoParams)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct ValuesQuery {
    /// For `/variablevalues`: a library's id. May repeat.
    #[serde(default)]
    set: Vec<String>,
    /// For a project.
    workspace_environment_id: Option<Uuid>,
    /// For a project.
    project_environment_id: Option<Uuid>,
    /// For a project.
    release_id: Option<Uuid>,
    /// `Group/Tag`. May repeat.
    #[serde(default)]
    tag: Vec<String>,
    /// Only these names. May repeat.
    #[serde(default)]
    name: Vec<String>,
    /// `false` leaves references unexpanded.
    substitute: Option<bool>,
    /// `true` gives the values of secrets.
    reveal: Option<bool>,
    /// For a preview: `true` adds every definition, and why it lost.
    explain: Option<bool>,
}

pub async fn of_libraries(app: &App, caller: &Caller, query: ValuesQuery) -> Result<Winners> {
    let of_a_project = [
        query.workspace_environment_id,
        query.project_environment_id,
        query.release_id,
    ];
    require!(
        of_a_project.iter().all(Option::is_none),
        "Environments and releases belong to the values of a project."
    );
    let mut ids = Vec::new();
    for text in &query.set {
        ids.push(
            text.parse::<Uuid>()
                .map_err(|_| Error::NotFound("library"))?,
        );
    }
    ids.sort();
    ids.dedup();

    let mut libraries = Vec::new();
    for id in &ids {
        libraries.push(Granted::<Thing<Library>, View>::load(app, caller, *id).await?);
    }
    let Some(first) = libraries.first() else {
        return Err(Error::Invalid(
            "Give at least one `set`, the id of a library.".into(),
        ));
    };
    let workspace = first.scope.workspace_id;
    require!(
        libraries
            .iter()
            .all(|library| library.scope.workspace_id == workspace),
        "Every `set` must be a library of one workspace."
    );
    resolve(first, Some(ids), query).await
}

pub async fn of_project(
    project: Granted<Thing<Project>, View>,
    query: ValuesQuery,
) -> Result<Winners> {
    require!(
        query.set.is_empty(),
        "`set` belongs to /variablevalues. A project uses the libraries that it links."
    );
    resolve(&project, None, query).await
}

async fn resolve(
    access: &Access<impl Permission>,
    libraries: Option<Vec<Uuid>>,
    query: ValuesQuery,
) -> Result<Winners> {
    let wants_secrets = query.reveal == Some(true);
    if wants_secrets {
        access.check_may_reveal_values()?;
    }
    access
        .app
        .credits
        .spend(access.caller.credential_id, EXTRA_CREDITS)?;
    for name in &query.name {
        name::check_variable("name", name)?;
    }

    let call = Call {
        workspace_environment_id: Some(query.workspace_environment_id),
        project_environment_id: Some(query.project_environment_id),
        release_id: query.release_id,
        tags: query.tag,
        ..Call::default()
    };
    let mut session = session::open_without_outputs(access, call).await?;

    let mut permit = None;
    if wants_secrets {
        let targets = revealed_scopes(session.tree(), libraries.as_deref().unwrap_or_default());
        permit = Some(access.permit_values_reveal(targets).await?);
    }
    let ask = ValuesAsk {
        libraries,
        names: query.name.into_iter().collect(),
        substitute: query.substitute != Some(false),
        explain: query.explain == Some(true),
        reveal: permit.as_ref().map(|permit| permit as _),
    };
    Ok(session.values(&access.app.engine, &ask).await)
}

/// The libraries that were asked for, or else the project.
fn revealed_scopes(tree: &Tree, library_ids: &[Uuid]) -> Vec<AuditTarget> {
    let mut targets = Vec::new();
    for library in library_ids.iter().filter_map(|id| tree.libraries.get(id)) {
        targets.push(AuditTarget::new(library.meta.id, &library.fields.name));
    }
    if let Some(project) = &tree.project {
        targets.push(AuditTarget::new(project.meta.id, &project.fields.name));
    }
    targets
}
