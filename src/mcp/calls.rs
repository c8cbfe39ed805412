//! Calls a tool by its name. Each is one of the API's use cases, under the same roles, and none
//! reveals a secret. Those that send are in `sending`, and those that read history in `history`.

use indexmap::IndexMap;
use serde::Serialize;
use serde_json::{Value, json};

use super::{
    Agent, Answer,
    arguments::{ApprovalQuery, RequestCall, RequestQuery, RequestToSave},
    tools::ToolName,
};
use crate::{
    model::{Error, Kind, Project, Request, Result, Thing, Uuid, json},
    service::{
        Expected,
        access::{Granted, Guarded, Permission, View},
        editing::scopes,
        sending::{
            approvals::{self, ApprovalView, Wait},
            catalog,
            execute::AgentCall,
            preview,
            target::Target,
        },
    },
};

/// Clients give up on a tool after a minute.
const APPROVAL_WAIT_MS: u64 = 30_000;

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
        agent_call: AgentCall,
    ) -> Result<Answer> {
        let result = match tool {
            ToolName::ExecuteRequest => {
                return self
                    .execute_request(json::typed(arguments)?, agent_call)
                    .await;
            }
            ToolName::SendRequest => {
                return self.send_request(json::typed(arguments)?, agent_call).await;
            }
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
        let granted = self.load(query.approval_id).await?;
        let approval = approvals::read(granted, Wait { wait_ms }).await?;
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
}
