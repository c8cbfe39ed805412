//! `hushpost mcp`: passes each message on standard input to the server's /mcp, which keeps no
//! session.

use std::sync::Arc;

use reqwest::{Method, RequestBuilder};
use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, value::RawValue};
use tokio::{
    io::{self, AsyncBufReadExt, BufReader},
    task::JoinSet,
};

use super::{
    output::print,
    remote::{Connection, Remote, RemoteError},
};
use crate::model::json;

// The error codes of JSON-RPC.
const PARSE_ERROR: i32 = -32700;
const SERVER_ERROR: i32 = -32000;

/// A line from the client. Its text is passed on as it came, and the server judges it.
struct Message {
    text: String,
    envelope: Envelope,
}

/// The parts of a message that HTTP repeats in headers, or that an answer needs.
#[derive(Default, Deserialize)]
struct Envelope {
    #[serde(default, deserialize_with = "json::present")]
    id: Option<Value>,
    method: Option<String>,
    #[serde(default)]
    params: Value,
}

#[derive(Default, Deserialize)]
struct Params {
    name: Option<String>,
    #[serde(rename = "_meta")]
    meta: Option<Meta>,
}

#[derive(Deserialize)]
struct Meta {
    #[serde(rename = "io.modelcontextprotocol/protocolVersion")]
    protocol_version: Option<String>,
}

/// Tells an answer of JSON-RPC from a refusal by HTTP, such as that of a wrong token.
#[derive(Deserialize)]
struct RpcAnswer {
    #[serde(rename = "jsonrpc")]
    _version: IgnoredAny,
}

#[derive(Deserialize)]
struct InitializeAnswer {
    result: InitializeResult,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct InitializeResult {
    protocol_version: String,
}

#[derive(Serialize)]
struct ErrorAnswer<'a> {
    jsonrpc: &'static str,
    id: Option<&'a Value>,
    error: RpcError<'a>,
}

#[derive(Serialize)]
struct RpcError<'a> {
    code: i32,
    message: &'a str,
}

#[derive(clap::Args)]
pub struct Mcp {
    #[command(flatten)]
    connection: Connection,

    /// Other tools than the usual ones
    #[arg(long, env = "HUSHPOST_MCP_TOOLS", value_name = "SET")]
    tools: Option<ToolSet>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum ToolSet {
    /// Also send and save requests that are not saved yet. It takes an editor
    Edit,
    /// A tool for each request in reach
    Requests,
}

/// The server's `/mcp`.
struct Endpoint {
    remote: Remote,
    path: &'static str,
}

impl Mcp {
    pub async fn run(self) -> anyhow::Result<()> {
        let path = match self.tools {
            None => "/mcp",
            Some(ToolSet::Edit) => "/mcp?tools=edit",
            Some(ToolSet::Requests) => "/mcp?tools=requests",
        };
        let remote = self.connection.open()?;
        relay(Arc::new(Endpoint { remote, path })).await
    }
}

async fn relay(endpoint: Arc<Endpoint>) -> anyhow::Result<()> {
    let mut calls = JoinSet::new();
    let mut agreed_version = None;

    let mut lines = BufReader::new(io::stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        if line.trim().is_empty() {
            continue;
        }
        let Some(message) = Message::parse(line) else {
            print_answer(&error_answer(None, PARSE_ERROR, "The line is not JSON."));
            continue;
        };

        if message.envelope.method.as_deref() == Some("initialize") {
            // Every later message needs the version, so this one is not passed on in parallel.
            let answer = pass_on(endpoint.clone(), message, None).await;
            agreed_version = version_in(&answer);
        } else {
            calls.spawn(pass_on(endpoint.clone(), message, agreed_version.clone()));
        }

        // A call that has ended stays in the set until it is joined.
        while calls.try_join_next().is_some() {}
    }

    calls.join_all().await;
    Ok(())
}

impl Message {
    /// `None` if the text is not JSON.
    fn parse(text: String) -> Option<Self> {
        serde_json::from_str::<&RawValue>(&text).ok()?;
        let envelope = serde_json::from_str(&text).unwrap_or_default();
        Some(Self { text, envelope })
    }

    /// Notifications and responses get no answer.
    fn wants_answer(&self) -> bool {
        self.envelope.id.is_some() && self.envelope.method.is_some()
    }

    fn to_request(&self, endpoint: &Endpoint, agreed_version: Option<String>) -> RequestBuilder {
        let params = Params::deserialize(&self.envelope.params).unwrap_or_default();
        let own_version = params.meta.and_then(|meta| meta.protocol_version);

        let mut request = endpoint
            .remote
            .request(Method::POST, endpoint.path)
            .header("Content-Type", "application/json")
            .header("Accept", "application/json, text/event-stream");
        if let Some(version) = own_version.or(agreed_version) {
            request = request.header("MCP-Protocol-Version", version);
        }
        if let Some(method) = &self.envelope.method {
            request = request.header("Mcp-Method", method);
        }
        if let Some(name) = params.name {
            request = request.header("Mcp-Name", name);
        }
        request.body(self.text.clone())
    }
}

/// Sends a message to the server, and prints the answer if the message wants one.
async fn pass_on(
    endpoint: Arc<Endpoint>,
    message: Message,
    agreed_version: Option<String>,
) -> String {
    let request = message.to_request(&endpoint, agreed_version);
    let id = message.envelope.id.as_ref();
    let answer = match ask_server(&endpoint.remote, request).await {
        Ok(answer) => answer,
        Err(error) => error_answer(id, SERVER_ERROR, &error.to_string()),
    };

    if message.wants_answer() {
        print_answer(&answer);
    }
    answer
}

/// The server's answer, as one line.
async fn ask_server(remote: &Remote, request: RequestBuilder) -> Result<String, RemoteError> {
    let reply = remote.send(request).await?;
    if reply.json::<RpcAnswer>().is_err() {
        return Err(reply.refusal());
    }
    let answer: Value = reply.json()?;
    Ok(answer.to_string())
}

fn version_in(initialize_answer: &str) -> Option<String> {
    let answer: InitializeAnswer = serde_json::from_str(initialize_answer).ok()?;
    Some(answer.result.protocol_version)
}

fn error_answer(id: Option<&Value>, code: i32, message: &str) -> String {
    json::text(&ErrorAnswer {
        jsonrpc: "2.0",
        id,
        error: RpcError { code, message },
    })
}

fn print_answer(answer: &str) {
    // A client that has gone also closes our input, which ends the relay.
    print(&format!("{answer}\n")).ok();
}
