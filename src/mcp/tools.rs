//! The list of tools, as an agent is told of them.

use rmcp::model::{Tool, ToolAnnotations};
use serde::{Deserialize, Serialize};
use utoipa::PartialSchema;

use super::{
    Agent,
    arguments::{
        ApprovalQuery, ExecutionQuery, HistoryQuery, RequestCall, RequestQuery, RequestToSave,
        UnsavedCall,
    },
    request_tools,
};
use crate::{
    model::{Me, Result, Role, json},
    service::{
        identity::users,
        sending::catalog::{self, Search},
    },
};

/// What `?tools=` chooses.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum ToolSet {
    #[default]
    #[serde(skip)]
    Usual,
    /// The usual ones, and those that send and save what is not saved yet.
    Edit,
    /// A tool for each request.
    Requests,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ToolName {
    ListRequests,
    DescribeRequest,
    PreviewRequest,
    ExecuteRequest,
    ListHistory,
    GetExecution,
    GetApproval,
    SendRequest,
    SaveRequest,
}

impl ToolName {
    const ALL: [Self; 9] = [
        Self::ListRequests,
        Self::DescribeRequest,
        Self::PreviewRequest,
        Self::ExecuteRequest,
        Self::ListHistory,
        Self::GetExecution,
        Self::GetApproval,
        Self::SendRequest,
        Self::SaveRequest,
    ];

    /// `None` also for a tool that the set does not have.
    pub fn parse(name: &str, set: ToolSet) -> Option<Self> {
        let tool: Self = serde_json::from_value(name.into()).ok()?;
        (tool.least_role() < Role::Editor || set == ToolSet::Edit).then_some(tool)
    }

    fn least_role(self) -> Role {
        match self {
            Self::SendRequest | Self::SaveRequest => Role::Editor,
            Self::ExecuteRequest => Role::Runner,
            _ => Role::Viewer,
        }
    }

    fn is_of_use_to(self, me: &Me, set: ToolSet) -> bool {
        let has_role = me.admin || me.roles.values().any(|role| *role >= self.least_role());
        match self {
            Self::SendRequest | Self::SaveRequest => has_role && set == ToolSet::Edit,
            Self::ExecuteRequest => has_role,
            Self::GetApproval => me.limits.values().any(|limits| limits.approval.is_some()),
            _ => true,
        }
    }

    fn tool(self) -> Tool {
        match self {
            Self::ListRequests => self.describe::<Search>(
                "Lists saved requests by project, with the environments that they can run under. \
                 In a large API, give search words.",
            ),
            Self::DescribeRequest => self.describe::<RequestQuery>(
                "Gives a request's documentation, and the JSON Schema of its inputs.",
            ),
            Self::PreviewRequest => self.describe::<RequestCall>(
                "Shows what a request would send, where each value comes from, and what is \
                 unresolved. Sends nothing.",
            ),
            Self::ExecuteRequest => self.describe::<RequestCall>(
                "Sends a saved request and returns the redacted response. `outcome` is completed, \
                 blocked or failed.",
            ),
            Self::ListHistory => self.describe::<HistoryQuery>(
                "Lists the executions of one request or one project, newest first.",
            ),
            Self::GetExecution => self.describe::<ExecutionQuery>(
                "Reads one execution from history. For a body that was cut, give select or offset.",
            ),
            Self::GetApproval => self.describe::<ApprovalQuery>(
                "Waits for a person to approve or deny a call. Once its status is approved, repeat \
                 that call with approvalId.",
            ),
            Self::SendRequest => self.describe::<UnsavedCall>(
                "Sends a request that is not saved, with the variables and the auth of a project \
                 or folder.",
            ),
            Self::SaveRequest => self.describe::<RequestToSave>(
                "Saves a new request for the whole team, or changes one.",
            ),
        }
    }

    fn describe<Arguments: PartialSchema>(self, description: &'static str) -> Tool {
        let schema = json::to_object(&Arguments::schema());
        let only_reads = self.least_role() == Role::Viewer;
        let annotations = ToolAnnotations::new()
            .read_only(only_reads)
            .destructive(!only_reads);
        Tool::new(json::word(&self), description, schema).annotate(annotations)
    }
}

impl Agent {
    pub(super) async fn tools(&self) -> Result<Vec<Tool>> {
        let me = users::me(&self.app, &self.caller).await?;
        let mut names = Vec::from(ToolName::ALL);
        names.retain(|name| name.is_of_use_to(&me, self.tool_set));

        let mut tools = Vec::new();
        if self.tool_set == ToolSet::Requests {
            let requests = catalog::sendable(&self.app, &self.caller).await?;
            // Only the usual tools reach the requests that are left over.
            if (1..=request_tools::MOST).contains(&requests.len()) {
                names.retain(|name| matches!(name, ToolName::GetExecution | ToolName::GetApproval));
            }
            tools.extend(
                requests
                    .iter()
                    .take(request_tools::MOST)
                    .map(request_tools::tool),
            );
        }
        tools.extend(names.into_iter().map(ToolName::tool));
        Ok(tools)
    }
}
