//! What only the collection has.

use serde::{Deserialize, de::IgnoredAny};
use serde_json::Value;

use super::{OneOrMany, Prose, Variable};

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    pub environments: Vec<Environment>,
    /// Its form has changed often, and it is only warned of.
    pub proxy: Value,
    pub client_certificates: Vec<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Environment {
    pub name: String,
    pub description: Prose,
    pub variables: Vec<Variable>,
    /// The environments whose variables it starts from.
    pub extends: OneOrMany,
    pub external_secrets: Option<IgnoredAny>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Extensions {
    pub bruno: Options,
}

/// These are also the members of a bruno.json.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Options {
    /// Paths that hold no requests.
    pub ignore: Vec<String>,
    pub presets: Presets,
    pub scripts: ScriptOptions,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Presets {
    pub default_environment: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct ScriptOptions {
    /// `sequential`, or else `sandwich`.
    pub flow: String,
}
