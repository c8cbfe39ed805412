//! The spelling of header names over HTTP/1.1.
//!
//! hyper knows names only in lower case, and lets no caller give it a spelling or ask it for one.
//! So this sits between hyper and the socket. It puts the typed letters back into the head that
//! goes out, which changes no length, and keeps a copy of the head that comes in.

use std::{
    io::{self, IoSlice},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use httparse::{ParserConfig, Status};
use memchr::memmem;
use parking_lot::Mutex;
use tokio::io::{AsyncRead, AsyncWrite, ReadBuf};
use zeroize::Zeroizing;

use super::{Wire, header_text};
use crate::model::{Header, limits};

/// A server could send interim heads without end.
const LONGEST_RAW_HEAD: usize = 1 << 20;

/// The sender's end of a [`Spelled`] connection.
#[derive(Clone, Default)]
pub struct Spelling(Arc<Mutex<Heads>>);

#[derive(Default)]
struct Heads {
    /// For the next head that is written.
    typed_names: Vec<String>,
    /// `None` unless a head is being waited for.
    raw_head: Option<Vec<u8>>,
}

impl Spelling {
    pub fn expect_request(&self, typed_names: &[String]) {
        let mut heads = self.0.lock();
        heads.raw_head = Some(Vec::new());
        if !typed_names.iter().all(|name| is_title_case(name)) {
            heads.typed_names = typed_names.to_vec();
        }
    }

    /// It may run on into the body.
    pub fn take_raw_head(&self) -> Vec<u8> {
        self.0.lock().raw_head.take().unwrap_or_default()
    }
}

/// How hyper writes a name by itself.
fn is_title_case(name: &str) -> bool {
    name.split('-').all(|word| {
        let (first, rest) = word.as_bytes().split_at(word.len().min(1));
        !first.iter().any(u8::is_ascii_lowercase) && !rest.iter().any(u8::is_ascii_uppercase)
    })
}

pub struct Spelled {
    wire: Box<dyn Wire>,
    spelling: Spelling,
    /// What is written in place of hyper's next bytes.
    respelled: Zeroizing<Vec<u8>>,
}

impl Spelled {
    pub fn new(wire: Box<dyn Wire>, spelling: Spelling) -> Self {
        Self {
            wire,
            spelling,
            respelled: Zeroizing::default(),
        }
    }
}

impl AsyncRead for Spelled {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context,
        buffer: &mut ReadBuf,
    ) -> Poll<io::Result<()>> {
        let start = buffer.filled().len();
        ready!(Pin::new(&mut self.wire).poll_read(context, buffer))?;

        if let Some(raw_head) = &mut self.spelling.0.lock().raw_head
            && raw_head.len() < LONGEST_RAW_HEAD
        {
            raw_head.extend_from_slice(&buffer.filled()[start..]);
        }
        Poll::Ready(Ok(()))
    }
}

impl AsyncWrite for Spelled {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context,
        bytes: &[u8],
    ) -> Poll<io::Result<usize>> {
        self.poll_write_vectored(context, &[IoSlice::new(bytes)])
    }

    /// hyper hands over a whole head as the first slice of a request's first write.
    fn poll_write_vectored(
        self: Pin<&mut Self>,
        context: &mut Context,
        slices: &[IoSlice],
    ) -> Poll<io::Result<usize>> {
        let this = self.get_mut();
        let typed_names = std::mem::take(&mut this.spelling.0.lock().typed_names);
        if !typed_names.is_empty()
            && let Some(first) = slices.first()
        {
            this.respelled = respell(first, typed_names).into();
        }
        if this.respelled.is_empty() {
            return Pin::new(&mut this.wire).poll_write_vectored(context, slices);
        }

        let written = ready!(Pin::new(&mut this.wire).poll_write(context, &this.respelled))?;
        this.respelled.drain(..written);
        Poll::Ready(Ok(written))
    }

    fn is_write_vectored(&self) -> bool {
        true
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.wire).poll_flush(context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        Pin::new(&mut self.wire).poll_shutdown(context)
    }
}

/// The head that `written` starts with, with each typed name in place of one line's.
fn respell(written: &[u8], mut typed_names: Vec<String>) -> Vec<u8> {
    let end = memmem::find(written, b"\r\n\r\n").map_or(0, |blank_line| blank_line + 4);
    let mut head = written[..end].to_vec();

    for line in head.split_mut(|byte| *byte == b'\n').skip(1) {
        let length = memchr::memchr(b':', line).unwrap_or(0);
        let name = &mut line[..length];
        let is_this = |typed: &String| typed.as_bytes().eq_ignore_ascii_case(name);
        if let Some(index) = typed_names.iter().position(is_this) {
            name.copy_from_slice(typed_names.remove(index).as_bytes());
        }
    }
    head
}

/// The headers of the first head that is not an interim one.
pub fn headers_in(mut raw: &[u8]) -> Option<Vec<Header>> {
    let mut parser = ParserConfig::default();
    parser.allow_obsolete_multiline_headers_in_responses(true);
    parser.allow_spaces_after_header_name_in_responses(true);
    parser.ignore_invalid_headers_in_responses(true);

    let most_lines = memchr::memchr_iter(b'\n', raw)
        .take(limits::HEADERS)
        .count();
    loop {
        let mut fields = vec![httparse::EMPTY_HEADER; most_lines];
        let mut head = httparse::Response::new(&mut fields);
        let Status::Complete(length) = parser.parse_response(&mut head, raw).ok()? else {
            return None;
        };

        let is_interim = matches!(head.code?, 100 | 102..=199);
        if !is_interim {
            return Some(head.headers.iter().map(to_header).collect());
        }
        raw = &raw[length..];
    }
}

fn to_header(field: &httparse::Header) -> Header {
    let mut value = header_text(field.value);
    if value.contains('\n') {
        let folded_lines: Vec<_> = value.lines().map(str::trim_ascii).collect();
        value = folded_lines.join(" ");
    }
    Header {
        name: field.name.to_owned(),
        value,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_line_gets_its_own_spelling_and_values_stay() {
        let written = b"GET /a:b HTTP/1.1\r\nX-Id: x-id\r\nX-Id: 2\r\nHost: h\r\n\r\nx-id: body";

        let head = respell(written, vec!["x-ID".into(), "X-id".into()]);

        assert_eq!(
            head,
            b"GET /a:b HTTP/1.1\r\nx-ID: x-id\r\nX-id: 2\r\nHost: h\r\n\r\n"
        );
    }

    #[test]
    fn an_interim_head_is_skipped_and_a_folded_line_is_joined() {
        let raw =
            b"HTTP/1.1 103 Early\r\nLink: x\r\n\r\nHTTP/1.1 200 OK\r\nETag: a;\r\n\tb\r\n\r\nbody";

        let expected = Header {
            name: "ETag".into(),
            value: "a; b".into(),
        };
        assert_eq!(headers_in(raw), Some(vec![expected]));
    }
}
