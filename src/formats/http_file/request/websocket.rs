//! A WebSocket, as JetBrains' client and httpYac write one: lines of `===` separate its messages.

use super::{body::included_path, headers, take_auth, take_header, url};
use crate::{
    formats::{
        http_file::{names::Names, syntax::Block},
        reading::Reading,
        urls,
    },
    model::{Request, SavedMessage},
};

const METHODS: [&str; 3] = ["WEBSOCKET", "WS", "WSS"];

pub fn is_websocket(block: &Block) -> bool {
    let target = block.target.to_ascii_lowercase();
    let has_scheme = target.starts_with("ws://") || target.starts_with("wss://");
    has_scheme || METHODS.contains(&block.method.to_ascii_uppercase().as_str())
}

pub fn build_websocket(block: &Block, names: &mut Names, reading: &mut Reading) -> Request {
    let mut headers = headers(block, names, reading);
    // It only tells the editor how to colour the messages.
    take_header(&mut headers, "Content-Type");

    let target = names.respell(&block.target, reading);
    let mut url = urls::websocket_url(&url(&target, &mut headers));
    // A URL that names no scheme takes that of the method.
    if block.method.eq_ignore_ascii_case("WSS") && !block.target.contains("://") {
        url = url.replacen("ws://", "wss://", 1);
    }
    let auth = take_auth(&mut headers);

    let body = names.respell(&block.body_text(), reading);
    Request {
        name: urls::label("WebSocket", &url),
        url,
        headers,
        auth,
        messages: messages(&body, reading),
        ..Request::default()
    }
}

fn messages(body: &str, reading: &mut Reading) -> Vec<SavedMessage> {
    let lines: Vec<_> = body.lines().collect();
    let is_separator = |line: &&str| line.trim_start().starts_with("===");

    if lines
        .iter()
        .any(|line| is_separator(line) && line.contains("wait-for-server"))
    {
        reading.warn("`wait-for-server` is left out, so all messages are sent at once.");
    }
    if lines.iter().any(|line| included_path(line).is_some()) {
        reading.warn("an import reads no file, so a `<` line of a message stays as text.");
    }

    let texts = lines
        .split(is_separator)
        .map(|lines| lines.join("\n").trim().to_owned());
    texts
        .filter(|text| !text.is_empty())
        .map(SavedMessage::new)
        .collect()
}
