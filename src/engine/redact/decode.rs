//! The encodings that a secret may hide in. Each can decode a text, and say where decoded bytes came from.

use std::ops::Range;

/// An encoding that replaces some characters and leaves the rest.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Escapes {
    Percent,
    /// Percent, with `+` for a space.
    Form,
    /// JSON's, and the `\xNN` and `\'` of JavaScript and Python.
    Backslash,
    Html,
    /// Bytes that only interrupt: the line breaks of wrapped base64, and the zeros of UTF-16.
    Filler,
}

/// What one escape stands for, and how long it is.
struct Step {
    bytes: [u8; 8],
    decoded: usize,
    consumed: usize,
}

impl Step {
    fn new(decoded: &[u8], consumed: usize) -> Option<Self> {
        let mut bytes = [0; 8];
        bytes.get_mut(..decoded.len())?.copy_from_slice(decoded);
        Some(Self {
            bytes,
            decoded: decoded.len(),
            consumed,
        })
    }

    fn character(code: u32, consumed: usize) -> Option<Self> {
        Self::new(
            char::from_u32(code)?.encode_utf8(&mut [0; 4]).as_bytes(),
            consumed,
        )
    }
}

impl Escapes {
    /// The bytes that can start an escape.
    fn starters(self) -> [u8; 3] {
        match self {
            Self::Percent => [b'%'; 3],
            Self::Form => *b"%++",
            Self::Backslash => [b'\\'; 3],
            Self::Html => [b'&'; 3],
            Self::Filler => *b"\r\n\0",
        }
    }

    fn step(self, text: &[u8], at: usize) -> Option<Step> {
        let rest = &text[at..];
        match (self, rest[0]) {
            (Self::Form, b'+') => Step::new(b" ", 1),
            (Self::Percent | Self::Form, _) => Step::new(&[number(rest.get(1..3)?, 16)? as u8], 3),
            (Self::Backslash, _) => backslash(rest),
            (Self::Html, _) => entity(rest),
            (Self::Filler, 0) => Step::new(b"", 1),
            (Self::Filler, _) => wraps(&text[..at])
                .then(|| Step::new(b"", if rest.starts_with(b"\r\n") { 2 } else { 1 }))?,
        }
    }

    fn steps(self, text: &[u8]) -> impl Iterator<Item = (usize, Step)> {
        let [a, b, c] = self.starters();
        let mut next = 0;
        memchr::memchr3_iter(a, b, c, text).filter_map(move |at| {
            let step = (at >= next).then(|| self.step(text, at))??;
            next = at + step.consumed;
            Some((at, step))
        })
    }

    /// `None` if the text holds no such escape.
    pub fn decode(self, text: &[u8]) -> Option<Vec<u8>> {
        let mut steps = self.steps(text).peekable();
        steps.peek()?;
        let (mut out, mut done) = (Vec::with_capacity(text.len()), 0);
        for (at, step) in steps {
            out.extend_from_slice(&text[done..at]);
            out.extend_from_slice(&step.bytes[..step.decoded]);
            done = at + step.consumed;
        }
        out.extend_from_slice(&text[done..]);
        Some(out)
    }

    /// Turns ranges of the decoded text into ranges of `text`. A range that touches an escape takes in all of it.
    pub fn map_back<'r>(self, text: &[u8], ranges: impl Iterator<Item = &'r mut Range<usize>>) {
        // Each range's first and last byte, in order, so that one pass over the escapes serves them all.
        let mut bytes: Vec<_> = ranges
            .flat_map(|Range { start, end }| [(*start, start, false), (*end - 1, end, true)])
            .collect();
        bytes.sort_unstable_by_key(|(byte, ..)| *byte);
        let mut steps = self.steps(text).peekable();
        // Where the last escape that was passed ends, in `text` and decoded.
        let (mut source, mut decoded) = (0, 0);
        for (byte, bound, is_end) in bytes {
            while let Some((at, step)) =
                steps.next_if(|(at, step)| decoded + (at - source) + step.decoded <= byte)
            {
                (source, decoded) = (at + step.consumed, decoded + (at - source) + step.decoded);
            }
            let plain = source + (byte - decoded);
            let from = steps
                .peek()
                .filter(|(at, _)| *at <= plain)
                .map_or(plain..plain + 1, |(at, step)| *at..at + step.consumed);
            *bound = if is_end { from.end } else { from.start };
        }
    }
}

/// Whether `text` ends in a full line of base64, which tools wrap at 60 to 76 digits.
pub(super) fn wraps(text: &[u8]) -> bool {
    text.last_chunk::<60>().is_some_and(|line| {
        line.iter()
            .rev()
            .all(|byte| Blob::Base64.digit(*byte).is_some())
    })
}

fn number(digits: &[u8], radix: u32) -> Option<u32> {
    let add = |sum: u32, digit: &u8| {
        sum.checked_mul(radix)?
            .checked_add(char::from(*digit).to_digit(radix)?)
    };
    digits.first().and(digits.iter().try_fold(0, add))
}

fn backslash(text: &[u8]) -> Option<Step> {
    let unit = |at: usize| number(text.get(at..at + 6)?.strip_prefix(b"\\u")?, 16);
    let byte = match *text.get(1)? {
        b'u' => {
            return match (unit(0)?, unit(6)) {
                (high @ 0xD800..=0xDBFF, Some(low @ 0xDC00..=0xDFFF)) => {
                    Step::character(0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00), 12)
                }
                (code, _) => Step::character(code, 6),
            };
        }
        b'x' => return Step::new(&[number(text.get(2..4)?, 16)? as u8], 4),
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'b' => 8,
        b'f' => 12,
        byte @ (b'"' | b'\\' | b'/' | b'\'') => byte,
        _ => return None,
    };
    Step::new(&[byte], 2)
}

fn entity(text: &[u8]) -> Option<Step> {
    let end = text.iter().take(34).position(|byte| *byte == b';')?;
    match &text[1..end] {
        [b'#', b'x' | b'X', digits @ ..] => Step::character(number(digits, 16)?, end + 1),
        [b'#', digits @ ..] => Step::character(number(digits, 10)?, end + 1),
        name => {
            let found = html_escape::NAMED_ENTITIES
                .binary_search_by_key(&name, |(known, _)| known)
                .ok()?;
            Step::new(html_escape::NAMED_ENTITIES[found].1.as_bytes(), end + 1)
        }
    }
}

/// An encoding that spells every byte in digits. A secret can start at any digit of a longer run.
#[derive(Clone, Copy)]
pub(super) enum Blob {
    /// Both alphabets.
    Base64,
    Hex,
}

const NOT_A_DIGIT: u8 = 0xFF;

const fn digits(alphabets: [&[u8]; 2]) -> [u8; 256] {
    let (mut table, mut value) = ([NOT_A_DIGIT; 256], 0);
    while value < alphabets[0].len() {
        table[alphabets[0][value] as usize] = value as u8;
        table[alphabets[1][value] as usize] = value as u8;
        value += 1;
    }
    table
}

static HEX: [u8; 256] = digits([b"0123456789abcdef", b"0123456789ABCDEF"]);
static BASE64: [u8; 256] = digits([
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
]);

impl Blob {
    fn table(self) -> &'static [u8; 256] {
        match self {
            Self::Base64 => &BASE64,
            Self::Hex => &HEX,
        }
    }

    pub fn digit(self, byte: u8) -> Option<u8> {
        Some(self.table()[usize::from(byte)]).filter(|digit| *digit != NOT_A_DIGIT)
    }

    fn bits(self) -> usize {
        match self {
            Self::Base64 => 6,
            Self::Hex => 4,
        }
    }

    /// How many digits make a whole number of bytes, and so how many alignments there are.
    pub fn group(self) -> usize {
        match self {
            Self::Base64 => 4,
            Self::Hex => 2,
        }
    }

    /// The fewest digits that can spell this many bytes. Below three bytes, ordinary words and numbers would match.
    pub fn digits_for(self, bytes: usize) -> usize {
        (bytes.max(3) * 8).div_ceil(self.bits())
    }

    /// Decodes a run of digits into `out`, dropping the bits left over.
    pub fn decode(self, run: &[u8], out: &mut Vec<u8>) {
        let (table, bits) = (self.table(), self.bits());
        let value = |digits: &[u8]| {
            digits.iter().fold(0u32, |sum, digit| {
                sum << bits | u32::from(table[usize::from(*digit)])
            })
        };
        out.clear();
        match self {
            Self::Hex => out.extend(run.as_chunks::<2>().0.iter().map(|pair| value(pair) as u8)),
            Self::Base64 => {
                let (groups, rest) = run.as_chunks::<4>();
                groups
                    .iter()
                    .for_each(|group| out.extend_from_slice(&value(group).to_be_bytes()[1..]));
                let last = (value(rest) << (6 * (4 - rest.len()))).to_be_bytes();
                out.extend_from_slice(&last[1..rest.len().max(1)]);
            }
        }
    }

    /// The digits that hold any bit of these decoded bytes.
    pub fn map_back(self, range: &Range<usize>) -> Range<usize> {
        range.start * 8 / self.bits()..(range.end * 8).div_ceil(self.bits())
    }
}
