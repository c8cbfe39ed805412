//! MCP. tests/peers tries the official client library.

use std::{io::Write, process::Stdio};

use crate::support::*;

fn rpc(client: &Client, method: &str, params: Value) -> Answer {
    let headers = [
        ("Accept", "application/json, text/event-stream"),
        ("Content-Type", "application/json"),
    ];
    client.raw(
        "POST /mcp",
        &headers,
        json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}).to_string(),
    )
}

fn tool(client: &Client, name: &str, arguments: Value) -> Result<Value, String> {
    let result = rpc(
        client,
        "tools/call",
        json!({"name": name, "arguments": arguments}),
    )
    .json()["result"]
        .take();
    let text = result["content"][0]["text"].str();
    if result["isError"] == true {
        Err(text.into())
    } else {
        Ok(serde_json::from_str(text).unwrap())
    }
}

#[test]
fn an_agent_uses_a_secret_under_its_role_and_never_sees_it() {
    let w = World::new();
    w.secret(&w.staging, "key", CANARY);
    w.api
        .on_each("/7", |seen| Reply::bytes(seen.header("X-Key")));
    let request =
        w.request(json!({"name": "Get order", "url": "{{base}}/{{id}}", "headers": rows(&[("X-Key", "{{key}}")])}));
    w.request(json!({"name": "Other"}));
    let (agent, call) = (
        w.member("runner"),
        json!({"requestId": request, "overrides": {"id": 7}}),
    );
    let found = tool(&agent, "list_requests", json!({"search": "ORDER shop"})).unwrap();
    assert_eq!(
        found["projects"][0]["requests"].each("id"),
        json!([request])
    );
    assert_eq!(
        tool(&agent, "preview_request", json!({"requestId": request})).unwrap()["unresolved"][0]["name"],
        "id"
    );
    assert_eq!(
        tool(&agent, "execute_request", call.clone()).unwrap()["response"]["body"],
        MASK
    );
    assert_eq!(w.api.last().header("X-Key"), CANARY);
    assert_eq!(
        tool(&agent, "list_history", json!({"projectId": w.project})).unwrap()["items"][0]["status"],
        200
    );

    assert_has(
        &tool(&w.member("viewer"), "execute_request", call).unwrap_err(),
        "runner role",
    );
    assert_has(
        &tool(
            &agent,
            "execute_request",
            json!({"requestId": request, "draft": {}}),
        )
        .unwrap_err(),
        "editor role",
    );
    assert_eq!(rpc(&w.with_token(""), "tools/list", json!({})).status, 401);
    assert_eq!(
        rpc(&agent, "tools/call", json!({"name": "reveal"})).json()["error"]["code"],
        -32602
    );
    assert_eq!(w.api.seen().len(), 1);
    w.assert_nowhere(CANARY);
}

#[test]
fn a_long_body_is_cut_says_so_and_can_be_read_on() {
    let w = World::new();
    let body = "é-".repeat(15_000);
    w.api.on("/x", Reply::bytes(body.clone()));
    let execution = tool(
        &w,
        "execute_request",
        json!({"requestId": w.request(json!({}))}),
    )
    .unwrap();
    assert_has(
        execution["response"]["body"].str(),
        "of 45000 bytes are shown]",
    );
    let (mut read, mut offset) = (String::new(), json!(0));
    while !offset.is_null() {
        let part = tool(
            &w,
            "get_execution",
            json!({"executionId": execution.id(), "offset": offset}),
        )
        .unwrap();
        read += part["execution"]["response"]["body"].str();
        offset = part["nextOffset"].clone();
    }
    assert_eq!(read, body);
}

#[test]
fn the_stdio_relay_answers_requests_and_says_why_it_cannot() {
    let w = World::new();
    let relay = |token: &str| {
        let mut command = w.home.command(
            &["mcp"],
            &[("HUSHPOST_URL", &w.url), ("HUSHPOST_TOKEN", token)],
        );
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let list = json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"});
        writeln!(
            child.stdin.take().unwrap(),
            "{}\n\n{list}",
            json!({"jsonrpc": "2.0", "method": "notifications/initialized"})
        )
        .unwrap();
        serde_json::from_slice::<Value>(&child.wait_with_output().unwrap().stdout).unwrap()
    };
    assert_eq!(relay(ADMIN)["result"]["tools"][0]["name"], "list_requests");
    assert_has(relay("fake-wrong-token")["error"]["message"].str(), "401");
}
