//! How a value is written, which depends on where it stands.

use percent_encoding::{
    AsciiSet, CONTROLS, percent_decode_str, percent_encode, utf8_percent_encode,
};

use crate::model::{json, percent};

/// What the URL parser would encode or drop in both a path and a query. Encoding it beforehand
/// keeps the masked view of a URL equal to what is sent.
const PATH_AND_QUERY: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'#').add(b'<').add(b'>');
const PATH: &AsciiSet = &PATH_AND_QUERY.add(b'`').add(b'{').add(b'}').add(b'\\');
const QUERY: &AsciiSet = &PATH_AND_QUERY.add(b'\'');

#[derive(Clone, Copy, PartialEq)]
pub enum Escape {
    None,
    /// Data in a URL or a form, encoded exactly once.
    Component,
    /// Only what a URL's path cannot hold.
    Path,
    /// Only what a URL's query cannot hold.
    Query,
    /// A path that is encoded already, spelled as AWS's SDKs spell the key of an S3 object.
    S3Key,
    JsonString,
    /// A name in a multipart body, as browsers write it.
    PartName,
}

impl Escape {
    pub fn write(self, text: &str, out: &mut String) {
        match self {
            Self::None => out.push_str(text),
            Self::Component => out.extend(utf8_percent_encode(text, percent::RESERVED)),
            Self::Path => out.extend(utf8_percent_encode(text, PATH)),
            Self::Query => out.extend(utf8_percent_encode(text, QUERY)),
            Self::S3Key => write_s3_key(text, out),
            Self::JsonString => json::write_escaped(text, out),
            Self::PartName => write_part_name(text, out),
        }
    }

    pub fn apply(self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        self.write(text, &mut out);
        out
    }
}

fn write_s3_key(path: &str, out: &mut String) {
    for (index, segment) in path.split('/').enumerate() {
        if index > 0 {
            out.push('/');
        }
        let bytes: Vec<u8> = percent_decode_str(segment).collect();
        out.extend(percent_encode(&bytes, percent::RESERVED));
    }
}

fn write_part_name(text: &str, out: &mut String) {
    for character in text.chars() {
        match character {
            '"' => out.push_str("%22"),
            '\r' => out.push_str("%0D"),
            '\n' => out.push_str("%0A"),
            _ => out.push(character),
        }
    }
}

/// Follows the text written so far, to say how the next value is escaped.
///
/// The text of a value that was inserted as is counts too, so `{{term}}` is encoded when `url` is
/// `http://example.test/?q={{term}}`.
#[derive(Clone, Copy, PartialEq)]
pub enum Context {
    Raw,
    /// As is, but checked for characters that would end the header.
    Header,
    UrlPath,
    UrlQuery,
    /// In JSON, outside any string.
    Json,
    JsonString,
    /// In a JSON string, just after a backslash.
    JsonEscape,
}

impl Context {
    /// Moves past text that has been written.
    pub fn see(&mut self, text: &str) {
        match self {
            Self::Raw | Self::Header | Self::UrlQuery => {}
            Self::UrlPath => {
                if text.contains('?') {
                    *self = Self::UrlQuery;
                }
            }
            Self::Json | Self::JsonString | Self::JsonEscape => {
                self.see_json(text.as_bytes());
            }
        }
    }

    fn see_json(&mut self, mut rest: &[u8]) {
        while !rest.is_empty() {
            if *self == Self::JsonEscape {
                *self = Self::JsonString;
                rest = &rest[1..];
            }

            let Some(at) = memchr::memchr2(b'"', b'\\', rest) else {
                return;
            };
            *self = match (*self, rest[at]) {
                (Self::Json, b'"') => Self::JsonString,
                (Self::JsonString, b'"') => Self::Json,
                (Self::JsonString, _) => Self::JsonEscape,
                _ => *self,
            };
            rest = &rest[at + 1..];
        }
    }

    pub fn is_json(self) -> bool {
        matches!(self, Self::Json | Self::JsonString | Self::JsonEscape)
    }

    pub fn escape(self) -> Escape {
        match self {
            Self::Raw | Self::Header | Self::UrlPath | Self::Json => Escape::None,
            Self::UrlQuery => Escape::Component,
            Self::JsonString | Self::JsonEscape => Escape::JsonString,
        }
    }
}

/// How a text takes in a value that is neither a secret nor a caller's.
#[derive(Clone, Copy, PartialEq)]
pub enum PlainValues {
    /// For where it stands, as any other.
    Escaped,
    /// As it is.
    Pasted,
}
