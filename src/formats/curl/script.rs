//! Walks a shell script. Its assignments become variables, and its curl commands requests.

use std::collections::HashMap;

use super::{
    LEAD_INS, is_curl,
    options::{self, CurlOption, Options},
    shell::{self, Braces, COMPUTED, Command, Piece, Word},
    transfer,
};
use crate::{
    formats::{
        draft::{DraftVariable, quotable},
        placeholders,
        reading::Reading,
    },
    model::{Request, Result, credentials::looks_like_credential, name, template},
};

pub struct Script {
    pub requests: Vec<Request>,
    pub variables: Vec<DraftVariable>,
    braces: Braces,
    shell_variables: HashMap<String, ShellVariable>,
}

#[derive(Clone, Copy, PartialEq)]
enum ShellVariable {
    /// The script gives its value.
    Assigned,
    /// Only a shell could know its value, and a warning has said so.
    Unknown,
}

impl Script {
    pub fn new(braces: Braces) -> Self {
        Self {
            requests: Vec::new(),
            variables: Vec::new(),
            braces,
            shell_variables: HashMap::new(),
        }
    }

    pub fn read(&mut self, text: &str, first_line: usize, reading: &mut Reading) -> Result<()> {
        for command in shell::split(text, first_line)? {
            reading.place = format!("Line {}", command.line);
            self.read_command(&command, reading)?;
        }
        Ok(())
    }

    fn read_command(&mut self, command: &Command, reading: &mut Reading) -> Result<()> {
        let words = self.read_preamble(&command.words, reading);
        let Some((program, arguments)) = words.split_first() else {
            return Ok(());
        };

        if is_curl(&program.typed()) {
            return self.read_curl(arguments, command.input.as_ref(), reading);
        }
        if !command.piped {
            reading.warn("a command other than curl is skipped.");
        }
        Ok(())
    }

    /// Takes the prompt and the assignments that start a command, and returns the other words.
    fn read_preamble<'a>(&mut self, words: &'a [Word], reading: &mut Reading) -> &'a [Word] {
        for (index, word) in words.iter().enumerate() {
            if LEAD_INS.contains(&word.typed().as_str()) {
                continue;
            }
            let text = word.template(self.braces);
            match text.split_once('=') {
                Some((name, value)) if name::is_variable(name) => {
                    self.assign(name, value, word, reading);
                }
                _ => return &words[index..],
            }
        }
        &[]
    }

    fn assign(&mut self, name: &str, value: &str, word: &Word, reading: &mut Reading) {
        if word.is_computed() {
            reading.warn(format!(
                "an import runs no command. Define `{name}`, which the shell would compute."
            ));
            self.shell_variables
                .entry(name.into())
                .or_insert(ShellVariable::Unknown);
            return;
        }

        let earlier = self
            .shell_variables
            .insert(name.into(), ShellVariable::Assigned);
        if earlier == Some(ShellVariable::Assigned) {
            reading.warn(format!(
                "`{name}` is assigned again. It keeps its first value."
            ));
            return;
        }

        self.warn_of_losses(word, reading);
        self.variables.push(DraftVariable::plain(name, value));
    }

    fn read_curl(
        &mut self,
        arguments: &[Word],
        input: Option<&Word>,
        reading: &mut Reading,
    ) -> Result<()> {
        for word in arguments.iter().chain(input) {
            self.warn_of_losses(word, reading);
        }

        let as_typed = options::parse(arguments.iter().map(Word::typed), &reading.place)?;
        let braces = if as_typed.iter().any(means_placeholder) {
            Braces::Placeholders
        } else {
            self.braces
        };
        let templates = arguments.iter().map(|word| word.template(braces));
        let options = options::parse(templates, &reading.place)?;
        let mut input = input.map(|word| word.template(braces));

        for group in options.split(|option| option.name == "next") {
            let requests = transfer::requests(Options::new(group), &mut input, reading)?;
            self.requests.extend(requests);
        }
        Ok(())
    }

    /// Warns of what only a shell could fill in, and of what is not text.
    fn warn_of_losses(&mut self, word: &Word, reading: &mut Reading) {
        for piece in &word.pieces {
            match piece {
                Piece::Variable(name) if !self.shell_variables.contains_key(name) => {
                    self.shell_variables
                        .insert(name.clone(), ShellVariable::Unknown);
                    let name = quotable(name);
                    reading.warn(format!(
                        "the shell's variable `{name}` became a placeholder. Define it."
                    ));
                }
                Piece::Computed => reading.warn(format!(
                    "an import runs no command. Define `{COMPUTED}`, which stands for what the \
                     shell would compute."
                )),
                Piece::Text(bytes) if str::from_utf8(bytes).is_err() => reading.warn(
                    "bytes that are not UTF-8 were replaced. Send binary data as an uploaded file.",
                ),
                Piece::Variable(_) | Piece::Text(_) => {}
            }
        }
    }
}

/// Whether an option shows that the author means `{{name}}` to be filled, though to curl it is
/// text. That is so in the URL, as a header's last word, and where it is named like a credential.
fn means_placeholder(option: &CurlOption) -> bool {
    let value = &option.value;
    match option.name.as_str() {
        "url" => template::has_placeholder(value),
        "user" | "oauth2-bearer" | "cookie" | "header" => {
            let last = value.rsplit([' ', ':', '=']).next().unwrap_or_default();
            last.starts_with("{{") && last.ends_with("}}") && template::has_placeholder(last)
        }
        _ => placeholders::names(value)
            .any(|inner| name::is_variable(inner) && looks_like_credential(inner)),
    }
}
