//! Finds the strings in JSON text, each with the name of its member.
//!
//! A body is a template, and may hold comments and bare placeholders, so a JSON parser would refuse
//! it. Nor would a parser say where in the text a string stands.

use std::ops::Range;

use crate::model::json;

pub(super) struct StringMember<'a> {
    /// As it is spelled. The strings directly in an array have the name of that array.
    pub name: &'a str,
    /// Between the quotes.
    pub value: Range<usize>,
}

pub(super) fn starts_like_json(text: &str) -> bool {
    let rest = text.trim_start();
    rest.starts_with(['{', '[']) || rest.starts_with("//") || rest.starts_with("/*")
}

pub(super) fn string_members(json: &str) -> Vec<StringMember<'_>> {
    let mut members = Vec::new();
    // For each array or object that is open, the name that its values have without a name of their
    // own. Only an array that is a member has one.
    let mut open: Vec<Option<&str>> = Vec::new();
    // The name that the next value has.
    let mut name = None;
    let mut last_string = None;

    for token in (Tokens { json, offset: 0 }) {
        match token {
            Token::String(value) => {
                last_string = Some(&json[value.clone()]);
                if let Some(name) = name.take() {
                    members.push(StringMember { name, value });
                }
            }
            Token::Colon => name = last_string.take(),
            Token::Comma => name = open.last().copied().flatten(),
            Token::OpenArray => open.push(name),
            Token::OpenObject => {
                open.push(None);
                name = None;
            }
            Token::Close => {
                open.pop();
                name = None;
            }
        }
    }
    members
}

enum Token {
    /// The range between the quotes.
    String(Range<usize>),
    Colon,
    Comma,
    OpenArray,
    OpenObject,
    Close,
}

/// The strings and the punctuation of JSON text. Everything else is skipped.
struct Tokens<'a> {
    json: &'a str,
    offset: usize,
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        loop {
            match self.next_byte()? {
                b'"' => return self.rest_of_string().map(Token::String),
                b':' => return Some(Token::Colon),
                b',' => return Some(Token::Comma),
                b'[' => return Some(Token::OpenArray),
                b'{' => return Some(Token::OpenObject),
                b']' | b'}' => return Some(Token::Close),
                b'/' => self.skip_rest_of_comment(),
                _ => {}
            }
        }
    }
}

impl Tokens<'_> {
    fn next_byte(&mut self) -> Option<u8> {
        let byte = *self.json.as_bytes().get(self.offset)?;
        self.offset += 1;
        Some(byte)
    }

    /// Gives nothing if the string is never closed.
    fn rest_of_string(&mut self) -> Option<Range<usize>> {
        let start = self.offset;
        self.offset += json::string_length(&self.json.as_bytes()[start..])?;
        let content = start..self.offset;
        self.offset += 1;
        Some(content)
    }

    /// Skips nothing if the slash that was just read starts no comment.
    fn skip_rest_of_comment(&mut self) {
        let slash = self.offset - 1;
        if let Some(length) = json::comment_length(&self.json[slash..]) {
            self.offset = slash + length;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(json: &str) -> Vec<String> {
        let show = |member: StringMember| format!("{}={}", member.name, &json[member.value]);
        string_members(json).into_iter().map(show).collect()
    }

    #[test]
    fn members_are_found_at_any_depth() {
        let json = r#"[{"a": "1", "b": {"c": [{"d" : "2"}]}, "e": "3"}]"#;

        assert_eq!(found(json), ["a=1", "d=2", "e=3"]);
    }

    #[test]
    fn the_strings_of_an_array_have_its_name() {
        assert_eq!(found(r#"{"a": ["1", {"b": 0}, "2"]}"#), ["a=1", "a=2"]);
    }

    #[test]
    fn a_name_after_another_kind_of_value_is_no_value() {
        let json = r#"{"a": 1, "b": null, "c": {{bare}}, "d": "x"}"#;

        assert_eq!(found(json), ["d=x"]);
    }

    #[test]
    fn escapes_and_punctuation_do_not_end_a_string() {
        let json = r#"{"a": "\"}, //\\", "b": "\é"}"#;

        assert_eq!(found(json), [r#"a=\"}, //\\"#, r"b=\é"]);
    }

    #[test]
    fn comments_are_skipped() {
        let json = "{ // 27\" wide\n \"a\": /* \"no\" */ \"1\" }";

        assert_eq!(found(json), ["a=1"]);
    }

    #[test]
    fn an_unclosed_string_is_no_member() {
        assert_eq!(found(r#"{"a": "1", "b": "2\"#), ["a=1"]);
    }
}
