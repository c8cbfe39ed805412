//! An execution as events, and the routes that reach one in flight.

use axum::response::{
    Response,
    sse::{Event, KeepAlive},
};
use futures_util::{StreamExt, TryStreamExt, stream};
use utoipa_axum::routes;

use super::{
    Routes,
    events::{event_stream, json_event},
    extract::Input,
    reply::Accepted,
};
use crate::{
    load,
    model::{Error, Result, Started},
    service::{
        access::{Edit, Execute, Granted},
        sending::{
            follow::{Following, News},
            live::control::{self, AnyExecution, NewMessage},
        },
    },
};

pub(super) fn routes() -> Routes {
    Routes::new()
        .routes(routes!(cancel_execution))
        .routes(routes!(send_message))
}

pub(super) fn execution_events(following: Following) -> Response {
    let started = json_event("started", &Started { id: following.id });
    let batches = stream::try_unfold(following, async |mut following| {
        let news = following.next().await?;
        Ok::<_, Error>(news.map(|news| (events_of(news), following)))
    });

    let later = batches
        .map_ok(|events| stream::iter(events).map(Ok))
        .try_flatten();
    event_stream(stream::iter([Ok(started)]).chain(later), KeepAlive::new())
}

fn events_of(news: News) -> Vec<Event> {
    match news {
        News::Events(events) => {
            let size = events.iter().map(|event| event.size()).sum();
            let write = || {
                events
                    .iter()
                    .map(|event| json_event(event.name(), event))
                    .collect()
            };
            load::compute_on(size, write)
        }
        News::Finished(execution) => {
            let write = || vec![json_event("finished", &execution)];
            load::compute_on(execution.size(), write)
        }
    }
}

/// Ends an execution in flight, as `failed` with `cancelled`. It takes its caller, or an editor.
#[utoipa::path(post, path = "/executions/{id}/cancel", responses((status = 202)))]
async fn cancel_execution(execution: Granted<AnyExecution, Execute>) -> Result<Accepted> {
    control::cancel(execution).await?;
    Ok(Accepted)
}

/// Sends one more message on the caller's open WebSocket.
///
/// The execution's events then tell of it as a `message`, or as `unsent` with the reason.
#[utoipa::path(
    post,
    path = "/executions/{id}/messages",
    request_body = NewMessage,
    responses((status = 202)),
)]
async fn send_message(
    execution: Granted<AnyExecution, Edit>,
    Input(message): Input<NewMessage>,
) -> Result<Accepted> {
    control::send_message(execution, message).await?;
    Ok(Accepted)
}
