//! The parts of Postman's collection format 2.1 that an export uses.
//!
//! As in Postman's own exports, a member that holds nothing is left out.

use std::{collections::BTreeMap, ops::Not};

use serde::Serialize;

use crate::model::Row;

pub const SCHEMA_URL: &str = "https://schema.getpostman.com/json/collection/v2.1.0/collection.json";

#[derive(Serialize)]
pub struct Collection {
    pub info: Info,
    pub item: Vec<Item>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auth: Option<Auth>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub event: Vec<Event>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variable: Vec<Variable>,
}

#[derive(Serialize)]
pub struct Info {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    pub schema: &'static str,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Item {
    Folder(Box<FolderItem>),
    Request(Box<RequestItem>),
}

#[derive(Serialize)]
pub struct FolderItem {
    pub name: String,
    pub item: Vec<Item>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auth: Option<Auth>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub event: Vec<Event>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variable: Vec<Variable>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct RequestItem {
    pub name: String,
    pub request: Request,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub response: Vec<Response>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub event: Vec<Event>,
    #[serde(skip_serializing_if = "Behavior::is_default")]
    pub protocol_profile_behavior: Behavior,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variable: Vec<Variable>,
}

#[derive(Serialize)]
pub struct Request {
    pub method: String,
    pub url: Url,
    pub header: Vec<Entry>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<Body>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auth: Option<Auth>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Response {
    pub name: String,
    pub original_request: OriginalRequest,
    /// The reason, such as `Created`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub status: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub code: Option<u16>,
    pub header: Vec<Entry>,
    pub body: String,
}

#[derive(Serialize)]
pub struct OriginalRequest {
    pub method: String,
    pub url: String,
}

#[derive(Serialize)]
pub struct Url {
    pub raw: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub protocol: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub auth: Option<UrlLogin>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub host: Vec<String>,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub port: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub path: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub query: Vec<Entry>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub variable: Vec<Entry>,
}

#[derive(Serialize)]
pub struct UrlLogin {
    #[serde(skip_serializing_if = "String::is_empty")]
    pub user: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub password: String,
}

/// A header, a query pair, a path variable or a form field.
#[derive(Serialize)]
pub struct Entry {
    pub key: String,
    /// `None` is a query pair with no `=`.
    pub value: Option<String>,
    #[serde(skip_serializing_if = "Not::not")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

impl From<Row> for Entry {
    fn from(row: Row) -> Self {
        Self {
            key: row.name,
            value: Some(row.value),
            disabled: !row.enabled,
            description: row.description,
        }
    }
}

#[derive(Serialize)]
#[serde(tag = "mode", rename_all = "lowercase")]
pub enum Body {
    Raw { raw: String, options: BodyOptions },
    Urlencoded { urlencoded: Vec<Entry> },
    Formdata { formdata: Vec<Part> },
    Graphql { graphql: Graphql },
    File { file: File },
}

#[derive(Serialize)]
pub struct BodyOptions {
    pub raw: RawOptions,
}

#[derive(Serialize)]
pub struct RawOptions {
    pub language: &'static str,
}

#[derive(Serialize)]
pub struct Graphql {
    pub query: String,
    pub variables: String,
}

#[derive(Serialize)]
pub struct File {
    pub src: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Part {
    pub key: String,
    #[serde(flatten)]
    pub content: PartContent,
    /// `text` or `file`.
    pub r#type: &'static str,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub content_type: String,
    #[serde(skip_serializing_if = "Not::not")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

#[derive(Serialize)]
pub enum PartContent {
    #[serde(rename = "value")]
    Text(String),
    #[serde(rename = "src")]
    File(Option<String>),
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Auth {
    Noauth,
    Bearer { bearer: Vec<Attribute> },
    Basic { basic: Vec<Attribute> },
    Digest { digest: Vec<Attribute> },
    Apikey { apikey: Vec<Attribute> },
    Awsv4 { awsv4: Vec<Attribute> },
    Oauth1 { oauth1: Vec<Attribute> },
    Oauth2 { oauth2: Vec<Attribute> },
    Jwt { jwt: Vec<Attribute> },
}

#[derive(Serialize)]
pub struct Attribute {
    pub key: &'static str,
    pub value: serde_json::Value,
    pub r#type: &'static str,
}

#[derive(Serialize)]
pub struct Event {
    pub listen: &'static str,
    pub script: Script,
}

#[derive(Serialize)]
pub struct Script {
    pub r#type: &'static str,
    /// The source, in lines.
    pub exec: Vec<String>,
}

#[derive(Serialize)]
pub struct Variable {
    pub key: String,
    pub value: String,
    pub r#type: &'static str,
    #[serde(skip_serializing_if = "Not::not")]
    pub secret: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub disabled: bool,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub description: String,
}

/// The settings of a request that differ from Postman's defaults.
#[derive(Default, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Behavior {
    #[serde(skip_serializing_if = "Not::not")]
    pub disable_body_pruning: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_redirects: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_redirects: Option<u8>,
    #[serde(skip_serializing_if = "Not::not")]
    pub follow_original_http_method: bool,
    #[serde(skip_serializing_if = "Not::not")]
    pub remove_referer_header_on_redirect: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub protocol_version: Option<&'static str>,
    #[serde(rename = "strictSSL", skip_serializing_if = "Option::is_none")]
    pub strict_ssl: Option<bool>,
    #[serde(skip_serializing_if = "Not::not")]
    pub disable_cookies: bool,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub disabled_system_headers: BTreeMap<&'static str, bool>,
}

impl Behavior {
    fn is_default(&self) -> bool {
        *self == Self::default()
    }
}
