//! Sends a gateway's call in a task of its own, which stores it whether or not its caller stays.

use tokio::sync::{mpsc, oneshot};

use crate::{
    engine::{Record, Redacted, Relay, Relayed, RelayedHead, RelayedReply},
    model::{self, Code, Error, Notice, Result, Uuid, new_id},
    service::{
        access::Execute,
        sending::{live::Registration, recorder::Haste, target::Opened},
    },
};

/// Each is a few hundred kilobytes at most.
const MOST_WAITING_PIECES: usize = 4;

/// What came of a call, as far as its caller has to wait for that.
pub struct Passage {
    pub execution_id: Uuid,
    pub outcome: Outcome,
}

pub enum Outcome {
    Whole(Redacted<RelayedReply>),
    InPieces(Redacted<RelayedHead>, Pieces),
    /// The request was not sent.
    Blocked(Notice),
    Failed(Notice),
}

/// The rest of a long response. Dropping this ends its download.
pub struct Pieces {
    parts: mpsc::Receiver<Relayed>,
    ending: oneshot::Receiver<Ending>,
    /// It lets the download be cancelled, and end with its caller's access.
    registration: Registration,
}

enum Ending {
    /// All of the response has been passed on.
    Passed,
    Other(Outcome),
}

impl Pieces {
    /// `None` after the last one. An error means that the body ends early.
    pub async fn next(&mut self) -> Result<Option<Vec<u8>>> {
        if let Some(Relayed::Piece(piece)) = self.parts.recv().await {
            if !self.registration.live.access.still_holds().await? {
                return Err(ended_early());
            }
            return Ok(Some(piece.into_inner()));
        }
        match (&mut self.ending).await {
            Ok(Ending::Passed) => Ok(None),
            _ => Err(ended_early()),
        }
    }
}

fn ended_early() -> Error {
    Error::Unavailable("The response ended early.".into())
}

pub(super) async fn start(opened: Opened<Execute>) -> Result<Passage> {
    let execution_id = new_id();
    let access = opened.access.clone();
    let stop_signal = opened.session.stop_signal();
    let (part_sender, mut parts) = mpsc::channel(MOST_WAITING_PIECES);
    let (ending_sender, ending) = oneshot::channel();

    let app = &access.app;
    let relay = Relay::new(part_sender, app.stopping.clone());
    let sending = Box::pin(send_and_store(opened, execution_id, relay, ending_sender));
    app.tasks.spawn(app.current_work().run(sending));

    let outcome = match parts.recv().await {
        Some(Relayed::Head(head)) => {
            let registration =
                Registration::for_gateway(execution_id, &access, stop_signal).await?;
            Outcome::InPieces(
                head,
                Pieces {
                    parts,
                    ending,
                    registration,
                },
            )
        }
        _ => match ending.await {
            Ok(Ending::Other(outcome)) => outcome,
            _ => return Err(Error::Internal),
        },
    };
    Ok(Passage {
        execution_id,
        outcome,
    })
}

async fn send_and_store(
    opened: Opened<Execute>,
    id: Uuid,
    relay: Relay,
    caller: oneshot::Sender<Ending>,
) {
    let Opened {
        access,
        saved,
        mut session,
    } = opened;
    let app = &access.app;
    let records = session.relay(&app.engine, &saved, id, &relay).await;
    let Some(ending) = records.last().map(|own| ending_of(own, &relay)) else {
        return;
    };
    let outputs = session.take_output_changes();
    let entry = access.to_store(session.tree(), records, outputs);

    // The caller's next call needs what a login has saved. History alone is not waited for.
    let mut receipt = None;
    if entry.outputs.is_empty() {
        receipt = Some(app.recorder.enqueue(entry, Haste::Unawaited).await);
    } else {
        app.recorder.record(entry).await.ok();
    }
    caller.send(ending).ok();
    drop(relay);

    // A server that is stopping waits for this task.
    if let Some(receipt) = receipt {
        receipt.stored().await.ok();
    }
}

fn ending_of(record: &Record, relay: &Relay) -> Ending {
    let withheld = record
        .warnings
        .iter()
        .find(|warning| warning.code == Code::BodyWithheld);
    let outcome = match record.error.as_ref().or(withheld) {
        Some(error) if record.outcome == model::Outcome::Blocked => Outcome::Blocked(error.clone()),
        Some(error) => Outcome::Failed(error.clone()),
        None => match relay
            .coding_of_short_body()
            .and_then(|coding| record.relayed(coding))
        {
            Some(reply) => Outcome::Whole(reply),
            None => return Ending::Passed,
        },
    };
    Ending::Other(outcome)
}
