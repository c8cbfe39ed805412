//! Reads Insomnia's exports: version 4, in JSON or YAML, and version 5.

mod auth;
mod body;
mod environments;
mod items;
mod nunjucks;
mod request;
#[cfg(test)]
mod tests;
mod tree;

use serde_json::Value;

use self::{items::Item, nunjucks::Translator, tree::TreeReader};
use crate::{
    formats::{
        draft::{Draft, Format},
        lenient::word,
        reading::Reading,
    },
    model::Result,
};

/// The place, in a warning, of what has no name.
const WHOLE_FILE: &str = "The export";

pub fn recognises(doc: &Value) -> bool {
    doc.get("__export_format").is_some() || word(&doc["type"]).contains(".insomnia")
}

pub fn read(doc: &Value) -> Result<Draft> {
    let mut reading = Reading::new(Format::Insomnia);
    reading.place = WHOLE_FILE.into();
    let workspaces = items::workspaces(doc, &mut reading)?;

    let mut translator = Translator::new(reading, &workspaces);
    let project = TreeReader::new(&mut translator).project(&workspaces)?;

    let mut reading = translator.reading;
    let is_empty = project.children.is_empty();
    if is_environment_file(doc) || (is_empty && is_environment_workspace(&workspaces[0])) {
        environments::stand_alone(project, &mut reading)?;
    } else {
        reading.draft.project = Some(project);
    }
    Ok(reading.draft)
}

/// Version 5's mark of a file that holds only environments.
fn is_environment_file(doc: &Value) -> bool {
    word(&doc["type"]).starts_with("environment.")
}

/// Version 4's mark of the same.
fn is_environment_workspace(workspace: &Item) -> bool {
    workspace.fields["scope"] == "environment"
}
