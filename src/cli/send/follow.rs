//! Follows one execution to its end, and cancels it if nobody wants the rest.

use std::{io, pin::pin};

use anyhow::Context;
use futures_util::StreamExt;
use reqwest::{Method, StatusCode};
use tokio_util::sync::CancellationToken;

use super::{
    call::Call,
    events::{self, Event, Finished},
    printer::Printer,
};
use crate::{
    cli::{
        output::warn,
        remote::{Remote, RemoteError},
    },
    model::Uuid,
};

pub enum Ending {
    Finished(Box<Finished>),
    /// Standard output was closed, as by `head`.
    ReaderGone,
}

pub async fn follow(
    remote: &Remote,
    path: &str,
    call: &Call,
    printer: &mut Printer,
    stop: &CancellationToken,
) -> anyhow::Result<Ending> {
    let mut events = pin!(events::start(remote, path, call).await?);
    // Set from the start of the execution until it has ended or was cancelled.
    let mut running = None;

    loop {
        let event = tokio::select! {
            event = events.next() => event.ok_or_else(|| broke_off(remote))??,
            () = stop.cancelled(), if running.is_some() => {
                cancel(remote, running.take()).await;
                continue;
            }
        };

        match &event {
            Event::Started(started) => running = Some(started.id),
            Event::Finished(_) => running = None,
            _ => {}
        }

        if let Err(error) = printer.print(&event) {
            cancel(remote, running).await;
            if error.kind() == io::ErrorKind::BrokenPipe {
                return Ok(Ending::ReaderGone);
            }
            return Err(error).context("cannot write to standard output");
        }
        if let Event::Finished(finished) = event {
            return Ok(Ending::Finished(finished));
        }
    }
}

fn broke_off(remote: &Remote) -> RemoteError {
    RemoteError::BrokeOff {
        origin: remote.origin(),
    }
}

async fn cancel(remote: &Remote, execution: Option<Uuid>) {
    let Some(id) = execution else {
        return;
    };

    let path = format!("/executions/{id}/cancel");
    match remote.call(Method::POST, &path, Vec::new()).await {
        Ok(_) => {}
        // It has ended by itself.
        Err(RemoteError::Refused { status, .. }) if status == StatusCode::CONFLICT => {}
        Err(error) => warn(&format!("the request could not be cancelled: {error}")),
    }
}
