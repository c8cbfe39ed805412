//! Values in the forms that set environment variables: for a shell, and for GitHub Actions.

use std::collections::BTreeMap;

use sha2::{Digest, Sha256};

use super::steers_programs;
use crate::cli::output::warn;

pub fn for_shell(values: &BTreeMap<&str, &str>) -> String {
    let mut written = BTreeMap::new();
    for (&name, &value) in values {
        let in_shell = name.replace(['-', '.'], "_");
        if in_shell != name {
            if values.contains_key(in_shell.as_str()) || written.contains_key(&in_shell) {
                warn(&format!(
                    "`{name}` is left out. It is no name in a shell, and `{in_shell}` is taken."
                ));
                continue;
            }
            warn(&format!(
                "`{name}` is no name in a shell, so it is `{in_shell}`."
            ));
        }
        if may_be_set(&in_shell, value) {
            written.insert(in_shell, value.replace('\'', r"'\''"));
        }
    }

    let lines = written.iter();
    lines
        .map(|(name, value)| format!("export {name}='{value}'\n"))
        .collect()
}

/// GitHub takes the rest of a line as it is, and several lines up to a delimiter.
pub fn for_github(values: &BTreeMap<&str, &str>) -> String {
    let mut text = String::new();
    for (name, value) in values {
        if !may_be_set(name, value) {
            continue;
        }

        if value.contains(['\r', '\n']) {
            // No value holds its own hash, so none can end early and set another name.
            let delimiter = format!("END_{}", hex::encode(Sha256::digest(value)));
            text += &format!("{name}<<{delimiter}\n{value}\n{delimiter}\n");
        } else {
            text += &format!("{name}={value}\n");
        }
    }
    text
}

/// Warns if it may not.
fn may_be_set(name: &str, value: &str) -> bool {
    let reason = if steers_programs(name) {
        "it steers how programs run"
    } else if value.contains('\0') {
        "an environment variable cannot hold its NUL character"
    } else {
        return true;
    };
    warn(&format!("`{name}` is left out, as {reason}."));
    false
}
