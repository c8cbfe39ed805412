//! Cancelling an execution, and adding a message to its WebSocket.

use serde::Deserialize;
use utoipa::ToSchema;

use super::signals;
use crate::{
    model::{Caller, Error, Result, Uuid, limits, require},
    service::{
        App,
        access::{Bounds, Edit, Execute, Granted, Guarded, Reach, within},
        sending::{execute::CallKey, history::Recorded},
    },
    store::{self, live::LiveRow},
};

/// An execution that is in flight or in history.
pub struct AnyExecution {
    /// `None` once it has ended.
    in_flight: Option<LiveRow>,
}

impl AnyExecution {
    fn in_flight(&self) -> Result<&LiveRow> {
        let ended = || Error::Conflict("This execution has ended.".into());
        self.in_flight.as_ref().ok_or_else(ended)
    }
}

impl Guarded for AnyExecution {
    const NOUN: &str = "execution";

    async fn find(app: &App, caller: &Caller, id: Uuid) -> Result<Option<(Self, Reach)>> {
        let db = app.store.read();
        let mut in_flight = app.live.get(id).map(|live| live.to_row(app));
        if in_flight.is_none() && app.store.is_shared() {
            in_flight = store::live::find(db, id).await?;
        }

        // History is asked last, because an execution enters it before it stops being live.
        if let Some((_, reach)) = Recorded::find(app, caller, id).await? {
            return Ok(Some((Self { in_flight: None }, reach)));
        }

        // Limits cannot be held against one in flight, so a limited caller finds only their own.
        let is_seen = |bounds: &Bounds, row: &LiveRow| {
            !bounds.is_limited() || row.account_id == caller.account.id
        };
        let held = in_flight.map(|row| (row.project_id, row));
        let found = within(app, caller, held, is_seen).await?;
        Ok(found.map(|(row, reach)| {
            (
                Self {
                    in_flight: Some(row),
                },
                reach,
            )
        }))
    }
}

pub async fn cancel(execution: Granted<AnyExecution, Execute>) -> Result<()> {
    let live = execution.thing.in_flight()?;
    if live.account_id != execution.caller.account.id {
        execution.upgrade::<Edit>("Cancelling another's execution")?;
    }
    signals::cancel(&execution.app, live.id).await
}

/// Two agents that share a token may use one id for their calls, and then neither is cancelled.
pub async fn cancel_agent_call(app: &App, key: CallKey) -> Result<()> {
    let ids = if app.store.is_shared() {
        store::live::with_call_key(app.store.read(), &key.0).await?
    } else {
        let mut executions = app.live.all();
        executions.retain(|live| live.call_key.as_ref() == Some(&key.0));
        executions.iter().map(|live| live.id).collect()
    };

    match ids[..] {
        [id] => signals::cancel(app, id).await,
        _ => Ok(()),
    }
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct NewMessage {
    /// It may hold placeholders.
    text: String,
}

/// It takes an editor, because the text can call for secrets as a saved message can.
pub async fn send_message(
    execution: Granted<AnyExecution, Edit>,
    message: NewMessage,
) -> Result<()> {
    require!(
        message.text.len() <= limits::LATER_MESSAGE,
        "`text` is longer than {} bytes.",
        limits::LATER_MESSAGE
    );
    let live = execution.thing.in_flight()?;
    if live.account_id != execution.caller.account.id {
        let refusal = "Only whoever opened a WebSocket can send on it.";
        return Err(Error::Forbidden(refusal.into()));
    }
    if !live.is_open_socket {
        return Err(Error::Conflict(
            "This execution is no open WebSocket.".into(),
        ));
    }
    signals::send_text(&execution.app, live.id, message.text).await
}
