//! Executing one request for a caller who follows its events.

use std::sync::Arc;

use tokio::{sync::mpsc, task::JoinHandle};

use super::{
    execute::Ready,
    live::{LiveExecution, MOST_WAITING_TEXTS, Registration},
    target::Target,
};
use crate::{
    engine::{Follower, Redacted},
    load::Work,
    model::{Error, Execution, ExecutionEvent, Result, StreamKind, Uuid},
    service::{App, access::Execute},
};

/// The caller's access is checked once for this many events, if that many are waiting.
const MOST_EVENTS_AT_ONCE: usize = 256;

/// The caller's end of an execution. The execution goes on, and is stored, if this is dropped.
pub struct Following {
    pub id: Uuid,
    app: App,
    live: Arc<LiveExecution>,
    events: mpsc::UnboundedReceiver<Redacted<ExecutionEvent>>,
    /// `None` once there is nothing more to tell.
    execution: Option<JoinHandle<Redacted<Execution>>>,
    /// It holds the memory of what is yet to be read.
    _work: Arc<Work>,
}

pub enum News {
    Events(Vec<Redacted<ExecutionEvent>>),
    Finished(Box<Redacted<Execution>>),
}

/// Returns as soon as the execution has begun.
pub async fn start(target: Target<Execute>) -> Result<Following> {
    let ready = Ready::open(target).await?;
    let app = ready.access.app.clone();
    let id = ready.id;

    let (event_sender, events) = mpsc::unbounded_channel();
    let (text_sender, texts) = mpsc::channel(MOST_WAITING_TEXTS);
    let follower = Follower {
        events: event_sender,
        texts,
        server_stopping: app.stopping.clone(),
    };
    let registration = Registration::for_follower(&ready, text_sender).await?;
    let live = registration.live.clone();

    let work = app.current_work();
    let own_work = work.clone();
    let executing = Box::pin(async move {
        let execution = ready.execute_and_store(Some(follower)).await;
        drop(registration);
        own_work.end_overdraft();
        execution
    });
    let execution = app.tasks.spawn(work.clone().run(executing));

    Ok(Following {
        id,
        app,
        live,
        events,
        execution: Some(execution),
        _work: work,
    })
}

impl Following {
    /// `None` after the finished execution, and once the caller's access has ended.
    pub async fn next(&mut self) -> Result<Option<News>> {
        let mut events = Vec::new();
        self.events
            .recv_many(&mut events, MOST_EVENTS_AT_ONCE)
            .await;
        if events.is_empty() {
            return self.finished().await;
        }

        if !self.live.access.still_holds().await? {
            return Ok(None);
        }
        // The caller may send a message as soon as they have the head.
        if events.iter().any(|event| opens_socket(event)) {
            self.live.mark_open_socket(&self.app).await?;
        }
        Ok(Some(News::Events(events)))
    }

    async fn finished(&mut self) -> Result<Option<News>> {
        let Some(task) = self.execution.take() else {
            return Ok(None);
        };
        let execution = task.await.map_err(|_panic| Error::Internal)?;

        // If the database is away, this is all that is left of what was sent.
        let may_see = self.live.access.still_holds().await.unwrap_or(true);
        Ok(may_see.then(|| News::Finished(Box::new(execution))))
    }
}

fn opens_socket(event: &ExecutionEvent) -> bool {
    matches!(event, ExecutionEvent::Head(head) if head.stream == Some(StreamKind::WebSocket))
}
