//! Finds the messages in a body of server-sent events or of NDJSON, as the body grows.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use mime::Mime;

use super::{RawMessage, response_body::named_charset};
use crate::model::StreamKind;

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// `None` for a body that is no stream, or whose charset would hide a secret from the search.
pub fn stream_kind(media: &Mime) -> Option<StreamKind> {
    if named_charset(media).is_some_and(|charset| charset != UTF_8 && charset != WINDOWS_1252) {
        return None;
    }
    match media.essence_str() {
        "text/event-stream" => Some(StreamKind::Sse),
        "application/x-ndjson" | "application/ndjson" | "application/jsonl" => {
            Some(StreamKind::Ndjson)
        }
        _ => None,
    }
}

/// Each call is given the whole body so far. It reads each byte once, however the body was cut.
pub struct Framing {
    pub kind: StreamKind,
    line_start: usize,
    /// No line ends between `line_start` and here.
    searched: usize,
    /// Where the last whole message ends.
    pub boundary: usize,
    event: UnfinishedEvent,
}

#[derive(Default)]
struct UnfinishedEvent {
    data: Option<Vec<u8>>,
    event: Option<String>,
    id: Option<String>,
}

impl Framing {
    pub fn new(kind: StreamKind) -> Self {
        Self {
            kind,
            line_start: 0,
            searched: 0,
            boundary: 0,
            event: UnfinishedEvent::default(),
        }
    }

    pub fn next_message(&mut self, body: &[u8]) -> Option<RawMessage> {
        while let Some(line) = self.next_line(body) {
            if self.kind == StreamKind::Sse && !line.is_empty() {
                self.event.add_field(line);
                continue;
            }

            self.boundary = self.line_start;
            let message = match self.kind {
                StreamKind::Sse => std::mem::take(&mut self.event).into_message(),
                _ => line_message(line),
            };
            if message.is_some() {
                return message;
            }
        }
        None
    }

    /// For a body that is whole. NDJSON's last line needs no line break, while the standard for
    /// events drops one that is unfinished.
    pub fn last_message(&mut self, body: &[u8]) -> Option<RawMessage> {
        if self.kind == StreamKind::Sse || is_utf_16(body) {
            return None;
        }
        let line = self.line_up_to(body.len(), body);
        self.line_start = body.len();
        self.boundary = body.len();
        line_message(line)
    }

    /// For a body that is not kept. Takes from `unread` the bytes up to the end of its last whole
    /// message.
    pub fn take_whole_messages(&mut self, unread: &mut Vec<u8>) -> Vec<u8> {
        while self.next_message(unread).is_some() {}
        let mut end = self.boundary;
        if end == 0 {
            return Vec::new();
        }

        // A client may wait for the whole of a line break.
        if unread[..end].ends_with(b"\r") && unread[end..].starts_with(b"\n") {
            end += 1;
        }
        *self = Self::new(self.kind);
        unread.drain(..end).collect()
    }

    /// Takes all but the last bytes of an unfinished message, if it is longer than `most`. Those may be
    /// the start of the empty line that ends it.
    pub fn take_if_longer(&mut self, unread: &mut Vec<u8>, most: usize) -> Option<Vec<u8>> {
        if unread.len() <= most {
            return None;
        }
        *self = Self::new(self.kind);
        let last_text = unread
            .iter()
            .rposition(|byte| !matches!(byte, b'\r' | b'\n'))?;
        Some(unread.drain(..last_text).collect())
    }

    fn next_line<'b>(&mut self, body: &'b [u8]) -> Option<&'b [u8]> {
        if is_utf_16(body) {
            return None;
        }
        // A CR has ended the last line already, so as not to wait for an LF that may never come.
        let follows_cr = body[..self.line_start].ends_with(b"\r");
        if follows_cr && body[self.line_start..].starts_with(b"\n") {
            self.line_start += 1;
            self.searched = self.line_start;
        }

        let unread = &body[self.searched..];
        let found = match self.kind {
            StreamKind::Sse => memchr::memchr2(b'\r', b'\n', unread),
            _ => memchr::memchr(b'\n', unread),
        };
        let Some(offset) = found else {
            self.searched = body.len();
            return None;
        };

        let end = self.searched + offset;
        let line = self.line_up_to(end, body);
        self.line_start = end + 1;
        self.searched = end + 1;
        Some(line)
    }

    fn line_up_to<'b>(&self, end: usize, body: &'b [u8]) -> &'b [u8] {
        let line = &body[self.line_start..end];
        match line.strip_prefix(UTF_8_BOM) {
            Some(rest) if self.line_start == 0 => rest,
            _ => line,
        }
    }
}

fn is_utf_16(body: &[u8]) -> bool {
    Encoding::for_bom(body).is_some_and(|(charset, _)| charset != UTF_8)
}

fn line_message(line: &[u8]) -> Option<RawMessage> {
    if line.trim_ascii().is_empty() {
        return None;
    }
    let data = line.strip_suffix(b"\r").unwrap_or(line);
    Some(RawMessage::incoming(data.to_vec()))
}

impl UnfinishedEvent {
    fn add_field(&mut self, line: &[u8]) {
        let mut parts = line.splitn(2, |byte| *byte == b':');
        let name = parts.next().unwrap_or_default();
        let value = parts.next().unwrap_or_default();
        let value = value.strip_prefix(b" ").unwrap_or(value);

        match (name, &mut self.data) {
            (b"data", None) => self.data = Some(value.to_vec()),
            (b"data", Some(data)) => {
                data.push(b'\n');
                data.extend_from_slice(value);
            }
            (b"event", _) => self.event = Some(String::from_utf8_lossy(value).into_owned()),
            (b"id", _) => self.id = Some(String::from_utf8_lossy(value).into_owned()),
            _ => {}
        }
    }

    /// An event with no `data` is none.
    fn into_message(self) -> Option<RawMessage> {
        Some(RawMessage {
            event: self.event,
            id: self.id,
            ..RawMessage::incoming(self.data?)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The same for each length of chunk.
    fn data_of(kind: StreamKind, body: &str) -> Vec<String> {
        let read_in_chunks = |length: usize| {
            let mut framing = Framing::new(kind);
            let mut messages = Vec::new();
            for end in (0..body.len()).step_by(length).chain([body.len()]) {
                let so_far = &body.as_bytes()[..end];
                messages.extend(std::iter::from_fn(|| framing.next_message(so_far)));
            }
            messages.extend(framing.last_message(body.as_bytes()));
            let data = messages.into_iter().map(|message| message.data);
            data.map(|bytes| String::from_utf8(bytes).unwrap())
                .collect::<Vec<_>>()
        };

        let at_once = read_in_chunks(body.len());
        for length in 1..body.len() {
            assert_eq!(read_in_chunks(length), at_once, "chunks of {length}");
        }
        at_once
    }

    #[test]
    fn events_end_their_lines_in_any_of_three_ways() {
        let body = "\u{feff}data: a\r\ndata:b\r\n\r\ndata:  c\r\rdata: é\n\n";

        assert_eq!(data_of(StreamKind::Sse, body), ["a\nb", " c", "é"]);
    }

    #[test]
    fn a_comment_an_event_with_no_data_and_an_unfinished_one_are_no_messages() {
        let body = ": ping\n\nevent: x\n\ndata\n\ndata: cut\n";

        assert_eq!(data_of(StreamKind::Sse, body), [""]);
    }

    #[test]
    fn each_line_that_is_not_blank_is_a_message() {
        let body = "\u{feff}{\"a\":1}\r\n\r\n \n2\n3";

        assert_eq!(data_of(StreamKind::Ndjson, body), ["{\"a\":1}", "2", "3"]);
    }
}
