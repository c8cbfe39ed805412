//! Encodes text in the many ways that a server might, for the property tests.

use base64::prelude::*;
use proptest::{prelude::*, sample::select};

#[derive(Clone, Copy, Debug)]
enum Syntax {
    Percent,
    Json,
    Html,
}

/// Escapes the characters that its syntax must, and any others that `choices` picks.
#[derive(Clone, Copy, Debug)]
pub struct Escaper {
    syntax: Syntax,
    /// Three of these bits decide the style of each character.
    choices: u64,
}

#[derive(Clone, Copy)]
struct Style {
    escape_needlessly: bool,
    /// Takes the less usual spelling where there are two, such as upper-case hex.
    alternative: bool,
}

pub fn any_escaper() -> impl Strategy<Value = Escaper> {
    let syntax = select(vec![Syntax::Percent, Syntax::Json, Syntax::Html]);
    (syntax, any::<u64>()).prop_map(|(syntax, choices)| Escaper { syntax, choices })
}

impl Escaper {
    pub fn escape(self, text: &str) -> String {
        let mut choices = self.choices;
        let mut escaped = String::new();
        for character in text.chars() {
            choices = choices.rotate_left(3);
            let style = Style {
                escape_needlessly: choices & 0b011 == 0,
                alternative: choices & 0b100 == 0,
            };
            escaped += &match self.syntax {
                Syntax::Percent => style.percent(character),
                Syntax::Json => style.json(character),
                Syntax::Html => style.html(character),
            };
        }
        escaped
    }
}

impl Style {
    fn hex(self, bytes: &[u8]) -> String {
        if self.alternative {
            hex::encode_upper(bytes)
        } else {
            hex::encode(bytes)
        }
    }

    fn percent(self, character: char) -> String {
        let plain = character.to_string();
        if character.is_ascii_alphanumeric() && !self.escape_needlessly {
            return plain;
        }
        let escape_byte = |byte| format!("%{}", self.hex(&[byte]));
        plain.bytes().map(escape_byte).collect()
    }

    fn json(self, character: char) -> String {
        let plain = character.to_string();
        if self.escape_needlessly {
            let escape_unit = |unit: u16| format!("\\u{}", self.hex(&unit.to_be_bytes()));
            return plain.encode_utf16().map(escape_unit).collect();
        }
        match character {
            '"' | '\\' => format!("\\{character}"),
            '/' if self.alternative => "\\/".to_owned(),
            _ => plain,
        }
    }

    fn html(self, character: char) -> String {
        let code_point = u32::from(character);
        if !self.escape_needlessly {
            html_escape::encode_quoted_attribute(&character.to_string()).into_owned()
        } else if self.alternative {
            format!("&#x{code_point:X};")
        } else {
            format!("&#{code_point};")
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Alphabet {
    Base64,
    Base64ForUrls,
    LowercaseHex,
    UppercaseHex,
}

pub fn any_alphabet() -> impl Strategy<Value = Alphabet> {
    select(vec![
        Alphabet::Base64,
        Alphabet::Base64ForUrls,
        Alphabet::LowercaseHex,
        Alphabet::UppercaseHex,
    ])
}

impl Alphabet {
    pub fn encode(self, bytes: &[u8]) -> String {
        match self {
            Self::Base64 => BASE64_STANDARD.encode(bytes),
            Self::Base64ForUrls => BASE64_URL_SAFE_NO_PAD.encode(bytes),
            Self::LowercaseHex => hex::encode(bytes),
            Self::UppercaseHex => hex::encode_upper(bytes),
        }
    }

    pub fn bits_per_digit(self) -> usize {
        match self {
            Self::Base64 | Self::Base64ForUrls => 6,
            Self::LowercaseHex | Self::UppercaseHex => 4,
        }
    }
}
