//! The `name: value` lines of a block.

use super::{blocks::opens_block, cursor::Cursor};
use crate::{
    formats::bruno::schema::{Entry, Prose, VARIABLE_TYPES},
    model::Result,
};

const TRIPLE_QUOTE: &str = "'''";
/// How far the lines between triple quotes are indented.
const QUOTED_INDENT: usize = 4;

#[derive(Default)]
pub struct Pair {
    pub name: String,
    pub value: String,
    /// Its name had a `~` before it.
    pub disabled: bool,
    /// From `@description('…')` on a line before it.
    pub description: String,
    /// From `@number` or the like on a line before it.
    pub data_type: Option<String>,
}

impl Pair {
    pub fn to_entry(&self) -> Entry {
        Entry {
            name: self.name.clone(),
            value: self.value.clone(),
            disabled: self.disabled.into(),
            description: Prose::Plain(self.description.clone()),
            ..Entry::default()
        }
    }
}

/// The last value of a key, or empty text.
pub fn value_of<'a>(pairs: impl IntoIterator<Item = &'a Pair>, key: &str) -> String {
    let pairs = pairs.into_iter();
    let found = pairs
        .filter(|pair| pair.name == key && !pair.disabled)
        .last();
    found.map(|pair| pair.value.clone()).unwrap_or_default()
}

/// Takes this many spaces from the start of each line that has them.
pub fn outdent(text: &str, spaces: usize) -> String {
    let indent = " ".repeat(spaces);
    let lines = text.split('\n');
    let lines = lines.map(|line| line.strip_prefix(&indent).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n")
}

/// Reads from after the `{` of the block with this name, through its `}`.
pub fn read_pairs(cursor: &mut Cursor, block: &str) -> Result<Vec<Pair>> {
    let opening = *cursor;
    let mut pairs = Vec::new();

    loop {
        let has_more = cursor.skip_space();
        if !has_more || (cursor.starts_line() && opens_block(cursor.line())) {
            return Err(opening.unclosed_block());
        }
        if cursor.eat("}") {
            return Ok(pairs);
        }

        let mut pair = read_annotations(cursor)?;
        pair.disabled = cursor.eat("~");
        pair.name = read_key(cursor, block)?;
        pair.value = read_value(cursor)?;
        pairs.push(pair);
    }
}

/// Reads from after a `[` through its `]`.
pub fn read_names(cursor: &mut Cursor) -> Result<Vec<Pair>> {
    let opening = *cursor;
    let mut pairs = Vec::new();

    loop {
        if !cursor.skip_space() {
            return Err(opening.fault("opens a list that has no `]`"));
        }
        if cursor.eat("]") {
            return Ok(pairs);
        }
        if cursor.eat(",") {
            continue;
        }

        let mut pair = read_annotations(cursor)?;
        pair.disabled = cursor.eat("~");
        let name = cursor.take_until(['\n', ',', ']']);
        pair.name = name.trim().trim_matches('"').to_owned();
        pairs.push(pair);
    }
}

/// Reads the key and its colon.
fn read_key(cursor: &mut Cursor, block: &str) -> Result<String> {
    let start = *cursor;
    // The key of an assertion is an expression, whose quotes are its own.
    if block != "assert"
        && let Some(quoted) = read_quoted_key(cursor)
    {
        return Ok(quoted);
    }

    *cursor = start;
    let key = cursor.take_until([':', '\n']);
    if !cursor.eat(":") {
        return Err(start.fault("is not `name: value`"));
    }
    Ok(key.trim().to_owned())
}

fn read_quoted_key(cursor: &mut Cursor) -> Option<String> {
    let key = cursor.take_double_quoted()?;
    cursor.skip_blanks();
    cursor.eat(":").then(|| key.replace("\\\"", "\""))
}

fn read_value(cursor: &mut Cursor) -> Result<String> {
    cursor.skip_blanks();

    if cursor.line().trim_end() == "[" {
        return Ok(read_list(cursor));
    }
    if cursor.line().trim_end() != TRIPLE_QUOTE {
        return Ok(cursor.take_line().trim().to_owned());
    }

    let quoted = read_triple_quoted(cursor)?;
    // `@contentType(…)` may follow.
    let after = cursor.take_line().trim();
    Ok(format!("{quoted} {after}").trim().to_owned())
}

/// Reads a list with a word on each line, as it is typed. Any other `[` is a value by itself.
fn read_list(cursor: &mut Cursor) -> String {
    let mut list = cursor.take_line().trim().to_owned();
    let mut ahead = *cursor;

    while ahead.skip_space() {
        let item = ahead.take_line().trim();
        if item.contains([':', '}']) {
            break;
        }

        list.push('\n');
        list.push_str(item);
        if item == "]" {
            *cursor = ahead;
            return list;
        }
    }
    "[".to_owned()
}

/// Reads from the opening quotes through the closing ones.
fn read_triple_quoted(cursor: &mut Cursor) -> Result<String> {
    let opening = *cursor;
    cursor.eat(TRIPLE_QUOTE);

    let inside = cursor.take_through(TRIPLE_QUOTE);
    let inside = inside.ok_or_else(|| opening.fault("opens a `'''` that is never closed"))?;
    Ok(outdent(inside, QUOTED_INDENT).trim().to_owned())
}

/// Reads the lines such as `@number` before a pair, into a pair that has no name yet.
fn read_annotations(cursor: &mut Cursor) -> Result<Pair> {
    let mut pair = Pair::default();

    loop {
        let start = *cursor;
        if !cursor.follows_indent() || !cursor.eat("@") {
            return Ok(pair);
        }
        let name = cursor.take_until(['(', ':', ' ', '\t', '\n']);
        let argument = read_argument(cursor)?;

        if !cursor.take_line().trim().is_empty() {
            // It is a key that starts with `@`.
            *cursor = start;
            return Ok(pair);
        }
        cursor.skip_space();

        if name == "description" {
            pair.description = argument;
        } else if VARIABLE_TYPES.contains(&name) {
            pair.data_type = Some(name.to_owned());
        }
    }
}

/// Reads what an annotation has in parentheses, if anything.
fn read_argument(cursor: &mut Cursor) -> Result<String> {
    if !cursor.eat("(") {
        return Ok(String::new());
    }

    let argument = if cursor.line().starts_with(TRIPLE_QUOTE) {
        read_triple_quoted(cursor)?.replace(r"\'\'\'", TRIPLE_QUOTE)
    } else if let Some(escaped) = cursor.take_double_quoted() {
        serde_json::from_str(&format!("\"{escaped}\"")).unwrap_or_else(|_| escaped.to_owned())
    } else if cursor.eat("'") {
        let quoted = cursor.take_until(['\'', '\n']);
        cursor.eat("'");
        quoted.to_owned()
    } else {
        cursor.take_until([')', '\n']).to_owned()
    };

    cursor.eat(")");
    Ok(argument)
}
