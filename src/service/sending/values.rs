//! Flat values, for pipelines and deployments.

use serde::Deserialize;
use utoipa::IntoParams;

use crate::service::{
    App,
    access::{Access, Granted, Permission, View},
    sending::execute::{Call, open_session},
};
use crate::{
    engine::{Outputs, ValuesAsk, Winners},
    model::{AuditTarget, Caller, Error, Library, Project, Result, Thing, Uuid, name, require},
};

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
    let of_project = query
        .workspace_environment_id
        .or(query.project_environment_id)
        .or(query.release_id);
    require!(
        of_project.is_none(),
        "Environments and releases belong to the values of a project."
    );
    let mut sets: Vec<Uuid> = query
        .set
        .iter()
        .map(|id| id.parse().map_err(|_| Error::NotFound("library")))
        .collect::<Result<_>>()?;
    sets.sort();
    sets.dedup();
    let mut libraries = Vec::new();
    for id in &sets {
        libraries.push(Granted::<Thing<Library>, View>::load(app, caller, *id).await?);
    }
    let first = libraries
        .first()
        .ok_or_else(|| Error::Invalid("Give at least one `set`, the id of a library.".into()))?;
    let together = libraries
        .iter()
        .all(|library| library.scope.workspace_id == first.scope.workspace_id);
    require!(together, "Every `set` must be a library of one workspace.");
    resolve(first, Some(sets), query).await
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
    let reveal = query.reveal == Some(true);
    if reveal {
        access.check_may_reveal_values()?;
    }
    // Ten in all, with the one that every call costs.
    access.app.credits.spend(access.caller.credential_id, 9)?;
    query
        .name
        .iter()
        .try_for_each(|name| name::check_variable("name", name))?;
    let call = Call {
        workspace_environment_id: Some(query.workspace_environment_id),
        project_environment_id: Some(query.project_environment_id),
        release_id: query.release_id,
        tags: query.tag,
        ..Call::default()
    };
    let mut session = open_session(access, call).await?;
    session.outputs = Outputs::default();
    if reveal {
        let name = |id: &Uuid| {
            session
                .tree
                .libraries
                .get(id)
                .map_or("", |it| &it.fields.name)
        };
        let project = session
            .tree
            .project
            .iter()
            .map(|it| (it.meta.id, it.fields.name.as_str()));
        let targets: Vec<_> = libraries
            .iter()
            .flatten()
            .map(|id| (*id, name(id)))
            .chain(project)
            .map(|(id, name)| AuditTarget::new(id, name))
            .collect();
        access.permit_values_reveal(targets).await?;
    }
    let (substitute, explain) = (query.substitute != Some(false), query.explain == Some(true));
    let ask = ValuesAsk {
        libraries,
        names: query.name.into_iter().collect(),
        substitute,
        reveal,
        explain,
    };
    Ok(access.app.engine.values(&mut session, &ask).await)
}
