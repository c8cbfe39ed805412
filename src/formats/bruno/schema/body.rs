//! Bodies and messages.

use serde::Deserialize;

use super::{Entry, Flag, OneOrMany, Prose};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Body {
    None,
    Json(Data<String>),
    Text(Data<String>),
    Xml(Data<String>),
    Sparql(Data<String>),
    FormUrlencoded(Data<Vec<Entry>>),
    MultipartForm(Data<Vec<Part>>),
    File(Data<Vec<File>>),
    Graphql(GraphqlBody),
}

#[derive(Default, Deserialize)]
pub struct Data<T> {
    #[serde(default)]
    pub data: T,
}

pub type Message = Data<String>;

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct GraphqlBody {
    pub query: String,
    pub variables: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Part {
    pub name: String,
    /// `text`, or `file` if the values are paths.
    #[serde(rename = "type")]
    pub kind: String,
    pub value: OneOrMany,
    pub content_type: String,
    pub disabled: Flag,
    pub description: Prose,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct File {
    pub file_path: String,
    pub content_type: String,
    pub selected: Flag,
}
