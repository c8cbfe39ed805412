//! Loads what the engine needs for a call, in a fixed number of queries.

use std::{collections::BTreeSet, sync::Arc};

use futures_util::future::BoxFuture;

use super::{
    call::Call,
    within_limits::{check_saved_environments, check_within_limits},
};
use crate::{
    engine::{AccessCheck, Connector, Outputs, Session, SessionCaller, SessionInput, Trust},
    load,
    model::{
        ApprovalRule, Code, Notice, Output, OutputKind, Request, Result, Role, SavedRequest, Thing,
        Tree, Via, json, tag,
    },
    service::{
        access::{Access, AccessWatch, Edit, Execute, Permission, Person},
        connectors,
        editing::{links, secret_stores, uploads},
    },
    store::outputs::Owner,
};

/// For what concerns no request, such as a list of outputs.
pub async fn open(access: &Access<impl Permission>, call: Call) -> Result<Session> {
    let tree = access.tree().await?;
    let mut input = load_shared(access, &tree, call).await?;
    input.outputs = load_outputs(access).await?;
    Ok(Session::new(&access.app.engine, tree, input))
}

/// For flat values, which are the same for every member.
pub async fn open_without_outputs(access: &Access<impl Permission>, call: Call) -> Result<Session> {
    let tree = access.tree().await?;
    let input = load_shared(access, &tree, call).await?;
    Ok(Session::new(&access.app.engine, tree, input))
}

/// For showing a request. Its files come without their content.
pub async fn open_to_show(
    access: &Access<impl Permission>,
    call: Call,
    request: &SavedRequest,
) -> Result<Session> {
    let tree = access.tree().await?;
    check_saved_environments(access, &tree, &call, [request])?;
    let mut input = load_shared(access, &tree, call).await?;
    input.outputs = load_outputs(access).await?;
    input.uploads = uploads::used_by(access, [request]).await?;
    Ok(Session::new(&access.app.engine, tree, input))
}

/// For sending these requests, and any logins that they need.
pub async fn open_to_send(
    access: &Access<Execute>,
    call: Call,
    requests: &[SavedRequest],
) -> Result<Session> {
    let tree = access.tree().await?;
    let mut input = load_to_send(access, &tree, call, requests).await?;
    input.outputs = load_outputs(access).await?;
    Ok(Session::new(&access.app.engine, tree, input))
}

/// For a call to a gateway. `names_in_url` keep the values that the team saved.
pub async fn open_for_gateway(
    access: &Access<Execute>,
    call: Call,
    names_in_url: BTreeSet<&str>,
) -> Result<Session> {
    let tree = access.tree().await?;
    let mut input = load_to_send(access, &tree, call, &[]).await?;

    // One more read would be a good part of the latency that a gateway adds. The access check was
    // a moment ago, and a token that is stored just then costs at worst a second login.
    if access.had_outputs {
        let mut outputs = read_outputs(access).await?;
        outputs.retain(|output| {
            !names_in_url.contains(output.options.name.as_str())
                || output.options.kind != OutputKind::Value
        });
        input.outputs = Outputs::new(outputs);
    }

    // Whatever its caller's role, what comes through a gateway is not the team's text.
    input.caller.trust = Trust::Restricted;
    // A limited caller cannot confirm there, so a person does that by approving.
    if let Some(limits) = &mut input.caller.limits
        && limits.approval.is_none()
    {
        Arc::make_mut(limits).approval = Some(ApprovalRule::Protected);
    }
    Ok(Session::new(&access.app.engine, tree, input))
}

/// Without the outputs. They are read after this has taken the cache of tokens, so that no new
/// token is missed.
async fn load_to_send(
    access: &Access<Execute>,
    tree: &Tree,
    call: Call,
    requests: &[SavedRequest],
) -> Result<SessionInput> {
    let via = call.via;
    check_saved_environments(access, tree, &call, requests)?;
    let mut input = load_shared(access, tree, call).await?;
    if via == Via::Me {
        connectors::wait_for(&access.app, access.caller.account.id).await;
    }

    let owner = access.owner();
    input.tokens = access.app.engine.token_cache(owner.project, owner.account);

    let db = access.app.store.read();
    let with_logins = requests.iter().chain(&tree.logins);
    let files = uploads::used_by(access, with_logins).await?;
    uploads::reserve_memory_for(files.values()).await?;
    for (id, upload) in files {
        let upload = uploads::with_content(db, &access.app, upload).await?;
        input.uploads.insert(id, upload);
    }
    input.caller.access = Some(Arc::new(AccessWatch::new(access.clone(), via)));
    Ok(input)
}

/// The request with its own variables, and with the fields of a draft in place of its saved ones.
pub async fn load_request(
    access: &Access<impl Permission>,
    mut request: Thing<Request>,
    draft: Option<json::Object>,
) -> Result<SavedRequest> {
    if let Some(draft) = draft {
        access.upgrade::<Edit>("A draft")?;
        request.fields = json::fields(json::patched(&request.fields, draft))?;
        request.fields.check()?;
        links::check(access.app.store.read(), access, &request.clone().widen()).await?;
    }
    let variables = access.own_variables().await?.to_vec();
    Ok(SavedRequest { request, variables })
}

/// Checks the call, and loads what does not depend on who makes it.
async fn load_shared(
    access: &Access<impl Permission>,
    tree: &Tree,
    call: Call,
) -> Result<SessionInput> {
    check_within_limits(access, tree, &call)?;
    call.check_overrides()?;
    load::expect_work_on(tree.size_of_variables()).await;

    let selection = call.selection();
    let db = access.app.store.read();
    links::check_environments(db, access, selection.alone(), Some(tree)).await?;
    let tags = tag::normalize("tags", &call.tags)?;
    let release = match call.release_id {
        Some(id) => Some(access.release(id).await?),
        None => None,
    };

    let trust = if access.role >= Role::Editor {
        Trust::Editor
    } else {
        Trust::Restricted
    };
    Ok(SessionInput {
        caller: SessionCaller {
            name: access.caller.account.name.clone(),
            account_id: Some(access.caller.account.id),
            trust,
            limits: access.bounds.limits().cloned(),
            confirmed: call.confirm,
            is_private: call.private,
            access: None,
            connector: connector_for(access, call.via)?,
        },
        selection,
        overrides: call.overrides,
        tags,
        release,
        loan_check: secret_stores::loan_check(&access.app, tree),
        ..SessionInput::default()
    })
}

/// Whoever runs a connector can read the plain traffic, and so the secrets that are not bound.
fn connector_for(access: &Access<impl Permission>, via: Via) -> Result<Option<Arc<dyn Connector>>> {
    if via == Via::Server {
        return Ok(None);
    }
    access.upgrade::<Edit>("Sending from your own machine")?;
    let person = Person::try_from(access.caller.clone())?;
    Ok(Some(connectors::of_person(&access.app, &person)))
}

async fn load_outputs(access: &Access<impl Permission>) -> Result<Outputs> {
    read_outputs(access).await.map(Outputs::new)
}

async fn read_outputs(access: &Access<impl Permission>) -> Result<Vec<Output>> {
    let mut stored = access.app.store.outputs(access.owner()).await?;
    stored.retain(|output| access.bounds.allows_environments(output.environments));
    load::expect_work_on(stored.iter().map(|output| output.value.0.len()).sum()).await;
    Ok(stored)
}

impl<P> Access<P> {
    /// Whose outputs the caller works with.
    pub(in crate::service) fn owner(&self) -> Owner {
        Owner {
            workspace: self.scope.workspace_id,
            project: self.scope.project_id.unwrap_or_default(),
            account: self.caller.account.id,
        }
    }
}

impl AccessCheck for AccessWatch {
    fn check(&self) -> BoxFuture<'_, Result<(), Notice>> {
        Box::pin(async {
            let message = match self.still_holds().await {
                Ok(true) => return Ok(()),
                Ok(false) => "The caller's access ended, so nothing more was sent.",
                Err(error) => {
                    tracing::error!(cause = error.cause(), "an execution was stopped");
                    "The caller's access could not be checked, so nothing more was sent."
                }
            };
            Err(Notice::new(Code::Cancelled, message))
        })
    }
}
