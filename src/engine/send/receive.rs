//! Reads what follows the head of a response. Whatever happens, what has arrived is kept.

use std::pin::pin;

use tokio_util::sync::CancellationToken;

use super::{Relay, clock::Clock, message_log::MessageLog};
use crate::{
    engine::{
        http::{Download, Head, Progress, Response, Stream},
        redact::KnownSecrets,
    },
    model::{Code, Notice, StreamKind},
};

pub struct Receiver<'a> {
    pub clock: Clock<'a>,
    pub log: MessageLog<'a>,
    /// Bytes of a response.
    pub limit: usize,
    pub warnings: Vec<Notice>,
}

impl Receiver<'_> {
    /// Fills in the response. An error means that its body ended early.
    pub async fn download(
        &mut self,
        head: Head,
        response: &mut Response,
        relay: Option<&Relay>,
        secrets: &mut KnownSecrets,
    ) -> Result<(), Notice> {
        let mut download = Download::new(head, self.limit, secrets.margin());
        let kind = download.stream_kind();
        self.begin(response, kind);

        let ended = match relay {
            Some(relay) => Box::pin(self.relay(relay, &mut download, response, secrets)).await,
            None => self.read_to_end(&mut download, secrets).await,
        };
        let finished = match ended {
            Ok(()) if self.log.has_enough() => download.into_closed_body(),
            Ok(()) => download.into_body(),
            Err(_) => download.into_broken_body(secrets.margin_at_early_end()),
        };

        response.body = finished.body;
        response.stream = kind.map(|kind| Stream {
            kind,
            messages: std::mem::take(&mut self.log.messages),
            close: None,
        });
        self.warnings.extend(finished.warnings);
        ended
    }

    async fn read_to_end(
        &mut self,
        download: &mut Download,
        secrets: &mut KnownSecrets,
    ) -> Result<(), Notice> {
        let is_stream = download.stream_kind().is_some();
        loop {
            self.note_activity();
            let stopping = self.server_stopping().filter(|_| is_stream);
            let step = pin!(read_step(download, &mut self.log, &self.clock, secrets));
            let step = pin!(unless_stopping(stopping, step));
            if self.clock.watch(step).await? != Progress::More {
                return Ok(());
            }
        }
    }

    /// The head has come, and the rest is about to be read.
    pub(super) fn begin(&mut self, response: &Response, kind: Option<StreamKind>) {
        self.log.tell_head(response, kind);
        if kind.is_some() {
            self.clock.note_stream();
        }
    }

    pub(super) fn note_activity(&mut self) {
        match &self.log.follower {
            Some(masked) if masked.follower.is_waiting() => self.clock.extend(),
            Some(_) => self.clock.note_unattended(),
            None => {}
        }
    }

    pub(super) fn server_stopping(&self) -> Option<CancellationToken> {
        let masked = self.log.follower.as_ref()?;
        Some(masked.follower.server_stopping.clone())
    }
}

/// Reads one chunk, and passes on the messages that it completes.
async fn read_step(
    download: &mut Download,
    log: &mut MessageLog<'_>,
    clock: &Clock<'_>,
    secrets: &mut KnownSecrets,
) -> Result<Progress, Notice> {
    let progress = download.read_more().await?;
    while let Some(message) = download.next_message() {
        log.add(message, clock.elapsed(), secrets).await;
        if log.has_enough() {
            return Ok(Progress::Whole);
        }
    }
    Ok(progress)
}

pub(super) async fn unless_stopping<T>(
    stopping: Option<CancellationToken>,
    step: impl Future<Output = Result<T, Notice>> + Unpin,
) -> Result<T, Notice> {
    let Some(stopping) = stopping else {
        return step.await;
    };
    let stopped = || Notice::new(Code::Cancelled, "The server was stopped during the stream.");
    stopping
        .run_until_cancelled(step)
        .await
        .ok_or_else(stopped)?
}
