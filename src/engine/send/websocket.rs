//! An open WebSocket: its saved messages, those that the caller adds, and what comes in.

use std::{future, pin::pin, time::Duration};

use tokio::time::timeout;

use super::{
    clock::Clock,
    message_log::MessageLog,
    receive::{Receiver, unless_stopping},
};
use crate::{
    engine::{
        external::StoreClient,
        http::{Head, Heard, Outgoing, OutgoingMessage, RawMessage, Response, Socket, Stream},
        plan::prepare_message,
        variables::ExecutionVariables,
    },
    model::{Close, Code, Notice, StreamKind},
};

/// How long the peer gets to answer a goodbye. A cancel has to end within a second.
const TIME_TO_CLOSE: Duration = Duration::from_millis(250);
/// A caller could have one message after another refused.
const MOST_WARNINGS: usize = 50;

enum End {
    /// As `closeAfter` asked.
    Enough,
    AtLimit,
    ByPeer(Close),
}

pub struct WebSocketExchange<'a, 'v> {
    pub secret_stores: &'a StoreClient,
    /// The handshake.
    pub request: Outgoing,
    pub variables: &'a mut ExecutionVariables<'v>,
}

/// What one step works on.
struct OpenSocket<'t, 'a> {
    socket: &'t mut Socket,
    log: &'t mut MessageLog<'a>,
    clock: &'t Clock<'a>,
    warnings: &'t mut Vec<Notice>,
    limit: usize,
}

impl WebSocketExchange<'_, '_> {
    /// Fills in the response. An error means that the WebSocket ended early.
    pub async fn run(
        &mut self,
        head: Head,
        response: &mut Response,
        receiver: &mut Receiver<'_>,
    ) -> Result<(), Notice> {
        let kind = StreamKind::WebSocket;
        receiver.begin(response, Some(kind));
        let mut socket = Socket::open(head, receiver.limit).await?;

        let ended = self.run_to_end(&mut socket, receiver).await;
        receiver.refuse_waiting_texts();
        if socket.has_unsent() {
            let message = "The host stopped reading, so the last messages that are listed as \
                           sent did not leave.";
            receiver.warnings.push(Notice::new(Code::Protocol, message));
        }
        timeout(TIME_TO_CLOSE, socket.close()).await.ok();

        let mut stream = Stream {
            kind,
            messages: std::mem::take(&mut receiver.log.messages),
            close: None,
        };
        match &ended {
            Ok(End::Enough) => {}
            Ok(End::ByPeer(close)) => stream.close = Some(close.clone()),
            Ok(End::AtLimit) | Err(_) => response.body.truncated = true,
        }
        response.stream = Some(stream);
        ended.map(drop)
    }

    async fn run_to_end(
        &mut self,
        socket: &mut Socket,
        receiver: &mut Receiver<'_>,
    ) -> Result<End, Notice> {
        loop {
            receiver.note_activity();
            let stopping = receiver.server_stopping();
            let mut open = OpenSocket {
                socket,
                log: &mut receiver.log,
                clock: &receiver.clock,
                warnings: &mut receiver.warnings,
                limit: receiver.limit,
            };
            let step = pin!(self.step(&mut open));
            let step = pin!(unless_stopping(stopping, step));
            if let Some(end) = receiver.clock.watch(step).await? {
                return Ok(end);
            }
        }
    }

    async fn step(&mut self, open: &mut OpenSocket<'_, '_>) -> Result<Option<End>, Notice> {
        for saved in self.request.messages.take().unwrap_or_default() {
            self.send(saved, open).await?;
        }

        tokio::select! {
            heard = open.socket.listen() => self.take_in(heard?, open).await,
            text = next_text(open.log) => {
                self.send_or_refuse(&text, open).await;
                Ok(None)
            }
        }
    }

    async fn take_in(
        &mut self,
        heard: Heard,
        open: &mut OpenSocket<'_, '_>,
    ) -> Result<Option<End>, Notice> {
        let message = match heard {
            Heard::SignOfLife => return Ok(None),
            Heard::Message(message) if open.has_room_for(message.size()) => message,
            Heard::Message(_) | Heard::TooLarge => return Ok(Some(End::AtLimit)),
            Heard::Closed(_) if open.socket.has_unsent() => {
                let message = "The host closed the WebSocket before all messages were sent.";
                return Err(Notice::new(Code::Protocol, message));
            }
            Heard::Closed(close) => return Ok(Some(End::ByPeer(close))),
        };

        let secrets = &mut self.variables.secrets;
        open.log.add(message, open.clock.elapsed(), secrets).await;
        if !open.log.has_enough() {
            return Ok(None);
        }
        open.socket.flush().await?;
        Ok(Some(End::Enough))
    }

    async fn send(
        &mut self,
        message: OutgoingMessage,
        open: &mut OpenSocket<'_, '_>,
    ) -> Result<(), Notice> {
        if !open.has_room_for(message.text.size().max(message.for_caller.len())) {
            let message = "A message was not sent: with it, the messages would pass the limit of \
                           a response.";
            return Err(Notice::new(Code::ExpansionTooLarge, message));
        }

        open.socket.queue(&message.text);
        let secrets = &mut self.variables.secrets;
        let sent = RawMessage::outgoing(message);
        open.log.add(sent, open.clock.elapsed(), secrets).await;
        Ok(())
    }

    /// A text that cannot be sent does not end the exchange.
    async fn send_or_refuse(&mut self, text: &str, open: &mut OpenSocket<'_, '_>) {
        let route = self.request.route();
        let prepared = prepare_message(text, route, self.secret_stores, self.variables).await;
        if let Some(masked) = &mut open.log.follower {
            masked.mask.rebuild(&self.variables.secrets);
        }

        let sent = match prepared {
            Ok(message) => self.send(message, open).await,
            Err(refusal) => Err(Notice {
                message: format!("A message was not sent. {}", refusal.message),
                ..refusal
            }),
        };
        if let Err(refusal) = sent {
            refuse(refusal, open.log, open.warnings);
        }
    }
}

impl OpenSocket<'_, '_> {
    fn has_room_for(&self, bytes: usize) -> bool {
        !self.log.is_full() && self.log.bytes + bytes <= self.limit
    }
}

impl Receiver<'_> {
    /// Each text that was accepted gets its answer, and no further one is accepted.
    fn refuse_waiting_texts(&mut self) {
        while let Some(masked) = &mut self.log.follower {
            masked.follower.texts.close();
            if masked.follower.texts.try_recv().is_err() {
                return;
            }
            let refusal = Notice::new(
                Code::Protocol,
                "A message was not sent. The WebSocket has closed.",
            );
            refuse(refusal, &self.log, &mut self.warnings);
        }
    }
}

fn refuse(refusal: Notice, log: &MessageLog, warnings: &mut Vec<Notice>) {
    if let Some(masked) = &log.follower {
        masked.follower.tell(masked.mask.unsent(&refusal));
    }
    if warnings.len() < MOST_WARNINGS {
        warnings.push(refusal);
    }
}

/// Never returns if nobody can add one.
async fn next_text(log: &mut MessageLog<'_>) -> String {
    if let Some(masked) = &mut log.follower
        && let Some(text) = masked.follower.texts.recv().await
    {
        return text;
    }
    future::pending().await
}
