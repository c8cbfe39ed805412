//! Brings a cancel or a message to the replica that holds its execution or run.

use std::collections::HashSet;

use tokio::sync::mpsc::error::TrySendError;

use super::MOST_WAITING_TEXTS;
use crate::{
    model::{Error, Result, RunReason, Sealed, Uuid},
    service::App,
    store::{
        self,
        live::{Posted, Signal},
    },
};

/// When to try again, in seconds, if a WebSocket has too many messages waiting.
const BUSY: Error = Error::RateLimited(1);

/// `id` is that of an execution or of a run.
pub async fn cancel(app: &App, id: Uuid) -> Result<()> {
    let lives_here = app.live.get(id).is_some() || app.runs.ids().contains(&id);
    if lives_here || !app.store.is_shared() {
        cancel_here(app, id);
        return Ok(());
    }

    let signal = Signal {
        target_id: id,
        message: None,
    };
    post(app, signal).await
}

pub async fn send_text(app: &App, id: Uuid, text: String) -> Result<()> {
    if !app.store.is_shared() {
        return send_text_here(app, id, text);
    }

    // Even for this replica it takes that way, so that it overtakes none from another.
    if store::live::count_signals(app.store.read(), id).await? >= MOST_WAITING_TEXTS {
        return Err(BUSY);
    }
    let signal = Signal {
        target_id: id,
        message: Some(app.engine.keyring().seal_file(text.as_bytes(), id)),
    };
    post(app, signal).await?;
    app.live.wake_supervisor();
    Ok(())
}

async fn post(app: &App, signal: Signal) -> Result<()> {
    let tx = app.store.begin_between_replicas().await?;
    store::live::post(&tx, signal).await?;
    tx.commit().await
}

fn cancel_here(app: &App, id: Uuid) {
    match app.live.get(id) {
        Some(live) => live.stop_signal.cancel(RunReason::Cancelled),
        None => app.runs.cancel_now(id),
    }
}

fn send_text_here(app: &App, id: Uuid, text: String) -> Result<()> {
    let texts = app.live.get(id).and_then(|live| live.texts.clone());
    match texts.map(|texts| texts.try_send(text)) {
        Some(Ok(())) => Ok(()),
        Some(Err(TrySendError::Full(_))) => Err(BUSY),
        Some(Err(TrySendError::Closed(_))) | None => {
            Err(Error::Conflict("This execution has ended.".into()))
        }
    }
}

/// The signals that were acted on and are still in the database. A message must not go out twice if
/// removing it fails.
#[derive(Default)]
pub struct Mailbox {
    delivered: HashSet<i64>,
}

impl Mailbox {
    /// Acts on the signals that wait for these executions and runs.
    pub async fn deliver(&mut self, app: &App, targets: Vec<Uuid>) -> Result<()> {
        let mut busy_targets = HashSet::new();
        for Posted { number, signal } in store::live::signals_for(app.store.read(), targets).await?
        {
            let id = signal.target_id;
            match signal.message {
                _ if self.delivered.contains(&number) => {}
                None => cancel_here(app, id),
                Some(_) if busy_targets.contains(&id) => continue,
                Some(sealed) => {
                    if let Err(Error::RateLimited(_)) = deliver_text(app, id, &sealed) {
                        busy_targets.insert(id);
                        continue;
                    }
                }
            }
            self.delivered.insert(number);
        }
        self.remove_delivered(app).await
    }

    async fn remove_delivered(&mut self, app: &App) -> Result<()> {
        if self.delivered.is_empty() {
            return Ok(());
        }
        let tx = app.store.begin_between_replicas().await?;
        store::live::remove_signals(&tx, self.delivered.iter().copied().collect()).await?;
        tx.commit().await?;
        self.delivered.clear();
        Ok(())
    }
}

fn deliver_text(app: &App, id: Uuid, sealed: &Sealed) -> Result<()> {
    let bytes = app.engine.keyring().open_file(sealed, id)?;
    send_text_here(app, id, String::from_utf8_lossy(&bytes).into_owned())
}
