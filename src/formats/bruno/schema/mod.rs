//! A collection in the shape of OpenCollection, which is Bruno's YAML format. Members that mean
//! nothing here are not listed. Every scalar is read as text, so `1.10` and `true` are values too.

mod auth;
mod body;
mod collection;
mod item;
mod values;

use serde::de::DeserializeOwned;
use serde_json::Value;
use serde_path_to_error::Path;

pub use self::{
    auth::{Auth, AuthFields, Client, PrivateKey, ResourceOwner, TokenConfig, TokenPlacement},
    body::{Body, Data, File, GraphqlBody, Message, Part},
    collection::{Config, Environment, Extensions, Options},
    item::{
        Action, Assertion, Call, Example, ExampleBody, ExampleResponse, Info, Item, Runtime,
        Script, Selector, Settings, Target,
    },
    values::{
        Choice, Entry, Flag, OneOrMany, Prose, VARIABLE_TYPES, Variable, VariableValue, Variant,
    },
};
use crate::{
    formats::{document, draft::quotable},
    model::{Error, Result},
};

/// A file with one of these members is a request, even if it does not name its kind.
const REQUEST_MEMBERS: [&str; 3] = ["http", "graphql", "websocket"];

pub fn from_yaml<T: DeserializeOwned>(text: &str) -> Result<T> {
    from_parsed_yaml(document::yaml(text)?, text)
}

/// Gives an item of no kind for another tool's file, whatever its form.
pub fn request_from_yaml(text: &str) -> Result<Item> {
    let document = document::yaml(text)?;
    let has_member = |name: &&str| document.get(name).is_some();

    if document["info"]["type"].is_string() || REQUEST_MEMBERS.iter().any(has_member) {
        from_parsed_yaml(document, text)
    } else {
        Ok(Item::default())
    }
}

fn from_parsed_yaml<T: DeserializeOwned>(document: Value, text: &str) -> Result<T> {
    match deserialize(document) {
        Ok(read) => Ok(read),
        Err(path) => {
            let line = document::yaml_line(text, &path)?;
            let fault = wrong_form(&path);
            Err(Error::Invalid(format!("{fault}: see line {line}.")))
        }
    }
}

pub fn from_document<T: DeserializeOwned>(document: Value) -> Result<T> {
    deserialize(document).map_err(|path| Error::Invalid(format!("{}.", wrong_form(&path))))
}

/// The error is only the place of the fault, because serde's messages quote values.
fn deserialize<T: DeserializeOwned>(mut document: Value) -> Result<T, Path> {
    if document.is_null() {
        document = Value::Object(Default::default());
    }
    make_scalars_text(&mut document);
    serde_path_to_error::deserialize(document).map_err(|error| error.path().clone())
}

/// Also drops what is `null`, which stands for the default.
fn make_scalars_text(value: &mut Value) {
    match value {
        Value::Bool(_) | Value::Number(_) => *value = value.to_string().into(),
        Value::Array(items) => {
            items.retain(|item| !item.is_null());
            items.iter_mut().for_each(make_scalars_text);
        }
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(make_scalars_text);
        }
        Value::Null | Value::String(_) => {}
    }
}

fn wrong_form(path: &Path) -> String {
    let subject = match path.iter().next() {
        Some(_) => format!("`{}`", quotable(&path.to_string())),
        None => "The top level".to_owned(),
    };
    format!("{subject} does not have the form that Bruno gives it")
}
