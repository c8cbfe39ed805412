//! Turns the words of a command into curl's options.

mod known;

pub use self::known::is_idle;
use crate::model::{Error, Result};

/// An option by its long name, without the dashes. A URL is the option `url`.
pub struct CurlOption {
    pub name: String,
    /// Empty for a flag.
    pub value: String,
}

/// The options of one transfer: those of a command, or those between two `--next`.
#[derive(Clone, Copy)]
pub struct Options<'a> {
    all: &'a [CurlOption],
}

impl<'a> Options<'a> {
    pub fn new(all: &'a [CurlOption]) -> Self {
        Self { all }
    }

    pub fn all(self) -> &'a [CurlOption] {
        self.all
    }

    /// The value of an option of which only the last counts.
    pub fn last(self, name: &str) -> Option<&'a str> {
        let option = self.all.iter().rfind(|option| option.name == name)?;
        Some(&option.value)
    }

    /// Whether a flag is given, and no later `--no-…` takes it back.
    pub fn is_on(self, flag: &str) -> bool {
        self.all
            .iter()
            .rfind(|option| option.name.trim_start_matches("no-") == flag)
            .is_some_and(|last| last.name == flag)
    }
}

/// `place` says in an error where the command is.
pub fn parse(words: impl Iterator<Item = String>, place: &str) -> Result<Vec<CurlOption>> {
    let parser = Parser {
        words,
        place,
        options: Vec::new(),
    };
    parser.run()
}

struct Parser<'a, Words> {
    words: Words,
    place: &'a str,
    options: Vec<CurlOption>,
}

impl<Words: Iterator<Item = String>> Parser<'_, Words> {
    fn run(mut self) -> Result<Vec<CurlOption>> {
        while let Some(word) = self.words.next() {
            if word == "--" {
                self.add_remaining_urls();
            } else if let Some(long) = word.strip_prefix("--") {
                self.add_long(long)?;
            } else if let Some(letters) = word.strip_prefix('-') {
                self.add_short(letters)?;
            } else {
                self.add("url", word);
            }
        }
        Ok(self.options)
    }

    fn add_remaining_urls(&mut self) {
        while let Some(url) = self.words.next() {
            self.add("url", url);
        }
    }

    fn add_long(&mut self, typed: &str) -> Result<()> {
        if let Some((name, value)) = typed.split_once('=') {
            self.add(name, value.into());
        } else if known::takes_value(typed) {
            self.add_with_next_word(typed)?;
        } else {
            self.add(typed, String::new());
        }
        Ok(())
    }

    /// Reads a run such as `sSLXPUT`. The first option that takes a value ends the run.
    fn add_short(&mut self, letters: &str) -> Result<()> {
        for (offset, letter) in letters.char_indices() {
            let Some(name) = known::long_name(letter) else {
                return Err(self.error("a word starts with `-` but is no option of curl."));
            };
            if !known::takes_value(name) {
                self.add(name, String::new());
                continue;
            }

            let attached = &letters[offset + letter.len_utf8()..];
            if attached.is_empty() {
                return self.add_with_next_word(name);
            }
            self.add(name, attached.into());
            break;
        }
        Ok(())
    }

    fn add_with_next_word(&mut self, name: &str) -> Result<()> {
        let Some(value) = self.words.next() else {
            return Err(self.error(&format!("curl's option --{name} needs a value.")));
        };
        self.add(name, value);
        Ok(())
    }

    fn add(&mut self, name: &str, value: String) {
        self.options.push(CurlOption {
            name: name.into(),
            value,
        });
    }

    fn error(&self, cause: &str) -> Error {
        Error::Invalid(format!("{}: {cause}", self.place))
    }
}
