//! Writes an environment or the globals, as `-e` and `-g` take them.

use serde_json::{Value, json};

use crate::{
    formats::export::file_text,
    model::{ScopeValue, ScriptScope, json},
};

pub fn write_environment(name: &str, scope: ScriptScope, values: &[ScopeValue]) -> String {
    let entries: Vec<_> = values.iter().map(entry).collect();
    file_text(&json!({
        "name": name,
        "values": entries,
        "_postman_variable_scope": json::word(&scope),
    }))
}

fn entry(variable: &ScopeValue) -> Value {
    let kind = if variable.value.is_some() {
        "any"
    } else {
        "secret"
    };
    json!({
        "key": variable.name,
        "value": variable.value.as_deref().unwrap_or_default(),
        "type": kind,
        "enabled": variable.enabled,
    })
}
