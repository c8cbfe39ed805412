//! A response that documents a request. It is never sent, and nothing in it is a placeholder.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExampleResponse {
    pub name: String,
    /// `null` if it stands for several, such as all errors.
    pub status: Option<u16>,
    pub headers: Vec<ExampleHeader>,
    pub body: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ExampleHeader {
    pub name: String,
    pub value: String,
}
