//! `hushpost mcp`: passes each message on standard input to the server's /mcp, which keeps no session.

use std::sync::Arc;

use reqwest::Method;
use serde_json::{Value, json};
use tokio::{
    io::{AsyncBufReadExt, BufReader},
    task::JoinSet,
};

use super::remote::Remote;

pub async fn relay(remote: Remote) -> anyhow::Result<()> {
    let (remote, mut calls, mut agreed) = (Arc::new(remote), JoinSet::new(), Value::Null);
    let mut lines = BufReader::new(tokio::io::stdin()).lines();
    while let Some(line) = lines.next_line().await? {
        match serde_json::from_str::<Value>(&line) {
            Ok(message) if message["method"] == "initialize" => {
                agreed = pass_on(remote.clone(), message, Value::Null).await["result"]["protocolVersion"].clone();
            }
            Ok(message) => drop(calls.spawn(pass_on(remote.clone(), message, agreed.clone()))),
            Err(_) if line.trim().is_empty() => {}
            Err(_) => answer(&refusal(&Value::Null, -32700, "The line is not JSON.")),
        }
        while calls.try_join_next().is_some() {}
    }
    calls.join_all().await;
    Ok(())
}

async fn pass_on(remote: Arc<Remote>, message: Value, agreed: Value) -> Value {
    let own = &message["params"]["_meta"]["io.modelcontextprotocol/protocolVersion"];
    let mut request = remote
        .request(Method::POST, "/mcp")
        .header("Content-Type", "application/json")
        .header("Accept", "application/json, text/event-stream");
    for (header, value) in [
        (
            "MCP-Protocol-Version",
            if own.is_null() { &agreed } else { own },
        ),
        ("Mcp-Method", &message["method"]),
        ("Mcp-Name", &message["params"]["name"]),
    ] {
        if let Some(value) = value.as_str() {
            request = request.header(header, value);
        }
    }
    let reply = match remote.send(request.body(message.to_string())).await {
        Ok((status, bytes)) => match serde_json::from_slice::<Value>(&bytes) {
            Ok(reply) if reply.get("jsonrpc").is_some() => reply,
            _ => refusal(
                &message["id"],
                -32000,
                &super::remote::refusal(status, &bytes).to_string(),
            ),
        },
        Err(error) => refusal(&message["id"], -32000, &error.to_string()),
    };
    // Notifications and responses get no answer.
    if message.get("id").is_some() && message.get("method").is_some() {
        answer(&reply);
    }
    reply
}

fn refusal(id: &Value, code: i32, message: &str) -> Value {
    json!({"jsonrpc": "2.0", "id": id, "error": {"code": code, "message": message}})
}

/// A client that has gone also closes our input, which ends the relay.
fn answer(message: &Value) {
    let _ = super::print(&format!("{message}\n"));
}
