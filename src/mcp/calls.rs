//! What each tool does. Each is one of the API's use cases, under the same roles, and none reveals
//! a secret.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Agent, Answer,
    arguments::{
        ApprovalQuery, ExecutionQuery, HistoryQuery, RequestCall, RequestQuery, RequestToSave,
    },
    body::{self, BodyNotes},
    fit,
    tools::ToolName,
};
use crate::{
    model,
    model::{
        DateTime, Error, Execution, Kind, Notice, Outcome, Page, Project, Request, Result, Thing,
        Uuid, json,
    },
    service::{
        Expected,
        access::{Granted, Guarded, Permission, View},
        editing::scopes,
        sending::{
            approvals::{self, ApprovalView, Wait},
            catalog,
            execute::AgentCall,
            history, preview,
            target::Target,
        },
    },
};

const HISTORY_PAGE: u64 = 20;
/// Clients give up on a tool after a minute.
const APPROVAL_WAIT_MS: u64 = 30_000;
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
    #[serde(flatten)]
    notes: BodyNotes,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Description<'a> {
    id: Uuid,
    name: &'a str,
    description: &'a str,
    method: &'a str,
    url: &'a str,
    /// The JSON Schema of `inputs`.
    inputs: Value,
    /// What is sent for an input that is not given.
    saved_values: IndexMap<String, &'a str>,
}

impl Agent {
    pub(super) async fn call(
        &self,
        tool: ToolName,
        arguments: json::Object,
        call: AgentCall,
    ) -> Result<Answer> {
        let result = match tool {
            ToolName::ExecuteRequest => {
                return self.execute_request(json::typed(arguments)?, call).await;
            }
            ToolName::SendRequest => return self.send_request(json::typed(arguments)?, call).await,
            ToolName::ListRequests => self.list_requests(json::typed(arguments)?).await,
            ToolName::DescribeRequest => self.describe_request(json::typed(arguments)?).await,
            ToolName::PreviewRequest => self.preview_request(json::typed(arguments)?).await,
            ToolName::ListHistory => self.list_history(json::typed(arguments)?).await,
            ToolName::GetExecution => self.get_execution(json::typed(arguments)?).await,
            ToolName::GetApproval => self.get_approval(json::typed(arguments)?).await,
            ToolName::SaveRequest => self.save_request(json::typed(arguments)?).await,
        };
        result.map(Answer::Done)
    }

    pub(super) async fn load<T: Guarded, P: Permission>(&self, id: Uuid) -> Result<Granted<T, P>> {
        Granted::load(&self.app, &self.caller, id).await
    }

    async fn list_requests(&self, search: catalog::Search) -> Result<Value> {
        let catalog = catalog::search(&self.app, &self.caller, search).await?;
        Ok(json!(catalog))
    }

    async fn preview_request(&self, call: RequestCall) -> Result<Value> {
        let request = self.load(call.request_id).await?;
        let mut preview = preview::of_request(Target::saved(request, call.into()).await?).await?;
        preview.keep_used_variables();
        Ok(json!(preview))
    }

    async fn describe_request(&self, query: RequestQuery) -> Result<Value> {
        let granted: Granted<Thing<Request>, View> = self.load(query.request_id).await?;
        let request = &granted.thing.fields;

        let mut saved_values = IndexMap::new();
        for input in request.declared_inputs() {
            saved_values.extend(input.value.map(|value| (input.label(), value)));
        }
        Ok(json!(Description {
            id: query.request_id,
            name: &request.name,
            description: &request.description,
            method: &request.method,
            url: &request.url,
            inputs: request.inputs_schema(),
            saved_values,
        }))
    }

    async fn get_approval(&self, query: ApprovalQuery) -> Result<Value> {
        let wait_ms = query.wait_ms.or(Some(APPROVAL_WAIT_MS));
        let approval =
            approvals::read(self.load(query.approval_id).await?, Wait { wait_ms }).await?;
        Ok(json!(ApprovalView::new(approval, &self.server_url)))
    }

    async fn save_request(&self, arguments: RequestToSave) -> Result<Value> {
        let saved = match (arguments.project_id, arguments.request_id) {
            (Some(id), None) => {
                let project: Granted<Thing<Project>, _> = self.load(id).await?;
                scopes::create(project, Kind::Request, arguments.draft).await?
            }
            (None, Some(id)) => {
                let request: Granted<Thing<Request>, _> = self.load(id).await?;
                scopes::update(request, Expected::Any, arguments.draft).await?
            }
            _ => {
                return Err(Error::Invalid(
                    "Give either `projectId` or `requestId`.".into(),
                ));
            }
        };
        Ok(json!(saved))
    }

    async fn list_history(&self, query: HistoryQuery) -> Result<Value> {
        let paging = model::HistoryQuery {
            limit: Some(query.limit.unwrap_or(HISTORY_PAGE)),
            cursor: query.cursor,
            ..Default::default()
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
        body::check_select(query.select.as_deref())?;
        let granted = self.load(query.execution_id).await?;
        let mut execution = history::read(granted).await?;
        let notes = body::narrow(&self.app, &mut execution, query.select.as_deref()).await;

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
            notes,
        };
        Ok(json!(slice))
    }
}
