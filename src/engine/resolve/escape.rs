//! How a value is written, which depends on where it stands.

use percent_encoding::{AsciiSet, CONTROLS, NON_ALPHANUMERIC, utf8_percent_encode};

/// All but the unreserved characters of RFC 3986.
const COMPONENT: &AsciiSet = &NON_ALPHANUMERIC
    .remove(b'-')
    .remove(b'.')
    .remove(b'_')
    .remove(b'~');
/// What the URL parser would encode in a query, or drop. Encoding it first keeps the masked view equal to the wire.
const QUERY: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'<')
    .add(b'>')
    .add(b'\'');
const PATH: &AsciiSet = &QUERY.remove(b'\'').add(b'`').add(b'{').add(b'}').add(b'\\');

#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) enum Escape {
    None,
    /// Data in a URL or a form, encoded exactly once.
    Component,
    /// Only what a URL's path cannot hold.
    Path,
    /// Only what a URL's query cannot hold.
    Query,
    JsonString,
    /// A name in a multipart body, as browsers write it.
    PartName,
}

impl Escape {
    pub fn write(self, text: &str, out: &mut String) {
        match self {
            Self::None => out.push_str(text),
            Self::Component => out.extend(utf8_percent_encode(text, COMPONENT)),
            Self::Path => out.extend(utf8_percent_encode(text, PATH)),
            Self::Query => out.extend(utf8_percent_encode(text, QUERY)),
            Self::PartName => out.push_str(
                &text
                    .replace('"', "%22")
                    .replace('\r', "%0D")
                    .replace('\n', "%0A"),
            ),
            Self::JsonString => {
                let quoted = zeroize::Zeroizing::new(crate::model::json::text(&text));
                out.push_str(&quoted[1..quoted.len() - 1]);
            }
        }
    }

    pub fn apply(self, text: &str) -> String {
        let mut out = String::with_capacity(text.len());
        self.write(text, &mut out);
        out
    }
}

/// Follows the text written so far, to say how the next value is escaped. Values nested in a value that was inserted
/// as is are followed too, so `{{term}}` is encoded in `url = http://h/?q={{term}}`.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::engine) enum Context {
    Raw,
    /// As is, but checked for characters that would end the header.
    Header,
    UrlPath,
    UrlQuery,
    Json,
    JsonString,
    JsonEscape,
}

impl Context {
    pub fn see(&mut self, text: &str) {
        match self {
            Self::UrlPath if text.contains('?') => *self = Self::UrlQuery,
            Self::Json | Self::JsonString | Self::JsonEscape => {
                *self = text.bytes().fold(*self, |state, byte| match (state, byte) {
                    (Self::Json, b'"') | (Self::JsonEscape, _) => Self::JsonString,
                    (Self::JsonString, b'"') => Self::Json,
                    (Self::JsonString, b'\\') => Self::JsonEscape,
                    _ => state,
                });
            }
            _ => {}
        }
    }

    pub fn escape(self) -> Escape {
        match self {
            Self::UrlQuery => Escape::Component,
            Self::JsonString | Self::JsonEscape => Escape::JsonString,
            _ => Escape::None,
        }
    }
}
