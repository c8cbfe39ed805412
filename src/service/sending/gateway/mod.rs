//! A call through a gateway.
//!
//! ```text
//! open ─┬─ relay ─ a whole reply, or a head and pieces
//!       └─ ask for an approval ─ wait ─ open again
//! ```

mod relay;

use std::{sync::Arc, time::Duration};

use tokio::time::Instant;

pub use self::relay::{Outcome, Passage, Pieces};
use super::{
    approvals::{self, BlockedCall, Wait},
    call::Call,
    session,
    target::Opened,
};
use crate::{
    engine::{GatewayCall, GatewayRoutes},
    load,
    model::{ApprovalStatus, Code, Error, Gateway, Notice, Result, Thing, new_id},
    service::access::{Access, Execute, Granted},
    store::{self, scopes::Part},
};

const LONGEST_WAIT_FOR_APPROVAL: Duration = Duration::from_secs(120);

/// A body is in memory as the call's, as the request's, and then as any request's is.
const COPIES_OF_A_BODY: usize = 2;

pub struct Incoming {
    pub call: GatewayCall,
    /// It has `Hushpost-Confirm: true`.
    pub confirm: bool,
    /// Where people reach the server.
    pub server_url: String,
}

pub async fn pass(
    mut gateway: Granted<Thing<Gateway>, Execute>,
    incoming: Incoming,
) -> Result<Passage> {
    load::reserve(incoming.call.size() * COPIES_OF_A_BODY).await?;
    let deadline = Instant::now() + LONGEST_WAIT_FOR_APPROVAL;
    loop {
        let mut opened = open(&gateway, &incoming).await?;
        if !lacks_approval(&mut opened).await? {
            return relay::start(opened).await;
        }

        if let Some(refusal) =
            Box::pin(wait_for_approval(opened, deadline, &incoming.server_url)).await?
        {
            return Ok(refusal);
        }
        // The gateway, its requests and the caller's access may all have changed meanwhile.
        let id = gateway.scope.id;
        gateway = gateway.load_again(id).await?;
    }
}

async fn open(
    gateway: &Granted<Thing<Gateway>, Execute>,
    incoming: &Incoming,
) -> Result<Opened<Execute>> {
    let access: &Access<Execute> = gateway;
    if !access
        .bounds
        .allows_environments(gateway.thing.fields.environments())
    {
        let refusal = "This gateway's environment is outside your limits.";
        return Err(Error::Forbidden(refusal.into()));
    }

    let routes = routes_of(gateway).await?;
    let call = Call {
        confirm: incoming.confirm && !access.bounds.is_limited(),
        ..under_environments_of(&gateway.thing.fields)
    };
    let mut session = session::open_for_gateway(access, call, routes.names_in_url()).await?;
    let is_in_reach = |id| access.bounds.sees_all_of(id);
    let saved = session.take_gateway_call(&routes, &incoming.call, &is_in_reach);
    Ok(Opened {
        access: access.clone(),
        saved,
        session,
    })
}

fn under_environments_of(gateway: &Gateway) -> Call {
    Call {
        workspace_environment_id: Some(gateway.workspace_environment_id),
        project_environment_id: Some(gateway.project_environment_id),
        ..Call::default()
    }
}

/// They are the same for every caller, until the workspace changes.
async fn routes_of(gateway: &Granted<Thing<Gateway>, Execute>) -> Result<Arc<GatewayRoutes>> {
    let load = async { Box::pin(load_routes(gateway)).await };
    gateway
        .app
        .gateways
        .get(gateway.scope.id, gateway.generation, load)
        .await
}

async fn load_routes(gateway: &Granted<Thing<Gateway>, Execute>) -> Result<GatewayRoutes> {
    let fields = &gateway.thing.fields;
    let contents = Part::Contents(&gateway.scope);
    gateway.reserve_memory_for(contents).await?;
    let mut bundle = store::scopes::bundle(gateway.app.store.read(), contents).await?;
    if let Some(folder) = fields.folder_id {
        bundle.keep_below(&mut [folder].into());
    }

    let session = session::open_without_outputs(gateway, under_environments_of(fields)).await?;
    Ok(load::compute_long(|| {
        session.gateway_routes(gateway.thing.clone(), bundle.into_requests())
    }))
}

/// It spends the approval that this very call has, if it has one.
async fn lacks_approval(opened: &mut Opened<Execute>) -> Result<bool> {
    let Opened {
        access,
        saved,
        session,
    } = opened;
    if !access.bounds.is_limited() {
        return Ok(false);
    }
    let Some(need) = session.approval_need(&access.app.engine, saved) else {
        return Ok(false);
    };
    Box::pin(approvals::spend_any(access, session, saved, &need)).await?;
    Ok(session.approval_need(&access.app.engine, saved).is_some())
}

/// Records the call as blocked, and asks. `None` once a person has approved it.
async fn wait_for_approval(
    opened: Opened<Execute>,
    deadline: Instant,
    server_url: &str,
) -> Result<Option<Passage>> {
    let Opened {
        access,
        saved,
        mut session,
    } = opened;
    let execution_id = new_id();
    let mut executed = session
        .execute(&access.app.engine, &saved, execution_id, None)
        .await;
    let blocked = BlockedCall {
        access: &access,
        tree: session.tree(),
        saved: &saved,
        offered: None,
        next_step: "Once it is approved, the same call goes through.",
    };
    blocked.ask(&mut executed).await;
    let entry = access.to_store(session.tree(), executed.records, Vec::new());
    access.app.recorder.record(entry).await.ok();

    let refusal = |error| {
        Ok(Some(Passage {
            execution_id,
            outcome: Outcome::Blocked(error),
        }))
    };
    let mut error = executed.reply.error.clone().ok_or(Error::Internal)?;
    let Some(id) = executed.reply.header.approval_id else {
        return refusal(error);
    };
    drop(session);

    let time_left = deadline.saturating_duration_since(Instant::now());
    let wait = Wait {
        wait_ms: Some(time_left.as_millis() as u64),
    };
    let approval =
        approvals::read(Granted::load(&access.app, &access.caller, id).await?, wait).await?;
    match approval.status {
        ApprovalStatus::Approved => Ok(None),
        // Another call that was the same has spent it.
        ApprovalStatus::Used if Instant::now() < deadline => Ok(None),
        ApprovalStatus::Denied => {
            let person = approval.decided_by.unwrap_or_default();
            refusal(Notice::new(
                Code::NotAllowed,
                format!("{person} denied this call."),
            ))
        }
        _ => {
            error.message += &format!(
                " It can be decided at {}",
                approvals::page_url(server_url, id)
            );
            refusal(error)
        }
    }
}
