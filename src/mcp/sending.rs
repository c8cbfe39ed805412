//! The tools that send a request.

use serde::Serialize;
use serde_json::json;

use super::{
    Agent, Answer,
    arguments::{RequestCall, UnsavedCall},
    body::{self, BodyNotes},
    request_tools::OwnToolCall,
};
use crate::{
    model::{Code, Error, Execution, Request, Result, Thing, Uuid},
    service::{
        access::{Execute, Granted, View},
        sending::{
            approvals,
            call::Call,
            execute::{self, AgentCall},
            preview,
            target::Target,
        },
    },
};

/// The agent has to call again in another way.
const CALLERS_FAULTS: [Code; 3] = [
    Code::InvalidInput,
    Code::MethodNotAllowed,
    Code::ApprovalRequired,
];

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Sent {
    #[serde(flatten)]
    execution: Execution,
    /// The page to show the user, if the call waits for a person.
    #[serde(skip_serializing_if = "Option::is_none")]
    approval_url: Option<String>,
    #[serde(flatten)]
    notes: BodyNotes,
}

impl Agent {
    pub(super) async fn execute_request(
        &self,
        mut arguments: RequestCall,
        agent_call: AgentCall,
    ) -> Result<Answer> {
        let id = arguments.request_id;
        let select = arguments.select.take();
        let call = Call::from(arguments);
        self.refuse_overrides_meant_as_inputs(id, &call).await?;

        let target = Target::saved(self.load(id).await?, call).await?;
        self.send(target, select, agent_call).await
    }

    pub(super) async fn send_request(
        &self,
        mut arguments: UnsavedCall,
        agent_call: AgentCall,
    ) -> Result<Answer> {
        let select = arguments.select.take();
        let scope = self.load(arguments.scope_id).await?;
        let target = Target::unsaved(scope, arguments.into()).await?;
        self.send(target, select, agent_call).await
    }

    pub(super) async fn call_own_tool(
        &self,
        request_id: Uuid,
        call: OwnToolCall,
        agent_call: AgentCall,
    ) -> Result<Answer> {
        let OwnToolCall {
            inputs,
            mut options,
        } = call;
        let select = options.select.take();
        let target = Target::saved(self.load(request_id).await?, options.into_call(inputs)).await?;
        self.send(target, select, agent_call).await
    }

    async fn send(
        &self,
        target: Target<Execute>,
        select: Option<String>,
        agent_call: AgentCall,
    ) -> Result<Answer> {
        body::check_select(select.as_deref())?;
        let redacted = execute::execute_for_agent(target, agent_call).await?;
        let mut execution = Execution::clone(&redacted);

        let code = execution.error.as_ref().map(|error| error.code);
        let awaited = execution
            .header
            .approval_id
            .filter(|_| code == Some(Code::ApprovalRequired));
        let sent = Sent {
            notes: body::narrow(&self.app, &mut execution, select.as_deref()).await,
            approval_url: awaited.map(|id| approvals::page_url(&self.server_url, id)),
            execution,
        };
        match code {
            Some(code) if CALLERS_FAULTS.contains(&code) => Ok(Answer::Blocked(json!(sent))),
            _ => Ok(Answer::Done(json!(sent))),
        }
    }

    /// A model reads a warning only once the request has gone out with its saved values.
    async fn refuse_overrides_meant_as_inputs(&self, id: Uuid, call: &Call) -> Result<()> {
        if call.overrides.is_empty() {
            return Ok(());
        }
        let request: Granted<Thing<Request>, View> = self.load(id).await?;
        if request.thing.fields.declared_inputs().is_empty() {
            return Ok(());
        }

        let preview = preview::of_request(Target::saved(request, call.clone()).await?).await?;
        match preview
            .warnings
            .iter()
            .find(|warning| warning.code == Code::UnusedOverride)
        {
            Some(warning) => Err(Error::Invalid(format!(
                "{} Nothing was sent. Give values as `inputs`, which describe_request lists.",
                warning.message
            ))),
            None => Ok(()),
        }
    }
}
