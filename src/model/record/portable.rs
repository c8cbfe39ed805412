//! A resolved request for another tool to send. A secret stands as its placeholder.

use crate::model::{Header, Settings};

pub struct Portable {
    pub method: String,
    pub url: String,
    /// Without those that any client adds by itself.
    pub headers: Vec<Header>,
    pub login: Option<PortableLogin>,
    /// The name of the placeholder that stands in a header for what only hushpost computes.
    pub missing_signature: Option<&'static str>,
    pub body: PortableBody,
    /// No `Accept-Encoding` was typed, so the response may come compressed.
    pub compressed: bool,
    pub client_certificate: bool,
    pub settings: Settings,
}

pub struct PortableLogin {
    pub user: String,
    pub password: String,
    pub scheme: LoginScheme,
}

pub enum LoginScheme {
    Basic,
    Digest,
    Aws { region: String, service: String },
}

pub enum PortableBody {
    None,
    Text(String),
    /// A file's name.
    File(String),
    Parts(Vec<PortablePart>),
}

pub struct PortablePart {
    pub name: String,
    /// The text, or a file's name.
    pub value: String,
    pub is_file: bool,
    pub content_type: Option<String>,
}
