//! What each tool does. Each is one of the API's use cases, under the same roles, and none reveals
//! a secret.

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Agent,
    arguments::{ExecutionQuery, HistoryQuery, RequestCall},
    fit,
    tools::ToolName,
};
use crate::{
    model::{
        DateTime, Error, Execution, Notice, Outcome, Page, Paging, Project, Request, Result, Thing,
        Uuid, json,
    },
    service::{
        access::{Granted, Guarded, Permission},
        sending::{
            catalog,
            execute::{self, AgentCall},
            history, preview,
        },
    },
};

const HISTORY_PAGE: u64 = 20;
/// Moving the start of a slice back to a whole character makes the slice up to 3 bytes longer.
const BODY_SLICE_BYTES: usize = fit::TEXT_BYTES - 4;

/// An execution in one line of history.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExecutionSummary {
    id: Uuid,
    request_id: Uuid,
    request_name: String,
    actor: String,
    started_at: DateTime,
    duration_ms: f64,
    method: String,
    url: String,
    outcome: Outcome,
    error: Option<Notice>,
    status: Option<u16>,
    failed: bool,
}

impl From<Execution> for ExecutionSummary {
    fn from(execution: Execution) -> Self {
        let failed = execution.has_failed();
        Self {
            id: execution.header.id,
            request_id: execution.header.request_id,
            request_name: execution.header.request_name,
            actor: execution.header.actor,
            started_at: execution.header.started_at,
            duration_ms: execution.duration_ms,
            method: execution.request.method,
            url: execution.request.url,
            outcome: execution.outcome,
            error: execution.error,
            status: execution.response.map(|response| response.status),
            failed,
        }
    }
}

/// An execution with one slice of its response's body.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct ExecutionSlice {
    execution: Execution,
    /// Where the next slice starts, if the body goes on.
    next_offset: Option<usize>,
}

impl Agent {
    pub(super) async fn call(
        &self,
        tool: ToolName,
        arguments: json::Object,
        call: AgentCall,
    ) -> Result<Value> {
        match tool {
            ToolName::ListRequests => self.list_requests(json::typed(arguments)?).await,
            ToolName::PreviewRequest => self.preview_request(json::typed(arguments)?).await,
            ToolName::ExecuteRequest => self.execute_request(json::typed(arguments)?, call).await,
            ToolName::ListHistory => self.list_history(json::typed(arguments)?).await,
            ToolName::GetExecution => self.get_execution(json::typed(arguments)?).await,
        }
    }

    async fn load<T: Guarded, P: Permission>(&self, id: Uuid) -> Result<Granted<T, P>> {
        Granted::load(&self.app, &self.caller, id).await
    }

    async fn list_requests(&self, search: catalog::Search) -> Result<Value> {
        let catalog = catalog::search(&self.app, &self.caller, search).await?;
        Ok(json!(catalog))
    }

    async fn preview_request(&self, call: RequestCall) -> Result<Value> {
        let request = self.load(call.request_id).await?;
        let mut preview = preview::of_request(request, call.into()).await?;
        preview.keep_used_variables();
        Ok(json!(preview))
    }

    async fn execute_request(&self, call: RequestCall, agent: AgentCall) -> Result<Value> {
        let request = self.load(call.request_id).await?;
        let execution = execute::execute_for_agent(request, call.into(), agent).await?;
        Ok(json!(execution))
    }

    async fn list_history(&self, query: HistoryQuery) -> Result<Value> {
        let paging = Paging {
            limit: Some(query.limit.unwrap_or(HISTORY_PAGE)),
            cursor: query.cursor,
        };

        let page = if let Some(id) = query.request_id {
            let request: Granted<Thing<Request>, _> = self.load(id).await?;
            history::list(request, paging).await?
        } else if let Some(id) = query.project_id {
            let project: Granted<Thing<Project>, _> = self.load(id).await?;
            history::list(project, paging).await?
        } else {
            return Err(Error::Invalid("Give `requestId` or `projectId`.".into()));
        };

        let mut items = Vec::new();
        for listed in &page.items {
            items.push(ExecutionSummary::from(listed.parse()?));
        }
        let summaries = Page {
            items,
            next_cursor: page.next_cursor,
        };
        Ok(json!(summaries))
    }

    async fn get_execution(&self, query: ExecutionQuery) -> Result<Value> {
        let granted = self.load(query.execution_id).await?;
        let mut execution = history::read(granted).await?;

        let mut next_offset = None;
        if let Some(response) = &mut execution.response
            && let Some(body) = &mut response.body
        {
            let start = body.floor_char_boundary(query.offset);
            let end = body.floor_char_boundary(query.offset.saturating_add(BODY_SLICE_BYTES));
            next_offset = (end < body.len()).then_some(end);
            *body = body[start..end].to_owned();
        }

        let slice = ExecutionSlice {
            execution,
            next_offset,
        };
        Ok(json!(slice))
    }
}
