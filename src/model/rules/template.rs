//! Splits text into plain runs and placeholders. It knows no values.

use crate::model::name;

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

pub fn parse(text: &str, dialect: Dialect) -> Vec<Token<'_>> {
    let bytes = text.as_bytes();
    let other = if dialect == Dialect::Library {
        b'@'
    } else {
        b'{'
    };
    let mut tokens = Vec::new();
    let mut done = 0;
    for at in memchr::memchr2_iter(b'{', other, bytes) {
        let found = if bytes[at] == b'@' {
            loose(text, at)
        } else {
            braces(text, at, dialect)
        };
        let Some((start, end, target)) = found else {
            continue;
        };
        if start > done {
            tokens.push(Token::Text(&text[done..start]));
        }
        tokens.extend(target.map(|target| Token::Placeholder {
            target,
            raw: &text[start..end],
        }));
        done = end;
    }
    if done < text.len() {
        tokens.push(Token::Text(&text[done..]));
    }
    tokens
}

pub fn has_placeholder(text: &str) -> bool {
    parse(text, Dialect::Standard)
        .iter()
        .any(|token| matches!(token, Token::Placeholder { .. }))
}

/// The contents of braces that look like a mistyped name, such as `{{api key}}`.
pub fn near_misses(text: &str) -> impl Iterator<Item = &str> {
    text.split("{{").skip(1).filter_map(|rest| {
        let inner = rest.split_once("}}")?.0.trim();
        let wordy = inner.len() <= 64
            && inner.starts_with(char::is_alphanumeric)
            && inner
                .chars()
                .all(|c| c.is_alphanumeric() || " _.-/:".contains(c));
        (wordy && !name::is_variable(inner)).then_some(inner)
    })
}

/// A range to take out of the text, and what stands for it. An escape takes out its backslash alone.
type Found<'a> = (usize, usize, Option<Target<'a>>);

fn braces(text: &str, at: usize, dialect: Dialect) -> Option<Found<'_>> {
    let blank = [' ', '\t'];
    let inside = text[at..].strip_prefix("{{")?.trim_start_matches(blank);
    let unescaped = inside.trim_start_matches('\\');
    let generated = unescaped.strip_prefix('$');
    let (name, rest) = split_name(generated.unwrap_or(unescaped))?;
    let end = text.len() - rest.trim_start_matches(blank).strip_prefix("}}")?.len();
    if unescaped.len() < inside.len() {
        let backslash = text.len() - inside.len();
        return Some((backslash, backslash + 1, None));
    }
    if generated.is_some() {
        return Some((at, end, Some(Target::Generated(name))));
    }
    if dialect == Dialect::Library && text[..at].ends_with('$') {
        if let Some(variable) = name
            .strip_prefix("vars.")
            .filter(|rest| name::is_variable(rest))
        {
            return Some((at - 1, end, Some(Target::Variable(variable))));
        }
        if name.starts_with("release.") {
            return Some((at - 1, end, Some(Target::Generated(name))));
        }
    }
    Some((at, end, Some(Target::Variable(name))))
}

fn loose(text: &str, at: usize) -> Option<Found<'_>> {
    let (name, rest) = split_name(text[at..].strip_prefix("@[")?)?;
    Some((
        at,
        text.len() - rest.strip_prefix(']')?.len(),
        Some(Target::Loose(name)),
    ))
}

fn split_name(text: &str) -> Option<(&str, &str)> {
    let length = text.bytes().take_while(|byte| name::is_part(*byte)).count();
    name::is_variable(&text[..length]).then(|| text.split_at(length))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn show(text: &str, dialect: Dialect) -> String {
        let show = |token| match token {
            Token::Text(text) => text.to_owned(),
            Token::Placeholder { target, .. } => format!("<{target:?}>").replace('"', ""),
        };
        parse(text, dialect).into_iter().map(show).collect()
    }

    #[test]
    fn only_names_in_braces_are_placeholders() {
        for (text, want) in [
            ("{{a}}/{{ b.c-d }}", "<Variable(a)>/<Variable(b.c-d)>"),
            ("{{{a}}}", "{<Variable(a)>}"),
            ("{{$uuid}}", "<Generated(uuid)>"),
            (r"{{\a}} {{\\a}} {{\$uuid}}", r"{{a}} {{\a}} {{$uuid}}"),
            (
                r#"{{#each}} {"a":{"b":1}} {{1a}} {{a {{}} @[a]"#,
                r#"{{#each}} {"a":{"b":1}} {{1a}} {{a {{}} @[a]"#,
            ),
            ("é${{ vars.a }}", "é$<Variable(vars.a)>"),
        ] {
            assert_eq!(show(text, Dialect::Standard), want);
        }
    }

    #[test]
    fn libraries_have_more_spellings() {
        let got = show(
            "@[a] ${{ vars.b }} ${{release.version}} ${{c}} me@[",
            Dialect::Library,
        );
        assert_eq!(
            got,
            "<Loose(a)> <Variable(b)> <Generated(release.version)> $<Variable(c)> me@["
        );
    }

    #[test]
    fn mistyped_names_are_noticed() {
        let found: Vec<_> =
            near_misses(r#"{{api key}} {{ok}} {{#each}} {{1a}} {{"a":1}}"#).collect();
        assert_eq!(found, ["api key", "1a"]);
    }
}
