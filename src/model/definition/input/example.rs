//! The input form of an example response.

use serde::Deserialize;
use utoipa::ToSchema;

use crate::model::{ExampleHeader, ExampleResponse};

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::model::definition) struct ExampleFields {
    name: String,
    /// `null` if it stands for several, such as all errors.
    status: Option<u16>,
    #[schema(value_type = Vec<ExampleHeaderFields>)]
    headers: Vec<ExampleHeader>,
    body: String,
}

impl From<ExampleFields> for ExampleResponse {
    fn from(fields: ExampleFields) -> Self {
        Self {
            name: fields.name,
            status: fields.status,
            headers: fields.headers,
            body: fields.body,
        }
    }
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub(in crate::model::definition) struct ExampleHeaderFields {
    name: String,
    value: String,
}

impl From<ExampleHeaderFields> for ExampleHeader {
    fn from(fields: ExampleHeaderFields) -> Self {
        Self::new(fields.name, fields.value)
    }
}
