//! Values that are given on the command line.

use std::env;

use anyhow::{Context, bail, ensure};
use zeroize::Zeroizing;

pub struct GivenValue {
    pub name: String,
    pub value: Zeroizing<String>,
    pub secret: bool,
}

impl GivenValue {
    /// Reads the `NAME=VALUE` that follows `flag`.
    pub fn from_pair(flag: &str, pair: &str) -> anyhow::Result<Self> {
        match pair.split_once('=') {
            Some((name, value)) if !name.is_empty() => Ok(Self {
                name: name.to_owned(),
                value: Zeroizing::new(value.to_owned()),
                secret: false,
            }),
            _ => bail!("{flag} takes NAME=VALUE"),
        }
    }

    /// Reads the environment variable that `--secret` names.
    pub fn from_environment(name: &str) -> anyhow::Result<Self> {
        ensure!(
            !name.contains('='),
            "--secret takes only a name. Its value is read from the environment"
        );
        // The error is dropped because it quotes a value that is not UTF-8.
        let value = env::var(name).ok();
        let value = value.with_context(|| format!("--secret {name}: {name} is not set"))?;
        Ok(Self {
            name: name.to_owned(),
            value: Zeroizing::new(value),
            secret: true,
        })
    }
}
