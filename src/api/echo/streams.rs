//! The demo's stream of events, and its WebSocket.

use std::{convert::Infallible, time::Duration};

use axum::{
    extract::ws::{Message, WebSocket, WebSocketUpgrade},
    response::{IntoResponse, Response, Sse, sse::Event},
};
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::sleep;

const REPLY: &str = "This reply arrives a word at a time, as a language model's does. Each word \
    is one server-sent event, and is searched for secrets before you see it. Join a field of the \
    messages to read them as running text, or cancel at any time and keep what has come.";
const TIME_FOR_A_WORD: Duration = Duration::from_millis(60);
const LARGEST_MESSAGE: usize = 1 << 20;

pub async fn stream_reply() -> Response {
    let words = stream::iter(REPLY.split_inclusive(' ')).then(async |word| {
        sleep(TIME_FOR_A_WORD).await;
        json!({"choices": [{"delta": {"content": word}}]}).to_string()
    });
    let texts = words.chain(stream::iter(["[DONE]".to_owned()]));
    let events = texts.map(|text| Ok::<_, Infallible>(Event::default().data(text)));
    Sse::new(events).into_response()
}

pub async fn open_chat(upgrade: WebSocketUpgrade) -> Response {
    upgrade.max_message_size(LARGEST_MESSAGE).on_upgrade(chat)
}

/// Answers each text with itself.
async fn chat(mut socket: WebSocket) {
    while let Some(Ok(message)) = socket.recv().await {
        if let Message::Text(text) = message {
            let answer = json!({"heard": text.as_str()}).to_string();
            socket.send(Message::text(answer)).await.ok();
        }
    }
}
