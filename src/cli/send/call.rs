//! The body of a call to `/execute`.

use serde::Serialize;

use super::{draft::Draft, inputs::Inputs};
use crate::{cli::remote::target::ChosenEnvironments, model::Uuid};

/// What was not given is left out, since an older server refuses a field that it does not know.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Call {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draft: Option<Draft>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub inputs: Option<Inputs>,
    #[serde(flatten)]
    pub environments: ChosenEnvironments,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub via: Option<String>,
    pub confirm: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub approval_id: Option<Uuid>,
}
