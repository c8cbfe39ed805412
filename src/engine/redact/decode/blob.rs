//! Encodings that spell every byte in digits.

use std::ops::Range;

/// A secret can start at any digit of a longer run, so a caller tries each alignment.
#[derive(Clone, Copy)]
pub enum Blob {
    /// In both the standard alphabet and the one for URLs.
    Base64,
    Hex,
}

/// The value of each byte as a digit.
type DigitTable = [u8; 256];

const NOT_A_DIGIT: u8 = 0xFF;
/// Ordinary words and numbers would match the digits of anything shorter.
const FEWEST_BYTES: usize = 3;
/// Tools wrap base64 at 60 to 76 digits.
const SHORTEST_WRAPPED_LINE: usize = 60;

static HEX_DIGITS: DigitTable = digit_table(b"0123456789abcdef", b"0123456789ABCDEF");
static BASE64_DIGITS: DigitTable = digit_table(
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
    b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_",
);

const fn digit_table(alphabet: &[u8], other_alphabet: &[u8]) -> DigitTable {
    let mut table = [NOT_A_DIGIT; 256];
    let mut value = 0;
    while value < alphabet.len() {
        table[alphabet[value] as usize] = value as u8;
        table[other_alphabet[value] as usize] = value as u8;
        value += 1;
    }
    table
}

impl Blob {
    /// The value of a byte as a digit, if it is one.
    pub fn digit(self, byte: u8) -> Option<u8> {
        match self.table()[usize::from(byte)] {
            NOT_A_DIGIT => None,
            value => Some(value),
        }
    }

    /// How many digits make a whole number of bytes, and so how many alignments there are.
    pub fn group(self) -> usize {
        match self {
            Self::Base64 => 4,
            Self::Hex => 2,
        }
    }

    /// The shortest run of digits that is worth searching for a secret of this many bytes.
    pub fn digits_for(self, bytes: usize) -> usize {
        let bits = bytes.max(FEWEST_BYTES) * 8;
        bits.div_ceil(self.bits_per_digit())
    }

    /// Replaces `out` with the bytes that a run of digits spells. Bits left over are dropped.
    pub fn decode(self, run: &[u8], out: &mut Vec<u8>) {
        out.clear();
        match self {
            Self::Base64 => decode_base64(run, out),
            Self::Hex => decode_hex(run, out),
        }
    }

    /// The digits that hold any bit of these decoded bytes.
    pub fn map_back(self, range: &Range<usize>) -> Range<usize> {
        let start = range.start * 8 / self.bits_per_digit();
        let end = (range.end * 8).div_ceil(self.bits_per_digit());
        start..end
    }

    fn table(self) -> &'static DigitTable {
        match self {
            Self::Base64 => &BASE64_DIGITS,
            Self::Hex => &HEX_DIGITS,
        }
    }

    fn bits_per_digit(self) -> usize {
        match self {
            Self::Base64 => 6,
            Self::Hex => 4,
        }
    }

    /// The number that a group of digits spells.
    #[inline]
    fn value_of(self, digits: &[u8]) -> u32 {
        let mut value = 0;
        for &digit in digits {
            value <<= self.bits_per_digit();
            value |= u32::from(self.table()[usize::from(digit)]);
        }
        value
    }
}

fn decode_hex(run: &[u8], out: &mut Vec<u8>) {
    let (pairs, _odd_digit) = run.as_chunks::<2>();
    out.extend(pairs.iter().map(|pair| Blob::Hex.value_of(pair) as u8));
}

fn decode_base64(run: &[u8], out: &mut Vec<u8>) {
    let (groups, rest) = run.as_chunks::<4>();
    for group in groups {
        let [_, bytes @ ..] = Blob::Base64.value_of(group).to_be_bytes();
        out.extend_from_slice(&bytes);
    }

    // A last group of two or three digits holds one or two whole bytes.
    let missing_bits = (4 - rest.len()) * Blob::Base64.bits_per_digit();
    let padded = Blob::Base64.value_of(rest) << missing_bits;
    let [_, bytes @ ..] = padded.to_be_bytes();
    out.extend_from_slice(&bytes[..rest.len().saturating_sub(1)]);
}

/// Whether `text` ends in a full line of base64, so that a line break after it may be a wrap.
pub fn wraps(text: &[u8]) -> bool {
    let Some(line) = text.last_chunk::<SHORTEST_WRAPPED_LINE>() else {
        return false;
    };
    // Most lines end in punctuation, so the end is the quickest place to start.
    let mut from_the_end = line.iter().rev();
    from_the_end.all(|&byte| Blob::Base64.digit(byte).is_some())
}
