//! The tools that read history.

use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Agent,
    arguments::{ExecutionQuery, HistoryQuery},
    body::{self, BodyNotes},
    fit,
};
use crate::{
    model::{
        self, DateTime, Error, Execution, Notice, Outcome, Page, Project, Request, Result, Thing,
        Uuid,
    },
    service::{access::Granted, sending::history},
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
    #[serde(flatten)]
    notes: BodyNotes,
}

impl Agent {
    pub(super) async fn list_history(&self, query: HistoryQuery) -> Result<Value> {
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

    pub(super) async fn get_execution(&self, query: ExecutionQuery) -> Result<Value> {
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
