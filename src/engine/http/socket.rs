//! A WebSocket. tungstenite speaks the protocol, over a connection that was opened like any other.

use std::{
    collections::VecDeque,
    future::poll_fn,
    task::{Context, Poll, ready},
};

use futures_util::{SinkExt, StreamExt};
use http::{HeaderMap, HeaderValue, StatusCode, header};
use tokio_tungstenite::{
    WebSocketStream,
    tungstenite::{
        Error, Message,
        handshake::{client::generate_key, derive_accept_key},
        protocol::{CloseFrame, Role, WebSocketConfig, frame::coding::CloseCode},
    },
};

use super::{Head, RawMessage, Wire, root_cause};
use crate::{
    engine::secrets::Secret,
    model::{Close, Code, Notice},
};

/// The handshake sets these, or cannot honour them, so they are never sent as typed.
pub const HANDSHAKE_HEADERS: [&str; 5] = [
    "Connection",
    "Upgrade",
    "Sec-WebSocket-Key",
    "Sec-WebSocket-Version",
    "Sec-WebSocket-Extensions",
];

/// The library's own size would be most of the memory of an idle socket.
const READ_BUFFER: usize = 8 << 10;
/// Without a limit, a server that pings and never reads could fill the memory with their answers.
const ROOM_FOR_PONGS: usize = 1 << 20;

pub struct Handshake {
    key: String,
}

impl Handshake {
    pub(super) fn begin(headers: &mut HeaderMap, spellings: &mut Vec<String>) -> Self {
        let key = generate_key();
        let key_value = HeaderValue::from_str(&key).expect("the key is base64");

        headers.insert(header::CONNECTION, HeaderValue::from_static("Upgrade"));
        headers.insert(header::UPGRADE, HeaderValue::from_static("websocket"));
        headers.insert(header::SEC_WEBSOCKET_VERSION, 13.into());
        headers.insert(header::SEC_WEBSOCKET_KEY, key_value);
        spellings.extend(HANDSHAKE_HEADERS.map(str::to_owned));
        Self { key }
    }

    pub fn check(&self, head: &Head) -> Result<(), Notice> {
        let status = head.status().as_u16();
        let proof = head.headers().get(header::SEC_WEBSOCKET_ACCEPT);

        let fault = if status != StatusCode::SWITCHING_PROTOCOLS {
            format!("it answered {status}, and not 101")
        } else if proof.is_none_or(|proof| *proof != derive_accept_key(self.key.as_bytes())) {
            "its Sec-WebSocket-Accept is missing or wrong".to_owned()
        } else {
            return Ok(());
        };
        let message = format!("The host did not open the WebSocket: {fault}.");
        Err(Notice::new(Code::Protocol, message))
    }
}

pub enum Heard {
    Message(RawMessage),
    /// A ping or a pong. The library answers a ping.
    SignOfLife,
    Closed(Close),
    /// A message that is longer than the limit.
    TooLarge,
}

pub struct Socket {
    stream: WebSocketStream<Box<dyn Wire>>,
    unsent: VecDeque<Message>,
}

impl Socket {
    /// For a head that has passed [`Handshake::check`].
    pub async fn open(head: Head, largest_message: usize) -> Result<Self, Notice> {
        let config = WebSocketConfig::default()
            .read_buffer_size(READ_BUFFER)
            .max_write_buffer_size(largest_message + ROOM_FOR_PONGS)
            .max_frame_size(Some(largest_message))
            .max_message_size(Some(largest_message));
        let wire = head.into_wire().await?;
        Ok(Self {
            stream: WebSocketStream::from_raw_socket(wire, Role::Client, Some(config)).await,
            unsent: VecDeque::new(),
        })
    }

    /// It goes out while [`Self::listen`] or [`Self::flush`] waits.
    pub fn queue(&mut self, text: &Secret) {
        self.unsent.push_back(Message::text(text.expose()));
    }

    /// Sends and reads at once, since a server may take nothing more until it has been read.
    pub async fn listen(&mut self) -> Result<Heard, Notice> {
        let read = poll_fn(|context| {
            // A write fails once the peer has gone, and reading tells why it went.
            let _ = self.poll_send(context);
            self.stream.poll_next_unpin(context)
        });
        match read.await.unwrap_or(Err(Error::ConnectionClosed)) {
            Ok(message) => Ok(heard(message)),
            Err(Error::Capacity(_)) => Ok(Heard::TooLarge),
            Err(error) => Err(broken(&error)),
        }
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    pub async fn flush(&mut self) -> Result<(), Notice> {
        let sent = poll_fn(|context| self.poll_send(context)).await;
        sent.map_err(|error| broken(&error))
    }

    /// Says goodbye, or answers the peer's, and waits for the peer to hang up.
    pub async fn close(&mut self) {
        let normal = CloseFrame {
            code: CloseCode::Normal,
            reason: "".into(),
        };
        let _ = self.stream.close(Some(normal)).await;
        while let Some(Ok(_late)) = self.stream.next().await {}
    }

    fn poll_send(&mut self, context: &mut Context) -> Poll<Result<(), Error>> {
        while !self.unsent.is_empty() {
            ready!(self.stream.poll_ready_unpin(context))?;
            if let Some(message) = self.unsent.pop_front() {
                self.stream.start_send_unpin(message)?;
            }
        }
        self.stream.poll_flush_unpin(context)
    }
}

fn heard(message: Message) -> Heard {
    match message {
        Message::Text(text) => Heard::Message(RawMessage::incoming(text.as_bytes().to_vec())),
        Message::Binary(bytes) => Heard::Message(RawMessage {
            is_text: false,
            ..RawMessage::incoming(bytes.to_vec())
        }),
        Message::Close(Some(frame)) => Heard::Closed(Close {
            code: frame.code.into(),
            reason: frame.reason.to_string(),
        }),
        Message::Close(None) => Heard::Closed(Close {
            code: CloseCode::Status.into(),
            reason: String::new(),
        }),
        Message::Ping(_) | Message::Pong(_) | Message::Frame(_) => Heard::SignOfLife,
    }
}

fn broken(error: &Error) -> Notice {
    let cause = match error {
        // The library would quote the bytes.
        Error::Utf8(_) => "a text message is not UTF-8".to_owned(),
        other => root_cause(other),
    };
    Notice::new(Code::Protocol, format!("The WebSocket broke: {cause}."))
}
