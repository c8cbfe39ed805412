//! A resolved request for another tool to send. A secret stands as its placeholder.

use serde::Serialize;
use utoipa::ToSchema;

use crate::model::{Header, Settings};

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Portable {
    pub method: String,
    pub url: String,
    /// Without those that any client adds by itself.
    pub headers: Vec<Header>,
    #[schema(required)]
    pub login: Option<PortableLogin>,
    /// The name of the placeholder that stands in a header for what only hushpost computes.
    #[schema(required)]
    pub missing_signature: Option<&'static str>,
    pub body: PortableBody,
    /// No `Accept-Encoding` was typed, so the response may come compressed.
    pub compressed: bool,
    pub client_certificate: bool,
    pub settings: Settings,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortableLogin {
    pub user: String,
    pub password: String,
    pub scheme: LoginScheme,
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum LoginScheme {
    Basic,
    Digest,
    Aws { region: String, service: String },
}

#[derive(Serialize, ToSchema)]
#[serde(tag = "type", content = "value", rename_all = "camelCase")]
pub enum PortableBody {
    None,
    Text(String),
    /// A file's name.
    File(String),
    Parts(Vec<PortablePart>),
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct PortablePart {
    pub name: String,
    /// The text, or a file's name.
    pub value: String,
    pub is_file: bool,
    #[schema(required)]
    pub content_type: Option<String>,
}
