//! The tools. Each is one of the API's use cases, under the same roles, and none reveals.

use rmcp::model::{Tool, ToolAnnotations};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Agent, fit};
use crate::{
    model::{Error, Execution, Paging, Project, Request, Result, Thing, Uuid, json},
    service::{
        access::{Granted, Guarded, Permission},
        sending::catalog,
        sending::execute::{self, Call},
        sending::history,
    },
};

pub fn all() -> Vec<Tool> {
    let id = |about: &str| json!({"type": "string", "description": about});
    let count = |about: &str| json!({"type": "integer", "minimum": 0, "description": about});
    let text = json!({"type": "string"});
    let call = json!({
        "requestId": id("From list_requests."),
        "overrides": {
            "type": "array", "description": "Values for {{names}}, for this call alone.",
            "items": {"type": "object", "properties": {"name": text, "value": text}, "required": ["name", "value"]},
        },
        "projectEnvironmentId": id("In place of the request's saved one."),
        "workspaceEnvironmentId": id("In place of the request's saved one."),
        "tags": {"type": "array", "items": text, "description": "Group/Tag, asked of the project's libraries."},
        "confirm": {"type": "boolean", "description": "Allows a write under a protected environment. Ask the user first."},
    });
    let tool = |name, about: &'static str, properties: Value, required: &[&str]| {
        let schema = json!({"type": "object", "properties": properties, "required": required});
        let annotations = ToolAnnotations::new().read_only(name != "execute_request");
        Tool::new(name, about, schema.as_object().cloned().unwrap_or_default())
            .annotate(annotations)
    };
    vec![
        tool(
            "list_requests",
            "Lists saved requests by project, with the environments that they can run under.",
            json!({
                "projectId": id("Only this project."),
                "search": id("Words that the project, folder, name, method or URL must hold."),
                "offset": count("A previous result's nextOffset."),
            }),
            &[],
        ),
        tool(
            "preview_request",
            "Shows what a request would send, where each value comes from, and what is unresolved. Sends nothing.",
            call.clone(),
            &["requestId"],
        ),
        tool(
            "execute_request",
            "Sends a saved request and returns the redacted response. `outcome` is completed, blocked or failed.",
            call,
            &["requestId"],
        ),
        tool(
            "list_history",
            "Lists the executions of one request or one project, newest first.",
            json!({
                "requestId": id("Give this or projectId."), "projectId": id("Give this or requestId."),
                "limit": count("20 unless given."), "cursor": id("A previous result's nextCursor."),
            }),
            &[],
        ),
        tool(
            "get_execution",
            "Reads one execution from history, or more of a response's body that was cut.",
            json!({"executionId": id("An execution's id."), "offset": count("The byte of the body to start from.")}),
            &["executionId"],
        ),
    ]
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct History {
    request_id: Option<Uuid>,
    project_id: Option<Uuid>,
    limit: Option<u64>,
    cursor: Option<Uuid>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
struct Reading {
    execution_id: Uuid,
    #[serde(default)]
    offset: usize,
}

impl Agent {
    /// `None` if there is no such tool.
    pub(super) async fn call(&self, tool: &str, input: json::Object) -> Result<Option<Value>> {
        Ok(Some(match tool {
            "list_requests" => {
                json!(catalog::search(&self.app, &self.caller, json::typed(input)?).await?)
            }
            "preview_request" => {
                let (id, call) = split(input)?;
                let mut preview = execute::preview(self.load(id).await?, call).await?;
                preview.variables.retain(|variable| variable.used);
                json!(preview)
            }
            "execute_request" => {
                let (id, call) = split(input)?;
                json!(execute::execute(self.load(id).await?, call).await?)
            }
            "list_history" => self.history(json::typed(input)?).await?,
            "get_execution" => {
                let Reading {
                    execution_id,
                    offset,
                } = json::typed(input)?;
                let mut execution = history::read(self.load(execution_id).await?).await?;
                let body = execution
                    .response
                    .as_mut()
                    .and_then(|response| response.body.as_mut());
                let next = body.and_then(|body| {
                    let [start, end] = [offset, offset.saturating_add(fit::TEXT - 4)]
                        .map(|at| body.floor_char_boundary(at));
                    let more = end < body.len();
                    *body = body[start..end].to_owned();
                    more.then_some(end)
                });
                json!({"execution": execution, "nextOffset": next})
            }
            _ => return Ok(None),
        }))
    }

    async fn load<T: Guarded, P: Permission>(&self, id: Uuid) -> Result<Granted<T, P>> {
        Granted::load(&self.app, &self.caller, id).await
    }

    async fn history(
        &self,
        History {
            request_id,
            project_id,
            limit,
            cursor,
        }: History,
    ) -> Result<Value> {
        let paging = Paging {
            limit: limit.or(Some(20)),
            cursor,
        };
        let page = match (request_id, project_id) {
            (Some(id), _) => {
                history::list(self.load::<Thing<Request>, _>(id).await?, paging).await?
            }
            (_, Some(id)) => {
                history::list(self.load::<Thing<Project>, _>(id).await?, paging).await?
            }
            _ => return Err(Error::Invalid("Give `requestId` or `projectId`.".into())),
        };
        let brief = |it: Execution| {
            json!({
                "id": it.header.id, "requestId": it.header.request_id, "requestName": it.header.request_name,
                "actor": it.header.actor, "startedAt": it.header.started_at, "durationMs": it.duration_ms,
                "method": it.request.method, "url": it.request.url, "outcome": it.outcome, "error": it.error,
                "status": it.response.as_ref().map(|response| response.status), "failed": it.has_failed(),
            })
        };
        let items = page
            .items
            .iter()
            .map(|it| it.parse().map(brief))
            .collect::<Result<Value>>()?;
        Ok(json!({"items": items, "nextCursor": page.next_cursor}))
    }
}

/// The request's id, and the rest as the API takes it. Models also write overrides as a map, and numbers bare.
fn split(mut input: json::Object) -> Result<(Uuid, Call)> {
    let id = input
        .remove("requestId")
        .and_then(|id| id.as_str()?.parse().ok());
    if let Some(overrides) = input.get_mut("overrides") {
        if let Value::Object(map) = overrides {
            *overrides = map
                .iter()
                .map(|(name, value)| json!({"name": name, "value": value}))
                .collect();
        }
        for value in overrides
            .as_array_mut()
            .into_iter()
            .flatten()
            .filter_map(|it| it.get_mut("value"))
        {
            if value.is_number() || value.is_boolean() {
                *value = value.to_string().into();
            }
        }
    }
    Ok((
        id.ok_or_else(|| Error::Invalid("`requestId` must be an id from list_requests.".into()))?,
        json::typed(input)?,
    ))
}
