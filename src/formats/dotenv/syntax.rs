//! Finds the assignments of a `.env` file, whose lines end with `\n`.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Error, Result};

const QUOTES: [char; 3] = ['"', '\'', '`'];

/// An assignment up to its `=`.
static NAME: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:export[ \t]+)?([\w.-]+)[ \t]*=").expect("a valid pattern"));

pub struct Assignment<'a> {
    pub line: usize,
    pub name: &'a str,
    /// As typed, without the quotes around it.
    pub value: &'a str,
    pub quoting: Quoting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Quoting {
    /// The value may have references.
    Bare,
    /// The value may have references and escapes.
    Double,
    /// Only a backslash before this quote is special.
    Single(char),
    /// Nothing in the value is special.
    Verbatim,
}

/// No message quotes the file, since any line may hold a secret.
#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("The .env file is broken: line {line} is neither NAME=value nor a comment.")]
    NotAnAssignment { line: usize },
    #[error(
        "The .env file is broken: line {line} has a quote that is not closed, or text after one."
    )]
    Quote { line: usize },
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::Invalid(fault.to_string())
    }
}

pub fn is_assignment(line: &str) -> bool {
    NAME.is_match(line)
}

pub fn is_blank_or_comment(line: &str) -> bool {
    let text = line.trim_start();
    text.is_empty() || text.starts_with('#')
}

pub fn assignments(text: &str) -> Result<Vec<Assignment<'_>>> {
    let mut assignments = Vec::new();
    let mut rest = text;
    let mut line = 1;
    while !rest.is_empty() {
        let (first, after) = split_line(rest);
        if is_blank_or_comment(first) {
            rest = after;
            line += 1;
            continue;
        }

        let start = rest.trim_start();
        let found = NAME
            .captures(start)
            .ok_or(Fault::NotAnAssignment { line })?;
        let (up_to_value, [name]) = found.extract();
        let value = value(&start[up_to_value.len()..]).ok_or(Fault::Quote { line })?;
        assignments.push(Assignment {
            line,
            name,
            value: value.text,
            quoting: value.quoting,
        });
        rest = value.later_lines;
        line += 1 + value.text.matches('\n').count();
    }
    Ok(assignments)
}

struct Value<'a> {
    text: &'a str,
    quoting: Quoting,
    later_lines: &'a str,
}

/// Reads the value that `text` starts with. Gives `None` if its quotes are broken.
fn value(text: &str) -> Option<Value<'_>> {
    let unspaced = text.trim_start_matches([' ', '\t']);
    for quote in QUOTES {
        if let Some(inside) = unspaced.strip_prefix(quote) {
            let quoting = match quote {
                '"' => Quoting::Double,
                _ => Quoting::Single(quote),
            };
            // The backslash in `DIR='C:\'` escapes nothing, which shows in what follows it.
            return quoted(inside, quote, quoting)
                .or_else(|| quoted(inside, quote, Quoting::Verbatim))
                .or_else(|| loosely_quoted(inside, quote));
        }
    }
    Some(bare(text))
}

/// A bare value ends with its line, or at a `#` that follows a blank.
fn bare(text: &str) -> Value<'_> {
    let (line, later_lines) = split_line(text);
    let comments = [line.find(" #"), line.find("\t#")];
    let end = comments.into_iter().flatten().min().unwrap_or(line.len());
    Value {
        text: line[..end].trim(),
        quoting: Quoting::Bare,
        later_lines,
    }
}

/// A quoted value may span lines, and only a comment may follow it.
fn quoted(inside: &str, quote: char, quoting: Quoting) -> Option<Value<'_>> {
    let end = match quoting {
        Quoting::Verbatim => inside.find(quote)?,
        _ => unescaped_quote(inside, quote)?,
    };
    let (rest_of_line, later_lines) = split_line(&inside[end + 1..]);
    if !is_blank_or_comment(rest_of_line) {
        return None;
    }

    Some(Value {
        text: &inside[..end],
        quoting,
        later_lines,
    })
}

fn unescaped_quote(inside: &str, quote: char) -> Option<usize> {
    let mut characters = inside.char_indices();
    while let Some((offset, character)) = characters.next() {
        if character == quote {
            return Some(offset);
        }
        if character == '\\' {
            characters.next();
        }
    }
    None
}

/// Reads a line whose author escaped nothing, such as `A="{"b":1}"` or `DIR="C:\"`.
fn loosely_quoted(inside: &str, quote: char) -> Option<Value<'_>> {
    let (line, later_lines) = split_line(inside);
    Some(Value {
        text: line.trim_end().strip_suffix(quote)?,
        quoting: Quoting::Verbatim,
        later_lines,
    })
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}
