//! Checks the quotes of a CSV file. The csv crate has no strict mode: after a stray quote it takes
//! the rows that follow for the rest of one value.

use super::{Fault, dialect::Dialect, line_at};

/// Checks that each quoted value is closed, and ends there. Returns the same lines without the
/// spaces that pad values, after which the csv crate would not see a quote as one.
pub fn check_and_unpad(text: &str, dialect: Dialect) -> Result<String, Fault> {
    let mut unpadded = String::with_capacity(text.len());
    let mut rest = text;
    loop {
        if dialect.spaced {
            rest = rest.trim_start_matches(' ');
        }
        let end = if rest.starts_with('"') {
            let length = quoted_length(text, rest, dialect)?;
            unpadded.push_str(&rest[..length]);
            rest[length..].trim_start_matches(' ')
        } else {
            let length = rest
                .find(|next| dialect.ends_value(next))
                .unwrap_or(rest.len());
            unpadded.push_str(&rest[..length]);
            &rest[length..]
        };

        let mut characters = end.chars();
        let Some(separator) = characters.next() else {
            return Ok(unpadded);
        };
        unpadded.push(separator);
        rest = characters.as_str();
    }
}

/// The length, with its quotes, of the value that `rest` starts with. `rest` is the end of `text`.
fn quoted_length(text: &str, rest: &str, dialect: Dialect) -> Result<usize, Fault> {
    let Some(after) = after_closing_quote(&rest[1..]) else {
        let line = line_at(text, rest);
        return Err(Fault::UnclosedQuote { line });
    };

    let next = after.trim_start_matches(' ').chars().next();
    if next.is_none_or(|next| dialect.ends_value(next)) {
        return Ok(rest.len() - after.len());
    }

    let line = line_at(text, rest);
    let next_quote = line_at(text, after);
    if next_quote == line {
        Err(Fault::TextAfterQuote { line })
    } else {
        Err(Fault::MismatchedQuote { line, next_quote })
    }
}

/// Inside quotes, `""` stands for one quote.
fn after_closing_quote(mut inside: &str) -> Option<&str> {
    loop {
        let (_, after) = inside.split_once('"')?;
        match after.strip_prefix('"') {
            Some(more) => inside = more,
            None => return Some(after),
        }
    }
}
