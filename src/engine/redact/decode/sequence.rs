//! Reads a single escape sequence. Each reader takes text that begins with the sequence's first
//! byte, and gives `None` if no valid sequence is there.

use std::ops::RangeInclusive;

use html_escape::NAMED_ENTITIES;

/// Enough for the two characters that the longest HTML entities stand for.
const MOST_DECODED_BYTES: usize = 8;
/// With its `&` and `;`.
const LONGEST_ENTITY: usize = 34;
/// The length of `\uXXXX`.
const CODE_UNIT_LENGTH: usize = 6;
const HIGH_SURROGATES: RangeInclusive<u32> = 0xD800..=0xDBFF;
const LOW_SURROGATES: RangeInclusive<u32> = 0xDC00..=0xDFFF;

/// What one escape sequence stands for. The bytes are held inline, as a text can have millions.
pub struct Sequence {
    buffer: [u8; MOST_DECODED_BYTES],
    pub decoded_length: usize,
    pub source_length: usize,
}

impl Sequence {
    pub fn new(decoded: &[u8], source_length: usize) -> Option<Self> {
        let mut buffer = [0; MOST_DECODED_BYTES];
        buffer.get_mut(..decoded.len())?.copy_from_slice(decoded);
        Some(Self {
            buffer,
            decoded_length: decoded.len(),
            source_length,
        })
    }

    fn character(code_point: u32, source_length: usize) -> Option<Self> {
        let mut utf8 = [0; 4];
        let text = char::from_u32(code_point)?.encode_utf8(&mut utf8);
        Self::new(text.as_bytes(), source_length)
    }

    pub fn decoded(&self) -> &[u8] {
        &self.buffer[..self.decoded_length]
    }
}

/// Reads `%XX`.
pub fn percent(text: &[u8]) -> Option<Sequence> {
    let byte = parse_number(text.get(1..3)?, 16)? as u8;
    Sequence::new(&[byte], 3)
}

/// Reads an escape of JSON, or the `\xXX` and `\'` of JavaScript and Python.
pub fn backslash(text: &[u8]) -> Option<Sequence> {
    let byte = match *text.get(1)? {
        b'u' => return backslash_unicode(text),
        b'x' => return backslash_hex(text),
        b'n' => b'\n',
        b'r' => b'\r',
        b't' => b'\t',
        b'b' => 0x08,
        b'f' => 0x0C,
        itself @ (b'"' | b'\\' | b'/' | b'\'') => itself,
        _ => return None,
    };
    Sequence::new(&[byte], 2)
}

fn backslash_hex(text: &[u8]) -> Option<Sequence> {
    let byte = parse_number(text.get(2..4)?, 16)? as u8;
    Sequence::new(&[byte], 4)
}

/// Reads `\uXXXX`, or two of them that make a surrogate pair.
fn backslash_unicode(text: &[u8]) -> Option<Sequence> {
    let first = code_unit(text)?;
    if !HIGH_SURROGATES.contains(&first) {
        return Sequence::character(first, CODE_UNIT_LENGTH);
    }

    let second = code_unit(&text[CODE_UNIT_LENGTH..])?;
    if !LOW_SURROGATES.contains(&second) {
        return None;
    }
    let high_bits = (first - HIGH_SURROGATES.start()) << 10;
    let low_bits = second - LOW_SURROGATES.start();
    Sequence::character(0x10000 + high_bits + low_bits, 2 * CODE_UNIT_LENGTH)
}

fn code_unit(text: &[u8]) -> Option<u32> {
    let digits = text.get(..CODE_UNIT_LENGTH)?.strip_prefix(b"\\u")?;
    parse_number(digits, 16)
}

/// Reads `&#xE9;`, `&#233;` or `&eacute;`.
pub fn html_entity(text: &[u8]) -> Option<Sequence> {
    let mut within_reach = text.iter().take(LONGEST_ENTITY);
    let semicolon = within_reach.position(|&byte| byte == b';')?;
    let length = semicolon + 1;

    match &text[1..semicolon] {
        [b'#', b'x' | b'X', digits @ ..] => Sequence::character(parse_number(digits, 16)?, length),
        [b'#', digits @ ..] => Sequence::character(parse_number(digits, 10)?, length),
        name => Sequence::new(named_entity(name)?.as_bytes(), length),
    }
}

fn named_entity(name: &[u8]) -> Option<&'static str> {
    let found = NAMED_ENTITIES.binary_search_by_key(&name, |(known_name, _)| known_name);
    let (_, characters) = NAMED_ENTITIES[found.ok()?];
    Some(characters)
}

fn parse_number(digits: &[u8], radix: u32) -> Option<u32> {
    if digits.is_empty() {
        return None;
    }

    let mut number: u32 = 0;
    for &digit in digits {
        let value = char::from(digit).to_digit(radix)?;
        number = number.checked_mul(radix)?.checked_add(value)?;
    }
    Some(number)
}
