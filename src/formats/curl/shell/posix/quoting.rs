//! Reads one of bash's words, with its quotes and expansions.

use super::{cursor::Cursor, escapes};
use crate::{
    formats::curl::shell::{Piece, Word},
    model::{Error, Result},
};

/// What a backslash escapes in a here-document. In double quotes it also escapes the quote.
const ESCAPABLE: [char; 3] = ['$', '`', '\\'];

pub fn word(cursor: &mut Cursor) -> Result<Word> {
    let mut word = Word::default();
    while !ends_word(cursor.rest())
        && let Some(character) = cursor.take_char()
    {
        let line = cursor.line();
        match character {
            '\'' => single_quoted(cursor, &mut word)?,
            '"' => double_quoted(cursor, &mut word)?,
            '$' if cursor.eat("'") => {
                escapes::read(cursor, &mut word).ok_or_else(|| unclosed(line))?;
            }
            '\\' => match cursor.take_char() {
                None | Some('\n') => {}
                Some(escaped) => word.push(escaped),
            },
            _ => expand(character, cursor, &mut word)?,
        }
    }
    Ok(word)
}

fn ends_word(rest: &str) -> bool {
    if let Some(after) = rest.strip_prefix('&') {
        // Whoever leaves `?a=1&b=2` unquoted means one URL.
        return !after.starts_with(|next: char| next.is_alphanumeric() || next == '_');
    }
    rest.starts_with(char::is_whitespace) || rest.starts_with([';', '|']) || rest.starts_with("<<")
}

fn single_quoted(cursor: &mut Cursor, word: &mut Word) -> Result<()> {
    let line = cursor.line();
    word.push_str(cursor.take_while(|character| character != '\''));
    if !cursor.eat("'") {
        return Err(unclosed(line));
    }
    Ok(())
}

fn double_quoted(cursor: &mut Cursor, word: &mut Word) -> Result<()> {
    let line = cursor.line();
    while let Some(character) = cursor.take_char() {
        match character {
            '"' => return Ok(()),
            '\\' if cursor.eat("\"") => word.push('"'),
            '\\' => after_backslash(cursor, word),
            _ => expand(character, cursor, word)?,
        }
    }
    Err(unclosed(line))
}

/// Reads all that is left as the text of a here-document whose delimiter is not quoted.
pub fn here_document(cursor: &mut Cursor) -> Result<Word> {
    let mut word = Word::default();
    while let Some(character) = cursor.take_char() {
        match character {
            '\\' => after_backslash(cursor, &mut word),
            _ => expand(character, cursor, &mut word)?,
        }
    }
    Ok(word)
}

/// In double quotes and here-documents, a backslash that escapes nothing stays.
fn after_backslash(cursor: &mut Cursor, word: &mut Word) {
    if cursor.eat("\n") {
        return;
    }
    word.push(cursor.take_one_of(&ESCAPABLE).unwrap_or('\\'));
}

/// Adds the character that was just read, or the expansion that it starts.
fn expand(character: char, cursor: &mut Cursor, word: &mut Word) -> Result<()> {
    match character {
        '`' => {
            enclosed(cursor, '`', '`')?;
            word.pieces.push(Piece::Computed);
        }
        '$' if cursor.eat("(") => {
            enclosed(cursor, '(', ')')?;
            word.pieces.push(Piece::Computed);
        }
        '$' if cursor.eat("{") => {
            let inside = enclosed(cursor, '{', '}')?;
            if starts_name(inside) && inside.chars().all(is_name_character) {
                word.pieces.push(Piece::Variable(inside.into()));
            } else {
                word.pieces.push(Piece::Computed);
            }
        }
        '$' if starts_name(cursor.rest()) => {
            let name = cursor.take_while(is_name_character);
            word.pieces.push(Piece::Variable(name.into()));
        }
        _ => word.push(character),
    }
    Ok(())
}

/// Reads up to the bracket that closes the one just read, and returns what is between them.
fn enclosed<'a>(cursor: &mut Cursor<'a>, open: char, close: char) -> Result<&'a str> {
    let mut depth = 1_usize;
    for (offset, character) in cursor.rest().char_indices() {
        if character == close {
            depth -= 1;
        } else if character == open {
            depth += 1;
        }
        if depth == 0 {
            let inside = cursor.take(offset);
            cursor.take_char();
            return Ok(inside);
        }
    }
    Err(unclosed(cursor.line()))
}

fn starts_name(text: &str) -> bool {
    text.starts_with(|first: char| first.is_ascii_alphabetic() || first == '_')
}

fn is_name_character(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_'
}

fn unclosed(line: usize) -> Error {
    Error::Invalid(format!(
        "Line {line}: a quote or bracket opens here and is never closed."
    ))
}
