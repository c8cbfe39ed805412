//! A response that documents a request. It is never sent, and nothing in it is a placeholder.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::input::{ExampleFields, ExampleHeaderFields};
use crate::model::{Result, limits, require};

/// What a header counts for beside its name and value.
const HEADER_OVERHEAD: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "ExampleFields")]
pub struct ExampleResponse {
    pub name: String,
    /// `null` if it stands for several, such as all errors.
    #[schema(required)]
    pub status: Option<u16>,
    pub headers: Vec<ExampleHeader>,
    pub body: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(from = "ExampleHeaderFields")]
pub struct ExampleHeader {
    pub name: String,
    pub value: String,
}

impl ExampleHeader {
    pub fn new(name: impl Into<String>, value: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            value: value.into(),
        }
    }
}

impl ExampleResponse {
    pub const STATUSES: RangeInclusive<u16> = 100..=999;

    /// What it counts for against [`limits::EXAMPLE_BYTES`].
    pub fn size(&self) -> usize {
        let headers = self.headers.iter();
        let sizes = headers.map(|header| HEADER_OVERHEAD + header.name.len() + header.value.len());
        self.name.len() + self.body.len() + sizes.sum::<usize>()
    }

    pub(super) fn check_all(examples: &[Self]) -> Result<()> {
        require!(
            examples.len() <= limits::EXAMPLES,
            "`examples` has more than {} items.",
            limits::EXAMPLES
        );
        require!(
            examples.iter().map(Self::size).sum::<usize>() <= limits::EXAMPLE_BYTES,
            "`examples` take more than {} MiB together.",
            limits::EXAMPLE_BYTES >> 20
        );

        for (index, example) in examples.iter().enumerate() {
            require!(
                example.name.chars().count() <= limits::NAME_CHARS,
                "`examples[{index}].name` has more than {} characters.",
                limits::NAME_CHARS
            );
            require!(
                example
                    .status
                    .is_none_or(|status| Self::STATUSES.contains(&status)),
                "`examples[{index}].status` must have three digits, or be null."
            );
        }
        Ok(())
    }
}
