//! Variables, and the files that hold nothing else: environments and globals.

use serde_json::Value;

use super::rows;
use crate::{
    formats::{
        draft::{Draft, DraftVariable, Format, Node, Purpose, quotable},
        lenient::{list, text, word},
    },
    model::{Code, Environment, Result, require},
};

#[derive(Clone, Copy, PartialEq)]
pub enum VariablesFile {
    Environment,
    Globals,
}

/// Reads either kind of file as one environment.
pub fn read_file(file: &Value, kind: VariablesFile, purpose: Purpose) -> Result<Draft> {
    let values = checked_values(file)?;

    let name = match word(&file["name"]) {
        "" if kind == VariablesFile::Globals => "Globals",
        given => given,
    };
    let environment = Environment {
        name: name.to_owned(),
        description: rows::description(file),
        ..Environment::default()
    };
    let node = Node {
        variables: read(values),
        ..Node::new(environment)
    };

    let format = match kind {
        VariablesFile::Environment => Format::PostmanEnvironment,
        VariablesFile::Globals => Format::PostmanGlobals,
    };
    let mut draft = Draft::new(format);
    draft.environments.push(node);

    warn_of_types(values, name, &mut draft);
    if purpose == Purpose::Store && kind == VariablesFile::Globals {
        let message = "globals become an environment, which counts only while it is selected and then \
        beats `pm.globals.set`. Variables of the workspace rank as globals do.";
        draft.warn(Code::NotImported, name, message);
    }
    Ok(draft)
}

/// A saved variable is text, so a script that adds 1 to a number would get another result.
pub fn warn_of_types(given: &Value, place: &str, draft: &mut Draft) {
    for entry in list(given).iter().filter(|entry| rows::is_enabled(entry)) {
        let value = &entry["value"];
        if !value.is_string() && !value.is_null() {
            let name = name(entry);
            let message = format!(
                "`{}` is text here, also to a script. Postman keeps its type.",
                quotable(&name)
            );
            draft.warn(Code::NotImported, place, message);
        }
    }
}

/// The file's list of variables, which is its `values` or the whole file.
fn checked_values(file: &Value) -> Result<&Value> {
    let is_bare_list = file.is_array();
    let values = if is_bare_list { file } else { &file["values"] };
    let path = if is_bare_list { "" } else { "values" };

    require!(
        values.is_array(),
        "`values` of the Postman environment must be a list."
    );
    for (index, entry) in list(values).iter().enumerate() {
        require!(
            entry.is_object() || entry.is_null(),
            "`{path}[{index}]` must be an object with `key` and `value`."
        );
    }
    Ok(values)
}

/// Reads a list of variables, or an object of names and values.
pub fn read(given: &Value) -> Vec<DraftVariable> {
    let Value::Object(members) = given else {
        return list(given).iter().map(read_entry).collect();
    };

    members
        .iter()
        .map(|(name, value)| DraftVariable::plain(name, text(value)))
        .collect()
}

fn read_entry(entry: &Value) -> DraftVariable {
    let mut variable = DraftVariable::plain(name(entry), text(&entry["value"]));
    let has_secret_type = word(&entry["type"]).trim().eq_ignore_ascii_case("secret");
    variable.secret = has_secret_type || entry["secret"] == true;
    variable.options.enabled = rows::is_enabled(entry);
    variable.options.description = rows::description(entry);
    variable
}

/// A variable's name is its `key`, or in version 2.0 its `id`.
pub fn name(entry: &Value) -> String {
    match &entry["key"] {
        Value::Null => text(&entry["id"]),
        key => text(key),
    }
}
