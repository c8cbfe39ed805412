//! Previewing and executing one request.

use std::collections::HashSet;

use serde::Deserialize;
use utoipa::ToSchema;

use crate::service::{
    access::{Access, Edit, Execute, Granted, Permission, View},
    editing::links,
    editing::uploads,
    sending::recorder::Entry,
};
use crate::{
    engine::{OutputChanges, Outputs, Override, Record, Redacted, Selection, Session},
    model::{
        Environments, Execution, Fields, Preview, Request, Result, Role, SavedRequest, Scope,
        ScopePreview, Thing, Tree, Uuid, json, name, require, tag,
    },
    store::{self, outputs::Owner},
};

/// What a preview or an execution may be given. None of it changes the saved request.
#[derive(Default, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Call {
    #[serde(default)]
    pub overrides: Vec<Override>,
    /// Absent: the saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    pub workspace_environment_id: Option<Option<Uuid>>,
    /// Absent: the saved selection. `null`: none.
    #[serde(default, deserialize_with = "json::present")]
    pub project_environment_id: Option<Option<Uuid>>,
    /// Asked of the project's libraries, beside the tags of the environments.
    #[serde(default)]
    pub tags: Vec<String>,
    pub release_id: Option<Uuid>,
    /// Allows a write under a protected environment.
    #[serde(default)]
    pub confirm: bool,
    /// Unsaved fields of the request.
    #[schema(value_type = Option<Request>)]
    pub draft: Option<json::Object>,
}

pub async fn preview(request: Granted<Thing<Request>, View>, call: Call) -> Result<Preview> {
    let (request, access) = request.into_parts();
    let (session, saved) = open_request(&access, request, call, false).await?;
    Ok(access.app.engine.preview(&session, &saved))
}

pub async fn preview_scope(scope: Granted<Scope, View>, mut call: Call) -> Result<ScopePreview> {
    let (scope, access) = scope.into_parts();
    require!(
        call.draft.is_none(),
        "`draft` is for the preview of a request."
    );
    let (id, engine) = (scope.meta.id, &access.app.engine);
    match &scope.fields {
        Fields::Request(request) => {
            let (session, saved) = open_request(
                &access,
                Thing {
                    meta: scope.meta,
                    fields: (**request).clone(),
                },
                call,
                false,
            )
            .await?;
            return Ok(engine.preview_scope(&session, Some(&saved), id));
        }
        Fields::Environment(_) if scope.meta.project_id.is_some() => {
            call.project_environment_id = Some(Some(id))
        }
        Fields::Environment(_) => call.workspace_environment_id = Some(Some(id)),
        _ => {}
    }
    Ok(engine.preview_scope(&open_session(&access, call).await?, None, id))
}

/// Answers once the history is stored.
pub async fn execute(
    request: Granted<Thing<Request>, Execute>,
    call: Call,
) -> Result<Redacted<Execution>> {
    let (request, access) = request.into_parts();
    let (mut session, saved) = open_request(&access, request, call, true).await?;
    let app = access.app.clone();
    let work = async move {
        let finished = access.app.engine.execute(&mut session, &saved).await;
        let mut reply = finished
            .reply
            .expect("an execution outside a run has a reply");
        tracing::debug!(id = %reply.header.id, outcome = ?reply.outcome, "executed");
        let entry = access.to_store(
            &session.tree,
            finished.records,
            session.outputs.take_changes(),
        );
        if access.app.recorder.record(entry).await.is_err() {
            reply.warn_not_stored();
        }
        reply
    };
    app.detach(work).await
}

impl<P> Access<P> {
    /// What there is to store after an execution.
    pub(in crate::service) fn to_store(
        &self,
        tree: &Tree,
        records: Vec<Record>,
        outputs: OutputChanges,
    ) -> Entry {
        Entry {
            audit: records
                .iter()
                .filter_map(|record| self.audit_execution(tree, record))
                .collect(),
            executions: records
                .into_iter()
                .map(|record| record.archive(&self.app.engine.keyring))
                .collect(),
            outputs,
            ..Entry::new(self.owner())
        }
    }

    pub(in crate::service) fn owner(&self) -> Owner {
        Owner {
            project: self.scope.project_id.unwrap_or_default(),
            account: self.caller.account.id,
        }
    }
}

/// `sending` also loads the content of its files.
pub(in crate::service) async fn open_request(
    access: &Access<impl Permission>,
    mut request: Thing<Request>,
    mut call: Call,
    sending: bool,
) -> Result<(Session, SavedRequest)> {
    let db = access.app.store.read();
    if let Some(draft) = call.draft.take() {
        access.upgrade::<Edit>("A draft")?;
        request.fields = json::fields(json::patched(&request.fields, draft))?;
        request.fields.check()?;
        links::check(db, access, &request.clone().widen()).await?;
    }
    let variables = access.own_variables().await?.to_vec();
    let (mut session, saved) = (
        open_session(access, call).await?,
        SavedRequest { request, variables },
    );
    session.uploads = uploads::needed(
        access,
        session.tree.providers.iter().chain([&saved]),
        sending,
    )
    .await?;
    Ok((session, saved))
}

/// Loads all that is shared by the requests of a project, in a fixed number of queries.
pub(in crate::service) async fn open_session(
    access: &Access<impl Permission>,
    call: Call,
) -> Result<Session> {
    let Call {
        overrides,
        workspace_environment_id: workspace,
        project_environment_id: project,
        tags,
        release_id,
        confirm,
        draft: _,
    } = call;
    check_overrides(&overrides)?;
    let (db, tree, selection) = (
        access.app.store.read(),
        access.tree().await?,
        Selection { workspace, project },
    );
    links::check_environments(
        db,
        access,
        selection.over(Environments::default()),
        Some(&tree),
    )
    .await?;
    let flight = access
        .app
        .engine
        .flight(access.owner().project, access.caller.account.id);
    let outputs = Outputs::new(store::outputs::list(db, access.owner()).await?);
    let mut session = Session::new(tree, access.caller.account.name.clone(), outputs);
    (session.selection, session.overrides, session.tags) =
        (selection, overrides, tag::normalize("tags", &tags)?);
    (session.flight, session.confirm, session.restricted) =
        (flight, confirm, access.role < Role::Editor);
    if let Some(id) = release_id {
        session.release = Some(access.release(id).await?);
    }
    Ok(session)
}

fn check_overrides(overrides: &[Override]) -> Result<()> {
    let mut seen = HashSet::new();
    for (index, given) in overrides.iter().enumerate() {
        name::check_variable(&format!("overrides[{index}].name"), &given.name)?;
        name::check_value(&format!("overrides[{index}].value"), given.value.size())?;
        require!(
            seen.insert(&given.name),
            "`overrides` has `{}` twice.",
            given.name
        );
    }
    Ok(())
}
