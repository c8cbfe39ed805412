//! Splits text into plain runs and placeholders. It knows no values.

use std::{ops::Range, sync::LazyLock};

use regex::Regex;

use crate::model::name;

const BLANKS: [char; 2] = [' ', '\t'];
/// Longer text in braces is not taken for a mistyped name.
const LONGEST_NEAR_MISS: usize = 64;

/// How many names, one inside the other, may each be built from others.
const DEEPEST_BUILT_NAME: usize = 4;

/// Which spellings of a placeholder are read.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Dialect {
    Standard,
    /// Also `${{ vars.name }}`, `${{ release.name }}` and `@[name]`.
    Library,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token<'a> {
    Text(&'a str),
    Placeholder { target: Target<'a>, raw: &'a str },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Target<'a> {
    Variable(&'a str),
    /// `@[name]`: found in any case, and left as text when missing or in a loop.
    Loose(&'a str),
    /// `{{$name}}`, without the `$`.
    Generated(&'a str),
}

/// A part of the text that is not plain.
struct Markup<'a> {
    range: Range<usize>,
    /// `None` for the backslash of an escape such as `{{\name}}`, which is only dropped.
    target: Option<Target<'a>>,
}

pub fn parse(text: &str, dialect: Dialect) -> Vec<Token<'_>> {
    let other_opener = match dialect {
        Dialect::Standard => b'{',
        Dialect::Library => b'@',
    };

    let mut tokens = Vec::new();
    let mut plain_start = 0;
    for at in memchr::memchr2_iter(b'{', other_opener, text.as_bytes()) {
        let markup = match text.as_bytes()[at] {
            b'@' => read_loose(text, at),
            _ => read_braces(text, at, dialect),
        };
        let Some(Markup { range, target }) = markup else {
            continue;
        };

        if plain_start < range.start {
            tokens.push(Token::Text(&text[plain_start..range.start]));
        }
        plain_start = range.end;
        if let Some(target) = target {
            let raw = &text[range];
            tokens.push(Token::Placeholder { target, raw });
        }
    }

    if plain_start < text.len() {
        tokens.push(Token::Text(&text[plain_start..]));
    }
    tokens
}

/// `{{name}}`.
pub fn placeholder(name: &str) -> String {
    ["{{", name, "}}"].concat()
}

/// The variables that a text's placeholders name.
pub fn placeholder_names(text: &str) -> impl Iterator<Item = &str> {
    let tokens = parse(text, Dialect::Standard);
    tokens.into_iter().filter_map(|token| match token {
        Token::Placeholder {
            target: Target::Variable(name),
            ..
        } => Some(name),
        _ => None,
    })
}

pub fn has_placeholder(text: &str) -> bool {
    let tokens = parse(text, Dialect::Standard);
    tokens
        .iter()
        .any(|token| matches!(token, Token::Placeholder { .. }))
}

/// Whether a text starts with a bracket or a brace that is not a placeholder's.
pub fn starts_as_json(text: &str) -> bool {
    let start = text.trim_start();
    start.starts_with(['{', '[']) && !start.starts_with("{{")
}

/// Where a name is built from other placeholders, as in `{{user{{index}}}}`, with all its braces. It
/// may be escaped as any name is. [`parse`] finds only the innermost placeholders of such a name.
pub fn built_names(text: &str) -> impl Iterator<Item = Range<usize>> {
    static BUILT_NAME: LazyLock<Regex> = LazyLock::new(|| {
        let whole = r"\{\{[ \t]*\$?[A-Za-z_][A-Za-z0-9_.-]*[ \t]*\}\}";
        let plain = "[A-Za-z0-9_.$ -]*";

        let mut built = whole.to_owned();
        for _ in 0..DEEPEST_BUILT_NAME {
            built = format!(r"\{{\{{\\*{plain}(?:(?:{whole}|{built}){plain})+\}}\}}");
        }
        Regex::new(&built).expect("a valid pattern")
    });

    // Few texts have one, and the pattern need not be compiled for the others.
    let has_two_openers = |before_closer: &str| before_closer.matches("{{").nth(1).is_some();
    let may_have_one = text.split("}}").any(has_two_openers);
    let found = may_have_one.then(|| BUILT_NAME.find_iter(text));
    found.into_iter().flatten().map(|found| found.range())
}

/// The contents of braces that look like a mistyped name, such as `{{api key}}`.
pub fn near_misses(text: &str) -> impl Iterator<Item = &str> {
    let closers = memchr::memchr_iter(b'}', text.as_bytes());
    closers
        .filter_map(|at| inside_braces(text, at))
        .map(str::trim)
        .filter(|inside| !name::is_variable(inside) && looks_like_words(inside))
}

/// The text between `{{` and the `}}` that starts at `end`, if it holds no other brace.
fn inside_braces(text: &str, end: usize) -> Option<&str> {
    let (before, from_end) = text.split_at(end);
    if !from_end.starts_with("}}") {
        return None;
    }

    let start = memchr::memrchr2(b'{', b'}', before.as_bytes())? + 1;
    let (opening, inside) = before.split_at(start);
    opening.ends_with("{{").then_some(inside)
}

fn looks_like_words(text: &str) -> bool {
    let is_wordy = |character: char| character.is_alphanumeric() || " _.-/:".contains(character);
    text.len() <= LONGEST_NEAR_MISS
        && text.starts_with(char::is_alphanumeric)
        && text.chars().all(is_wordy)
}

/// Reads `{{name}}`, `{{$name}}` or an escaped one of those, if it starts at `at`.
fn read_braces(text: &str, at: usize, dialect: Dialect) -> Option<Markup<'_>> {
    let inside = text[at..].strip_prefix("{{")?.trim_start_matches(BLANKS);
    let unescaped = inside.trim_start_matches('\\');
    let after_dollar = unescaped.strip_prefix('$');
    let (name, after_name) = split_name(after_dollar.unwrap_or(unescaped))?;
    let after_braces = after_name.trim_start_matches(BLANKS).strip_prefix("}}")?;
    let end = text.len() - after_braces.len();

    if inside.starts_with('\\') {
        let backslash = text.len() - inside.len();
        return Some(Markup {
            range: backslash..backslash + 1,
            target: None,
        });
    }

    let mut start = at;
    let mut target = Target::Variable(name);
    if after_dollar.is_some() {
        target = Target::Generated(name);
    } else if dialect == Dialect::Library
        && text[..at].ends_with('$')
        && let Some(library_target) = library_target(name)
    {
        start = at - 1;
        target = library_target;
    }
    Some(Markup {
        range: start..end,
        target: Some(target),
    })
}

/// What `${{ name }}` stands for in a library.
fn library_target(name: &str) -> Option<Target<'_>> {
    if let Some(variable) = name.strip_prefix("vars.")
        && name::is_variable(variable)
    {
        return Some(Target::Variable(variable));
    }
    name.starts_with("release.")
        .then_some(Target::Generated(name))
}

/// Reads `@[name]`, if it starts at `at`.
fn read_loose(text: &str, at: usize) -> Option<Markup<'_>> {
    let inside = text[at..].strip_prefix("@[")?;
    let (name, after_name) = split_name(inside)?;
    let after_bracket = after_name.strip_prefix(']')?;

    Some(Markup {
        range: at..text.len() - after_bracket.len(),
        target: Some(Target::Loose(name)),
    })
}

/// Splits text after the variable name that it starts with.
fn split_name(text: &str) -> Option<(&str, &str)> {
    let length = text.bytes().take_while(|byte| name::is_part(*byte)).count();
    let (name, rest) = text.split_at(length);
    name::is_variable(name).then_some((name, rest))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text, with each placeholder written as `<Kind(name)>`.
    fn marked(text: &str, dialect: Dialect) -> String {
        let mut marked = String::new();
        for token in parse(text, dialect) {
            match token {
                Token::Text(text) => marked += text,
                Token::Placeholder { target, .. } => {
                    marked += &format!("<{target:?}>").replace('"', "");
                }
            }
        }
        marked
    }

    fn standard(text: &str) -> String {
        marked(text, Dialect::Standard)
    }

    fn library(text: &str) -> String {
        marked(text, Dialect::Library)
    }

    #[test]
    fn a_name_in_braces_is_a_variable() {
        assert_eq!(
            standard("{{a}}/{{ b.c-d }}"),
            "<Variable(a)>/<Variable(b.c-d)>"
        );
    }

    #[test]
    fn a_third_brace_is_text() {
        assert_eq!(standard("{{{a}}}"), "{<Variable(a)>}");
    }

    #[test]
    fn a_dollar_asks_for_a_generated_value() {
        assert_eq!(standard("{{$uuid}}"), "<Generated(uuid)>");
    }

    #[test]
    fn an_escape_loses_one_backslash() {
        assert_eq!(
            standard(r"{{\a}} {{\\a}} {{\$uuid}}"),
            r"{{a}} {{\a}} {{$uuid}}"
        );
    }

    #[test]
    fn braces_around_anything_but_a_name_are_text() {
        let text = r#"{{#each}} {"a":{"b":1}} {{1a}} {{a {{}}"#;

        assert_eq!(standard(text), text);
    }

    #[test]
    fn a_library_has_more_spellings() {
        assert_eq!(library("@[a]"), "<Loose(a)>");
        assert_eq!(library("${{ vars.b }}"), "<Variable(b)>");
        assert_eq!(
            library("${{release.version}}"),
            "<Generated(release.version)>"
        );
        assert_eq!(library("${{c}} me@["), "$<Variable(c)> me@[");
    }

    #[test]
    fn the_spellings_of_a_library_mean_nothing_elsewhere() {
        assert_eq!(standard("@[a] é${{ vars.a }}"), "@[a] é$<Variable(vars.a)>");
    }

    #[test]
    fn a_built_name_is_found_with_its_outermost_braces() {
        let text =
            r#"{{a}} {{a{{b}}c{{$d}}}} {{{{{e}}}}} {{f{{g{{h}}}}}} {"i":{{{j}}}} {{k{{\l}}}}"#;

        let found: Vec<_> = built_names(text).map(|range| &text[range]).collect();

        assert_eq!(found, ["{{a{{b}}c{{$d}}}}", "{{{{e}}}}", "{{f{{g{{h}}}}}}"]);
    }

    #[test]
    fn mistyped_names_are_noticed() {
        let text = r#"{{api key}} {{ok}} {{#each}} {{1a}} {{"a":1}}"#;

        assert_eq!(near_misses(text).collect::<Vec<_>>(), ["api key", "1a"]);
    }
}
