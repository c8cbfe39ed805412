//! A response's body: unpacked, read as text where it is text, and cut at the size limit.

use encoding_rs::{DecoderResult, Encoding, UTF_8, WINDOWS_1252};
use mime::Mime;

use super::unpack::Unpacking;
use crate::model::{Code, Notice};

const GZIP_MAGIC: &[u8] = b"\x1F\x8B";

const WRONG_LABEL: &str = "The body is not compressed as its Content-Encoding says, so it is \
    taken as it came.";
const UNKNOWN_CHARSET: &str = "The response names a charset that is not known.";
const READ_AS_LATIN_1: &str = "The body is not UTF-8 and names no other charset, so it is read \
    as Latin-1.";

/// Why the visible bytes end where they do.
#[derive(Clone, Copy, PartialEq)]
pub enum Cut {
    /// That is all of the body.
    None,
    /// There was more, and nothing that was read is the start of an unseen secret.
    Early,
    /// There was more, and the bytes that were read past the end may stop inside a secret.
    BeforeOpenMargin,
}

pub struct FinishedBody {
    pub body: ResponseBody,
    /// What was odd about it.
    pub warnings: Vec<Notice>,
}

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
    /// The bytes as they came, if reading them as text changed them and nothing has since.
    before_decoding: Option<Original>,
}

struct Original {
    bytes: Vec<u8>,
    /// Of those that are visible.
    end: usize,
}

impl ResponseBody {
    pub fn of_text(text: String) -> Self {
        Self {
            end: text.len(),
            is_text: true,
            size: text.len(),
            truncated: false,
            margin_is_cut: false,
            undecoded: false,
            bytes: text.into_bytes(),
            before_decoding: None,
        }
    }

    /// The first `end` of the bytes are visible.
    pub(super) fn finish(
        bytes: Vec<u8>,
        end: usize,
        cut: Cut,
        media: Option<&Mime>,
        unpacking: Unpacking,
    ) -> FinishedBody {
        let mut body = Self {
            bytes,
            end,
            is_text: false,
            size: end,
            truncated: cut != Cut::None,
            margin_is_cut: cut == Cut::BeforeOpenMargin,
            undecoded: unpacking != Unpacking::Done,
            before_decoding: None,
        };

        let mut oddities = Vec::new();
        if unpacking == Unpacking::WrongLabel {
            oddities.push(WRONG_LABEL);
            // It might be compressed in another way, but then it would not be UTF-8.
            body.undecoded = decode(UTF_8, &body).is_none();
        }
        if is_compressed_once_more(&body.bytes, media) {
            body.undecoded = true;
        }
        if !media.is_some_and(is_never_text) {
            body.read_as_text(media, &mut oddities);
        }

        let warn = |message| Notice::new(Code::Protocol, message);
        let warnings = oddities.into_iter().map(warn).collect();
        FinishedBody { body, warnings }
    }

    fn read_as_text(&mut self, media: Option<&Mime>, oddities: &mut Vec<&str>) {
        let named = media.and_then(named_charset);
        let has_label = media.is_some_and(|media| media.get_param(mime::CHARSET).is_some());
        if has_label && named.is_none() {
            oddities.push(UNKNOWN_CHARSET);
        }

        let mut decoded = decode(named.unwrap_or(UTF_8), self);
        let may_be_latin_1 =
            named.is_none() && !self.undecoded && media.is_some_and(is_always_text);
        if decoded.is_none() && may_be_latin_1 {
            decoded = decode(WINDOWS_1252, self);
            oddities.extend(decoded.as_ref().map(|_| READ_AS_LATIN_1));
        }
        let Some(decoded) = decoded else {
            return;
        };

        let original = Original {
            bytes: std::mem::replace(&mut self.bytes, decoded.text.into_bytes()),
            end: std::mem::replace(&mut self.end, decoded.end),
        };
        self.is_text = true;
        let was_changed = !original.bytes.starts_with(&self.bytes);
        self.before_decoding = was_changed.then_some(original);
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

    /// With the margin.
    pub fn before_decoding(&self) -> Option<&[u8]> {
        Some(&self.before_decoding.as_ref()?.bytes)
    }

    pub fn visible_before_decoding(&self) -> Option<&[u8]> {
        let original = self.before_decoding.as_ref()?;
        Some(&original.bytes[..original.end])
    }

    /// Replaces the bytes, of which the first `end` are visible.
    pub fn replace(&mut self, bytes: Vec<u8>, end: usize) {
        self.bytes = bytes;
        self.before_decoding = None;
        self.move_end(end);
    }

    pub fn move_end(&mut self, end: usize) {
        self.end = end;
    }

    /// Goes back to the bytes as they came, and no longer takes them for text.
    pub fn undo_decoding(&mut self) {
        if let Some(original) = self.before_decoding.take() {
            self.is_text = false;
            self.replace(original.bytes, original.end);
        }
    }
}

/// Whether it is text that was compressed once more than its headers say.
fn is_compressed_once_more(start: &[u8], media: Option<&Mime>) -> bool {
    media.is_some_and(is_always_text) && start.starts_with(GZIP_MAGIC)
}

/// For a body of which only the start is known.
pub(super) fn is_still_compressed(
    start: &[u8],
    media: Option<&Mime>,
    unpacking: Unpacking,
) -> bool {
    unpacking != Unpacking::Done || is_compressed_once_more(start, media)
}

/// `None` if it names none, or one that is not known.
pub(super) fn named_charset(media: &Mime) -> Option<&'static Encoding> {
    Encoding::for_label(media.get_param(mime::CHARSET)?.as_str().as_bytes())
}

fn is_never_text(media: &Mime) -> bool {
    let binary_types = [mime::IMAGE, mime::AUDIO, mime::VIDEO, mime::FONT];
    // A suffix, as in `image/svg+xml`, names a text format.
    binary_types.contains(&media.type_()) && media.suffix().is_none()
}

fn is_always_text(media: &Mime) -> bool {
    let formats = [
        mime::JSON,
        mime::XML,
        mime::JAVASCRIPT,
        mime::WWW_FORM_URLENCODED,
    ];
    let format = media.suffix().unwrap_or(media.subtype());
    media.type_() == mime::TEXT || formats.contains(&format)
}

struct Decoded {
    text: String,
    /// Where the bytes within the limit end in `text`.
    end: usize,
}

/// `None` if the visible bytes are not text in that charset. A byte order mark beats the charset.
fn decode(charset: &'static Encoding, body: &ResponseBody) -> Option<Decoded> {
    let bytes = &body.bytes;
    let (within_limit, margin) = bytes.split_at(body.end);
    let mut decoder = charset.new_decoder();
    let capacity = decoder.max_utf8_buffer_length_without_replacement(bytes.len())?;
    let mut text = String::with_capacity(capacity);

    let is_last = !body.truncated;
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
    Some(Decoded { text, end })
}
