//! Reads the inside of `$'…'`, where backslashes escape as they do in C.

use std::ops::Range;

use super::cursor::Cursor;
use crate::formats::curl::shell::Word;

const OCTAL: u32 = 8;
const HEXADECIMAL: u32 = 16;
const HIGH_SURROGATES: Range<u32> = 0xD800..0xDC00;

/// Reads up to and past the closing quote. Gives `None` if there is none.
pub fn read(cursor: &mut Cursor, word: &mut Word) -> Option<()> {
    loop {
        match cursor.take_char()? {
            '\'' => return Some(()),
            '\\' => read_escape(cursor, word)?,
            character => word.push(character),
        }
    }
}

/// Reads what follows a backslash.
fn read_escape(cursor: &mut Cursor, word: &mut Word) -> Option<()> {
    if let Some(byte) = number(cursor, OCTAL, 3) {
        word.push_bytes(&[byte as u8]);
        return Some(());
    }

    let letter = cursor.take_char()?;
    let code = match letter {
        'x' => number(cursor, HEXADECIMAL, 2),
        'u' => number(cursor, HEXADECIMAL, 4),
        'U' => number(cursor, HEXADECIMAL, 8),
        _ => named_character(letter).map(u32::from),
    };
    match code {
        Some(byte) if letter == 'x' => word.push_bytes(&[byte as u8]),
        Some(code) => word.push(character(code, cursor)),
        None => {
            word.push('\\');
            word.push(letter);
        }
    }
    Some(())
}

fn named_character(letter: char) -> Option<char> {
    match letter {
        'a' => Some('\x07'),
        'b' => Some('\x08'),
        'e' | 'E' => Some('\x1b'),
        'f' => Some('\x0c'),
        'n' => Some('\n'),
        'r' => Some('\r'),
        't' => Some('\t'),
        'v' => Some('\x0b'),
        '\\' | '\'' | '"' | '?' => Some(letter),
        _ => None,
    }
}

/// Firefox writes a character beyond U+FFFF as two surrogates, so this may read a second escape.
fn character(mut code: u32, cursor: &mut Cursor) -> char {
    if HIGH_SURROGATES.contains(&code)
        && cursor.eat("\\u")
        && let Some(low) = number(cursor, HEXADECIMAL, 4)
    {
        code = 0x10000 + ((code & 0x3FF) << 10) + (low & 0x3FF);
    }
    char::from_u32(code).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn number(cursor: &mut Cursor, radix: u32, most_digits: usize) -> Option<u32> {
    let candidates = cursor.rest().chars().take(most_digits);
    let length = candidates.take_while(|digit| digit.is_digit(radix)).count();
    u32::from_str_radix(cursor.take(length), radix).ok()
}
