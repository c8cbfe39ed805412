//! Reads a `.env` file as an environment. Nothing is taken from the process's own environment.

use std::{collections::HashSet, sync::LazyLock};

use regex::{Captures, Regex};

use super::draft::{Draft, DraftVariable, Node};
use crate::model::{Code, Environment, Error, Result};

static ASSIGNMENT: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?:export[ \t]+)?([\w.-]+)[ \t]*=").expect("a valid pattern"));

/// Whether the first line that is not a comment assigns a value.
pub fn recognises(text: &str) -> bool {
    let mut lines = text
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.next().is_some_and(|line| ASSIGNMENT.is_match(line))
}

pub fn read(text: &str) -> Result<Draft> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut draft = Draft {
        format: "dotenv",
        ..Draft::default()
    };
    let mut node = Node::new(Environment {
        name: ".env".into(),
        ..Environment::default()
    });
    let (mut rest, mut next_line, mut known) = (text.as_str(), 1, HashSet::new());
    while !rest.is_empty() {
        let (line, start) = (next_line, rest);
        rest = rest.trim_start_matches(|c: char| c != '\n' && c.is_whitespace());
        let (first, after) = split_line(rest);
        if let Some(found) = ASSIGNMENT.captures(first) {
            let (whole, [name]) = found.extract();
            let (typed, quote, after) =
                value(&rest[whole.len()..]).map_err(|cause| fault(line, cause))?;
            if quote.is_none() && typed.contains('#') {
                let message = format!(
                    "the `#` in `{name}` is kept. To start a comment, it needs a space before it."
                );
                draft.warn_of(&[name], Code::NotImported, &format!("Line {line}"), message);
            }
            node.variables.push(variable(name, typed, quote, &known));
            known.insert(name);
            rest = after;
        } else if first.is_empty() || first.starts_with('#') {
            rest = after;
        } else {
            return Err(fault(line, "is neither NAME=value nor a comment"));
        }
        next_line += start[..start.len() - rest.len()].matches('\n').count();
    }
    draft.environments.push(node);
    Ok(draft)
}

fn fault(line: usize, cause: &str) -> Error {
    Error::Invalid(format!("The .env file is broken: line {line} {cause}."))
}

fn split_line(text: &str) -> (&str, &str) {
    text.split_once('\n').unwrap_or((text, ""))
}

/// The value that `text` starts with, the quote around it, and the lines after it.
fn value(text: &str) -> Result<(&str, Option<char>, &str), &'static str> {
    let unspaced = text.trim_start_matches([' ', '\t']);
    let Some(quote) = unspaced
        .chars()
        .next()
        .filter(|c| ['"', '\'', '`'].contains(c))
    else {
        let (line, after) = split_line(text);
        let comment = line
            .match_indices('#')
            .map(|(at, _)| at)
            .find(|at| line[..*at].ends_with([' ', '\t']));
        return Ok((line[..comment.unwrap_or(line.len())].trim(), None, after));
    };
    let inside = &unspaced[1..];
    let mut escaped = false;
    let end = inside.find(|c| {
        let closes = c == quote && !escaped;
        escaped = c == '\\' && quote == '"' && !escaped;
        closes
    });
    if let Some(end) = end {
        let (tail, after) = split_line(&inside[end + 1..]);
        if tail.trim().is_empty() || tail.trim_start().starts_with('#') {
            return Ok((&inside[..end], Some(quote), after));
        }
    }
    // Quotes that were not escaped, as in `A="{"b":1}"`, or a last backslash, as in `DIR="C:\"`.
    let (line, after) = split_line(inside);
    let whole = line
        .trim_end()
        .strip_suffix(quote)
        .ok_or("has a quote that is not closed, or text after one")?;
    Ok((whole, Some('\''), after))
}

fn variable(name: &str, typed: &str, quote: Option<char>, known: &HashSet<&str>) -> DraftVariable {
    static SPECIAL: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r#"\\([nr"`\\$])|\$\{([\w.-]+)\}"#).expect("a valid pattern"));
    let literal = typed.contains("{{");
    let read = |found: &Captures| match (
        found.get(1).map(|it| it.as_str()),
        found.get(2).map(|it| it.as_str()),
        quote,
    ) {
        (Some("n"), _, Some('"')) => "\n".into(),
        (Some("r"), _, Some('"')) => "\r".into(),
        (Some(other), _, Some('"')) => other.into(),
        (_, Some(other), None | Some('"'))
            if !literal && other != name && known.contains(other) =>
        {
            format!("{{{{{other}}}}}")
        }
        _ => found[0].to_owned(),
    };
    let mut variable = DraftVariable::plain(name, SPECIAL.replace_all(typed, read));
    variable.options.literal = literal;
    variable
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn last(text: &str) -> DraftVariable {
        read(text)
            .unwrap()
            .environments
            .remove(0)
            .variables
            .pop()
            .unwrap()
    }

    #[test]
    fn values_keep_their_text() {
        for (text, want) in [
            ("# note\r\n\r\n  export  PIN = 0042 \r\n", "0042"),
            ("A=\"x#y\" # note", "x#y"),
            ("A=YQ==", "YQ=="),
            ("A=pa$word1", "pa$word1"),
            ("A=a#b # note", "a#b"),
            ("A= # note", ""),
            (r#"A="a\n\"b\" \\ \$c \d""#, "a\n\"b\" \\ $c \\d"),
            (r"A='a\n'", r"a\n"),
            (r"A=a\n", r"a\n"),
            ("A=`it's\r\n\"two\"`", "it's\n\"two\""),
            (r#"A="{"b":1}""#, r#"{"b":1}"#),
            ("A=\"C:\\\"\n", "C:\\"),
            ("A=${HOME}/x", "${HOME}/x"),
            ("H=a\nA='${H}'", "${H}"),
            ("H=a\nA=\"${H}/\\${H}\"", "{{H}}/${H}"),
        ] {
            assert_eq!(*last(text).value, want, "{text}");
        }
        assert!(last("A={{b}}").options.literal && !last("H=a\nA=${H}").options.literal);
    }

    #[test]
    fn a_fault_is_named_by_its_line() {
        for (text, line) in [
            ("A='1\n2'\n\nfake-secret\n", "line 4"),
            ("A=1\r\nB=\"fake-secret\nC=2", "line 2"),
        ] {
            let message = read(text).err().unwrap().to_string();
            assert!(
                message.contains(line) && !message.contains("fake-secret"),
                "{message}"
            );
        }
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(256))]

        #[test]
        fn any_text_is_read_or_refused_by_line(text in r#"(A=|export |\$\{A\}|[ \t\r\n"'`#\\é\u{a0}{}a]){0,24}"#) {
            if let Err(error) = read(&text) {
                prop_assert!(error.to_string().contains("line "));
            }
        }

        #[test]
        fn an_escaped_value_comes_back(value in r#"[ \r\n"'#\\$néA{}]{0,16}"#) {
            let typed = value.replace('\\', r"\\").replace('"', "\\\"").replace('\r', r"\r").replace('$', r"\$");
            let read = last(&format!("A=\"{typed}\"\n"));
            prop_assert_eq!(read.value.as_str(), value);
        }
    }
}
