//! The list of tools, as an agent is told of them.

use rmcp::model::{Tool, ToolAnnotations};
use serde::{Deserialize, Serialize};
use utoipa::PartialSchema;

use super::arguments::{ExecutionQuery, HistoryQuery, RequestCall};
use crate::{model::json, service::sending::catalog::Search};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolName {
    ListRequests,
    PreviewRequest,
    ExecuteRequest,
    ListHistory,
    GetExecution,
}

impl ToolName {
    pub fn parse(name: &str) -> Option<Self> {
        serde_json::from_value(name.into()).ok()
    }
}

pub fn all() -> Vec<Tool> {
    vec![
        describe::<Search>(
            ToolName::ListRequests,
            "Lists saved requests by project, with the environments that they can run under.",
        ),
        describe::<RequestCall>(
            ToolName::PreviewRequest,
            "Shows what a request would send, where each value comes from, and what is \
             unresolved. Sends nothing.",
        ),
        describe::<RequestCall>(
            ToolName::ExecuteRequest,
            "Sends a saved request and returns the redacted response. `outcome` is completed, \
             blocked or failed.",
        ),
        describe::<HistoryQuery>(
            ToolName::ListHistory,
            "Lists the executions of one request or one project, newest first.",
        ),
        describe::<ExecutionQuery>(
            ToolName::GetExecution,
            "Reads one execution from history, or more of a response's body that was cut.",
        ),
    ]
}

fn describe<Arguments: PartialSchema>(name: ToolName, description: &'static str) -> Tool {
    let schema = json::to_object(&Arguments::schema());
    let annotations = ToolAnnotations::new().read_only(name != ToolName::ExecuteRequest);
    Tool::new(json::word(&name), description, schema).annotate(annotations)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_schema_refers_to_another_document() {
        for tool in all() {
            let schema = json::text(&tool.input_schema);
            assert!(!schema.contains("$ref"), "{}: {schema}", tool.name);
        }
    }
}
