//! Encodings that replace some characters and leave the rest.

use std::{iter::Peekable, ops::Range};

use memchr::Memchr3;

use super::{
    blob::wraps,
    sequence::{self, Sequence},
};

#[derive(Clone, Copy, PartialEq)]
pub enum Escapes {
    Percent,
    /// Percent, with `+` for a space.
    Form,
    /// JSON's, and the `\xXX` and `\'` of JavaScript and Python.
    Backslash,
    Html,
    /// Bytes that only interrupt: the line breaks of wrapped base64, and the zeros of UTF-16.
    Filler,
}

impl Escapes {
    /// `None` if the text holds no such escape.
    pub fn decode(self, text: &[u8]) -> Option<Vec<u8>> {
        let mut escapes = Scanner::new(self, text).peekable();
        escapes.peek()?;

        let mut decoded = Vec::with_capacity(text.len());
        let mut copied_up_to = 0;
        for escape in escapes {
            decoded.extend_from_slice(&text[copied_up_to..escape.start]);
            decoded.extend_from_slice(escape.sequence.decoded());
            copied_up_to = escape.end();
        }
        decoded.extend_from_slice(&text[copied_up_to..]);
        Some(decoded)
    }

    /// Turns ranges of the decoded text into ranges of `text`. A range that touches an escape takes
    /// in all of it.
    pub fn map_back<'r>(self, text: &[u8], ranges: impl Iterator<Item = &'r mut Range<usize>>) {
        let mut bounds = Vec::with_capacity(2 * ranges.size_hint().0);
        for range in ranges {
            bounds.push(Bound::Start(&mut range.start));
            bounds.push(Bound::End(&mut range.end));
        }
        // With the bounds in order, one pass over the escapes serves them all.
        bounds.sort_unstable_by_key(Bound::byte);

        let mut source_map = SourceMap::new(self, text);
        for bound in bounds {
            let source = source_map.source_of(bound.byte());
            match bound {
                Bound::Start(start) => *start = source.start,
                Bound::End(end) => *end = source.end,
            }
        }
    }

    /// The bytes that can start an escape. The search takes three, so some are repeated.
    fn first_bytes(self) -> [u8; 3] {
        match self {
            Self::Percent => [b'%'; 3],
            Self::Form => *b"%++",
            Self::Backslash => [b'\\'; 3],
            Self::Html => [b'&'; 3],
            Self::Filler => *b"\r\n\0",
        }
    }

    /// Reads the sequence at `start`, where one of the first bytes stands.
    fn sequence_at(self, text: &[u8], start: usize) -> Option<Sequence> {
        let (before, rest) = text.split_at(start);
        match self {
            Self::Form if rest[0] == b'+' => Sequence::new(b" ", 1),
            Self::Percent | Self::Form => sequence::percent(rest),
            Self::Backslash => sequence::backslash(rest),
            Self::Html => sequence::html_entity(rest),
            Self::Filler => filler(before, rest),
        }
    }
}

fn filler(before: &[u8], rest: &[u8]) -> Option<Sequence> {
    let is_line_break = rest[0] != 0;
    if is_line_break && !wraps(before) {
        return None;
    }
    let length = if rest.starts_with(b"\r\n") { 2 } else { 1 };
    Sequence::new(b"", length)
}

/// An escape sequence, and where in the text it stands.
struct Escape {
    start: usize,
    sequence: Sequence,
}

impl Escape {
    fn end(&self) -> usize {
        self.start + self.sequence.source_length
    }
}

/// Finds the escapes of a text, from left to right.
struct Scanner<'a> {
    encoding: Escapes,
    text: &'a [u8],
    candidates: Memchr3<'a>,
    /// A candidate before this lies inside the last escape, like the second byte of `\\`.
    last_end: usize,
}

impl<'a> Scanner<'a> {
    fn new(encoding: Escapes, text: &'a [u8]) -> Self {
        let [first, second, third] = encoding.first_bytes();
        Self {
            encoding,
            text,
            candidates: memchr::memchr3_iter(first, second, third, text),
            last_end: 0,
        }
    }
}

impl Iterator for Scanner<'_> {
    type Item = Escape;

    #[inline]
    fn next(&mut self) -> Option<Escape> {
        for start in &mut self.candidates {
            if start < self.last_end {
                continue;
            }
            if let Some(sequence) = self.encoding.sequence_at(self.text, start) {
                let escape = Escape { start, sequence };
                self.last_end = escape.end();
                return Some(escape);
            }
        }
        None
    }
}

/// One end of a range that is being mapped back.
enum Bound<'r> {
    Start(&'r mut usize),
    End(&'r mut usize),
}

impl Bound<'_> {
    /// The position of the range's first or last byte.
    fn byte(&self) -> usize {
        match self {
            Self::Start(start) => **start,
            Self::End(end) => **end - 1,
        }
    }
}

/// Says where decoded bytes came from. It must be asked about them in order.
struct SourceMap<'a> {
    escapes: Peekable<Scanner<'a>>,
    /// Where the last escape that was passed ends in the source.
    source_offset: usize,
    /// Where that escape ends in the decoded text.
    decoded_offset: usize,
}

impl<'a> SourceMap<'a> {
    fn new(encoding: Escapes, text: &'a [u8]) -> Self {
        Self {
            escapes: Scanner::new(encoding, text).peekable(),
            source_offset: 0,
            decoded_offset: 0,
        }
    }

    /// The whole escape that gave this decoded byte, or else the one byte that it is a copy of.
    fn source_of(&mut self, byte: usize) -> Range<usize> {
        while let Some(escape) = self.escapes.peek() {
            let decoded_start = self.decoded_offset + (escape.start - self.source_offset);
            let decoded_end = decoded_start + escape.sequence.decoded_length;
            if byte < decoded_start {
                break;
            }
            if byte < decoded_end {
                return escape.start..escape.end();
            }

            self.source_offset = escape.end();
            self.decoded_offset = decoded_end;
            self.escapes.next();
        }

        let position = self.source_offset + (byte - self.decoded_offset);
        position..position + 1
    }
}
