//! A response's body: unpacked, read as text where it is text, and cut at the size limit.

use encoding_rs::{DecoderResult, Encoding, UTF_8};
use http::{HeaderMap, header::CONTENT_TYPE};
use mime::Mime;

use super::Head;
use crate::model::Notice;

pub struct ResponseBody {
    /// It may run on past `end`. That margin shows the whole of a secret that the limit cuts through.
    bytes: Vec<u8>,
    end: usize,
    /// The bytes are UTF-8, whatever charset they came in.
    is_text: bool,
    /// The size to report: the bytes that were read, within the limit.
    pub size: usize,
    pub truncated: bool,
    /// Reading stopped at the end of the margin, so the last bytes may be the start of a secret.
    pub margin_is_cut: bool,
    /// The bytes are still in a content coding that hushpost cannot unpack.
    pub undecoded: bool,
    /// The bytes as they came, if they were read in a charset other than UTF-8.
    before_decoding: Option<Vec<u8>>,
}

impl ResponseBody {
    pub(super) async fn read(head: Head, limit: usize, margin: usize) -> Result<Self, Notice> {
        let charset = charset(head.headers());
        let read = head.read(limit + margin).await?;
        let size = read.bytes.len().min(limit);
        let mut body = Self {
            end: size,
            is_text: false,
            size,
            truncated: read.bytes.len() > limit,
            margin_is_cut: read.bytes.len() >= limit + margin,
            undecoded: read.undecoded,
            bytes: read.bytes,
            before_decoding: None,
        };

        if let Some(decoded) = charset.and_then(|charset| decode(charset, &body.bytes, size)) {
            let original = std::mem::replace(&mut body.bytes, decoded.text.into_bytes());
            body.end = decoded.end;
            body.is_text = true;
            body.before_decoding = (decoded.charset != UTF_8).then_some(original);
        }
        Ok(body)
    }

    /// What may be shown or read.
    pub fn visible(&self) -> &[u8] {
        &self.bytes[..self.end]
    }

    /// What is visible, and the margin after it. Only a search for secrets reads this.
    pub fn with_margin(&self) -> &[u8] {
        &self.bytes
    }

    pub fn end(&self) -> usize {
        self.end
    }

    pub fn is_text(&self) -> bool {
        self.is_text
    }

    pub fn before_decoding(&self) -> Option<&[u8]> {
        self.before_decoding.as_deref()
    }

    /// Replaces the bytes, of which the first `end` are visible.
    pub fn replace(&mut self, bytes: Vec<u8>, end: usize) {
        self.bytes = bytes;
        self.move_end(end);
    }

    pub fn move_end(&mut self, end: usize) {
        self.end = end;
    }

    /// Goes back to the bytes as they came, and no longer takes them for text.
    pub fn undo_decoding(&mut self) {
        if let Some(original) = self.before_decoding.take() {
            self.is_text = false;
            self.replace(original, self.size);
        }
    }
}

/// `None` for media that is never text. An unknown charset is read as UTF-8.
fn charset(headers: &HeaderMap) -> Option<&'static Encoding> {
    let content_type = headers
        .get(CONTENT_TYPE)
        .and_then(|value| value.to_str().ok());
    let Some(media) = content_type.and_then(|text| text.parse::<Mime>().ok()) else {
        return Some(UTF_8);
    };
    let binary_types = [mime::IMAGE, mime::AUDIO, mime::VIDEO, mime::FONT];
    // A suffix, as in `image/svg+xml`, names a text format.
    if binary_types.contains(&media.type_()) && media.suffix().is_none() {
        return None;
    }
    let label = media.get_param(mime::CHARSET);
    let named = label.and_then(|label| Encoding::for_label(label.as_str().as_bytes()));
    Some(named.unwrap_or(UTF_8))
}

struct Decoded {
    text: String,
    /// Where the bytes within the limit end in `text`.
    end: usize,
    /// A byte order mark beats the charset that the header names.
    charset: &'static Encoding,
}

/// `None` if the first `size` bytes are not text in that charset.
fn decode(charset: &'static Encoding, bytes: &[u8], size: usize) -> Option<Decoded> {
    let (within_limit, margin) = bytes.split_at(size);
    let mut decoder = charset.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len())?;
    let mut text = String::with_capacity(capacity);

    let is_last = margin.is_empty();
    let (result, _) =
        decoder.decode_to_string_without_replacement(within_limit, &mut text, is_last);
    if result != DecoderResult::InputEmpty || text.contains('\0') {
        return None;
    }
    let end = text.len();
    if !is_last {
        // A fault in the margin only ends the margin.
        let _ = decoder.decode_to_string_without_replacement(margin, &mut text, false);
    }
    Some(Decoded {
        text,
        end,
        charset: decoder.encoding(),
    })
}
