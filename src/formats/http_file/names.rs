//! Respells the placeholders of REST Client, JetBrains and httpYac.

use std::{
    collections::{HashMap, HashSet},
    sync::LazyLock,
};

use regex::{Captures, Regex};

use super::{
    super::{
        chain::{self, Chains},
        reading::Reading,
        wire,
    },
    blocks::Block,
};
use crate::model::{Source, name};

pub struct Names<'a> {
    pub chains: Chains,
    variables: HashSet<&'a str>,
    /// The named requests, and whether another asks with `@ref` that it be sent first.
    requests: HashMap<&'a str, bool>,
}

impl<'a> Names<'a> {
    pub fn of(blocks: &[Block<'a>]) -> Self {
        let variables: HashSet<_> = blocks
            .iter()
            .flat_map(|block| &block.variables)
            .map(|(name, _)| *name)
            .collect();
        let tags = blocks.iter().flat_map(|block| &block.tags);
        let wanted: HashSet<_> = tags
            .filter(|(tag, _)| matches!(*tag, "ref" | "forceRef"))
            .map(|(_, name)| name)
            .collect();
        let named = blocks.iter().filter_map(|block| block.tag("name"));
        let mut chains = Chains::default();
        variables.iter().for_each(|name| chains.names.reserve(name));
        Self {
            chains,
            variables,
            requests: named.map(|name| (name, wanted.contains(&name))).collect(),
        }
    }

    pub fn respell(&mut self, text: &str, reading: &mut Reading) -> String {
        static BRACES: LazyLock<Regex> =
            LazyLock::new(|| Regex::new(r"\{\{([^{}\n]+)\}\}").expect("a valid pattern"));
        let respelled = BRACES.replace_all(text, |found: &Captures| {
            self.name(found[1].trim(), reading)
                .map_or_else(|| found[0].to_owned(), |name| wire::placeholder(&name))
        });
        respelled.into_owned()
    }

    fn name(&mut self, typed: &str, reading: &mut Reading) -> Option<String> {
        // `%` asks for percent-encoding, which a value in a query gets anyway.
        let typed = typed.strip_prefix('%').unwrap_or(typed);
        if self.variables.contains(typed) || (name::is_variable(typed) && !typed.contains('.')) {
            return Some(typed.into());
        }
        let words: Vec<_> = typed.split_whitespace().take(4).collect();
        let outside = ["$env.", "process.env."]
            .into_iter()
            .find_map(|prefix| typed.strip_prefix(prefix));
        Some(match (&words[..], outside) {
            (["$guid" | "$uuid" | "$timestamp" | "$isoTimestamp" | "$randomInt"], _) => {
                typed.into()
            }
            (["$random.uuid" | "$random.uuid()"], _) => "$uuid".into(),
            (["$random.email" | "$random.email()"], _) => "$randomEmail".into(),
            (["$datetime", "iso8601"], _) => "$isoTimestamp".into(),
            (&["$processEnv" | "$dotenv", variable], _) | (_, Some(variable)) => {
                let variable = name::conform(variable.trim_start_matches('%'));
                reading.warn(format_args!(
                    "an import reads no environment and no .env file. Define `{variable}`."
                ));
                variable
            }
            ([first, ..], _) if first.starts_with('$') => {
                let stand_in = name::conform(first[1..].split('(').next().unwrap_or_default());
                reading.warn(format_args!(
                    "this `${stand_in}` is not generated here. Define `{stand_in}` in its place."
                ));
                stand_in
            }
            _ => return self.of_response(typed, reading),
        })
    }

    /// `login.response.body.$.token`, `login.response.headers.Location`, or httpYac's `login.token`.
    fn of_response(&mut self, typed: &str, reading: &mut Reading) -> Option<String> {
        let (request, rest) = typed.split_at(typed.find(['.', '['])?);
        let auto = *self.requests.get(request)?;
        let capture = match (
            rest.strip_prefix(".response.body."),
            rest.strip_prefix(".response.headers."),
        ) {
            (Some("*"), _) => chain::capture(Source::Json, "$"),
            (Some(path), _) if path.starts_with('$') => chain::capture(Source::Json, path),
            (Some(path), _) => chain::capture(Source::Json, &format!("$.{path}")),
            (_, Some(header)) => chain::capture(Source::Header, header),
            _ if rest.starts_with(".request.") => None,
            _ => chain::capture(Source::Json, &format!("${rest}")),
        };
        let Some(mut capture) = capture else {
            let stand_in = name::conform(typed);
            reading.warn(format_args!(
                "only a response's JSON or header can be captured. Define `{stand_in}`."
            ));
            return Some(stand_in);
        };
        capture.auto = auto;
        Some(self.chains.link(request, request, capture))
    }
}
