//! Respells the placeholders of REST Client, JetBrains and httpYac.

use std::{collections::HashSet, sync::LazyLock};

use regex::{Captures, Regex};

use super::syntax::Block;
use crate::{
    formats::{
        chain::{self, Chains},
        reading::Reading,
    },
    model::{Capture, Source, name, template::placeholder},
};

static PLACEHOLDER: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{([^{}\n]+)\}\}").expect("a valid pattern"));

#[derive(Default)]
pub struct Names<'a> {
    pub chains: Chains,
    variables: HashSet<&'a str>,
    /// The requests that have a `# @name`.
    requests: HashSet<&'a str>,
    /// The requests that another asks, with `# @ref`, to be sent first.
    prerequisites: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub fn of(blocks: &[Block<'a>]) -> Self {
        let mut names = Self::default();
        for block in blocks {
            for variable in &block.variables {
                names.variables.insert(variable.name);
                names.chains.names.reserve(variable.name);
            }
            for tag in &block.tags {
                if matches!(tag.name, "ref" | "forceRef") {
                    names.prerequisites.insert(tag.value);
                }
            }
            names.requests.extend(block.tag("name"));
        }
        names
    }

    pub fn respell(&mut self, text: &str, reading: &mut Reading) -> String {
        let respelled = PLACEHOLDER.replace_all(text, |found: &Captures| {
            match self.name(found[1].trim(), reading) {
                Some(name) => placeholder(&name),
                None => found[0].to_owned(),
            }
        });
        respelled.into_owned()
    }

    /// The name that stands for what is typed between the braces. `None` leaves it as it is.
    fn name(&mut self, typed: &str, reading: &mut Reading) -> Option<String> {
        // `%` asks for percent-encoding, which a value in a query gets anyway.
        let typed = typed.strip_prefix('%').unwrap_or(typed);

        let is_simple = name::is_variable(typed) && !typed.contains('.');
        if is_simple || self.variables.contains(typed) {
            return Some(typed.into());
        }
        if let Some(generator) = generator(typed) {
            return Some(generator.into());
        }
        if let Some(generator) = integer_in_range(typed) {
            return Some(generator);
        }
        if let Some(variable) = environment_variable(typed) {
            let variable = name::conform(variable.trim_start_matches('%'));
            reading.warn(format!(
                "an import reads no environment and no .env file. Define `{variable}`."
            ));
            return Some(variable);
        }
        if let Some(function) = function_name(typed) {
            let stand_in = name::conform(function);
            reading.warn(format!(
                "this `${stand_in}` is not generated here. Define `{stand_in}` in its place."
            ));
            return Some(stand_in);
        }
        self.response_value(typed, reading)
    }

    /// Reads `login.response.body.$.token`, `login.response.headers.Location`, or httpYac's
    /// `login.token`, and has the request `login` capture that value.
    fn response_value(&mut self, typed: &str, reading: &mut Reading) -> Option<String> {
        let (request, accessor) = typed.split_at(typed.find(['.', '['])?);
        if !self.requests.contains(request) {
            return None;
        }

        let Some(mut capture) = capture(accessor) else {
            let stand_in = name::conform(typed);
            reading.warn(format!(
                "only a response's JSON or header can be captured. Define `{stand_in}`."
            ));
            return Some(stand_in);
        };
        capture.auto = self.prerequisites.contains(request);
        Some(self.chains.link(request, request, capture))
    }
}

/// The generator that makes the same kind of value.
fn generator(typed: &str) -> Option<&str> {
    let words: Vec<_> = typed.split_whitespace().collect();
    match words[..] {
        ["$guid" | "$uuid" | "$timestamp" | "$isoTimestamp" | "$randomInt"] => Some(typed),
        ["$random.uuid" | "$random.uuid()"] => Some("$uuid"),
        ["$random.email" | "$random.email()"] => Some("$randomEmail"),
        ["$datetime", "iso8601"] => Some("$isoTimestamp"),
        _ => None,
    }
}

/// For `$randomInt 5 9` and `$random.integer(5, 9)`, which never give the second number.
fn integer_in_range(typed: &str) -> Option<String> {
    let mut functions = ["$randomInt", "$random.integer"].into_iter();
    let arguments = functions.find_map(|function| typed.strip_prefix(function))?;

    let words = arguments.split([' ', '\t', '(', ',', ')']);
    let mut numbers = words.filter(|word| !word.is_empty()).map(str::parse::<i64>);
    let least = numbers.next()?.ok()?;
    let end = numbers.next()?.ok()?;
    (least < end && numbers.next().is_none()).then(|| format!("$randomInt.{least}.{end}"))
}

/// The `NAME` of `$processEnv NAME`, `$dotenv NAME`, `$env.NAME` or `process.env.NAME`.
fn environment_variable(typed: &str) -> Option<&str> {
    let words: Vec<_> = typed.split_whitespace().collect();
    if let ["$processEnv" | "$dotenv", variable] = words[..] {
        return Some(variable);
    }
    typed
        .strip_prefix("$env.")
        .or_else(|| typed.strip_prefix("process.env."))
}

/// The `name` of `$name 1 9` or `$name(1, 9)`.
fn function_name(typed: &str) -> Option<&str> {
    let call = typed.split_whitespace().next()?.strip_prefix('$')?;
    call.split('(').next()
}

/// `accessor` is what follows the request's name.
fn capture(accessor: &str) -> Option<Capture> {
    if accessor.starts_with(".request.") {
        return None;
    }
    if let Some(header) = accessor.strip_prefix(".response.headers.") {
        return chain::capture(Source::Header, header);
    }
    let path = match accessor.strip_prefix(".response.body.") {
        Some("*") => "$".to_owned(),
        Some(path) if path.starts_with('$') => path.to_owned(),
        Some(path) => format!("$.{path}"),
        None => format!("${accessor}"),
    };
    chain::capture(Source::Json, &path)
}
