//! Calls `/mcp` as an agent's client does.

use super::{Answer, Client, Json, Value, json};

pub fn mcp_call(client: &Client, method: &str, params: Value) -> Answer {
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    mcp_post(client, &call)
}

/// The `result` of a call to `/mcp?tools=SET`.
pub fn mcp_with_tools(client: &Client, set: &str, method: &str, params: Value) -> Value {
    let call = json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params});
    let answer = post_to(client, &format!("/mcp?tools={set}"), &call);
    answer.json()["result"].take()
}

pub fn mcp_post(client: &Client, message: &Value) -> Answer {
    post_to(client, "/mcp", message)
}

fn post_to(client: &Client, path: &str, message: &Value) -> Answer {
    let headers = [
        ("Accept", "application/json, text/event-stream"),
        ("Content-Type", "application/json"),
    ];
    client.raw(&format!("POST {path}"), &headers, message.to_string())
}

/// What a tool returns, parsed. The tool must succeed.
#[track_caller]
pub fn mcp_tool(client: &Client, name: &str, arguments: Value) -> Value {
    let result = tool_result(client, name, arguments);
    assert_ne!(result["isError"], true, "{result}");
    serde_json::from_str(result["content"][0]["text"].str()).unwrap()
}

/// The message with which a tool refuses.
#[track_caller]
pub fn mcp_refusal(client: &Client, name: &str, arguments: Value) -> String {
    let result = tool_result(client, name, arguments);
    assert_eq!(result["isError"], true, "{result}");
    result["content"][0]["text"].str().to_owned()
}

fn tool_result(client: &Client, name: &str, arguments: Value) -> Value {
    let params = json!({"name": name, "arguments": arguments});
    let mut reply = mcp_call(client, "tools/call", params).json();
    reply["result"].take()
}
