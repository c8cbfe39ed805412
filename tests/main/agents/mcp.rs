//! MCP. tests/peers tries the official client library.

use std::{io::Write, process::Stdio};

use crate::support::*;

#[test]
fn an_agent_finds_a_request_by_words_of_its_name_and_project() {
    let world = World::new();
    let request = world.request(json!({"name": "Get order"}));
    world.request(json!({"name": "Other"}));

    let search = json!({"search": "ORDER shop"});
    let found = mcp_tool(&world.member("runner"), "list_requests", search);

    let requests = &found["projects"][0]["requests"];
    assert_eq!(requests.each("id"), json!([request]));
}

#[test]
fn an_agent_previews_sends_and_lists_and_never_sees_the_secret() {
    let world = World::new();
    let agent = world.member("runner");
    world.secret(&world.staging, "key", CANARY);
    let echo = |seen: &Seen| Reply::bytes(seen.header("X-Key"));
    world.api.on_each("/7", echo);
    let request = world.request(json!({
        "url": "{{base}}/{{id}}",
        "headers": rows(&[("X-Key", "{{key}}")]),
    }));

    let preview = mcp_tool(&agent, "preview_request", json!({"requestId": request}));
    assert_eq!(preview["unresolved"].each("name"), json!(["id"]));

    let call = json!({"requestId": request, "overrides": {"id": 7}});
    let execution = mcp_tool(&agent, "execute_request", call);
    assert_eq!(execution["response"]["body"], MASK);
    assert_eq!(world.api.last().header("X-Key"), CANARY);

    let history = mcp_tool(&agent, "list_history", json!({"projectId": world.project}));
    assert_eq!(history["items"].each("status"), json!([200]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_viewers_agent_cannot_send() {
    let world = World::new();
    let call = json!({"requestId": world.request(json!({}))});

    let refusal = mcp_refusal(&world.member("viewer"), "execute_request", call);

    assert_eq!(refusal, "This takes the runner role. Yours here is viewer.");
    world.api.assert_untouched();
}

#[test]
fn a_runners_agent_cannot_send_a_draft() {
    let world = World::new();
    let call = json!({"requestId": world.request(json!({})), "draft": {}});

    let refusal = mcp_refusal(&world.member("runner"), "execute_request", call);

    assert_eq!(
        refusal,
        "A draft takes the editor role. Yours here is runner."
    );
    world.api.assert_untouched();
}

#[test]
fn an_agent_with_no_token_is_refused() {
    let world = World::new();
    let answer = mcp_call(&world.anonymous(), "tools/list", json!({}));
    assert_eq!(answer.status, 401);
}

#[test]
fn an_unknown_tool_is_a_protocol_error() {
    let world = World::new();
    let reply = mcp_call(&world, "tools/call", json!({"name": "reveal"})).json();
    assert_eq!(reply["error"]["code"], -32602);
    assert_eq!(reply["error"]["message"], "There is no such tool.");
}

#[test]
fn a_long_body_is_cut_says_so_and_can_be_read_on() {
    let world = World::new();
    let body = "é-".repeat(15_000);
    world.api.on("/x", Reply::bytes(body.clone()));

    let call = json!({"requestId": world.request(json!({}))});
    let execution = mcp_tool(&world, "execute_request", call);
    let (shown, note) = execution["response"]["body"].str().split_once('…').unwrap();
    assert_eq!(shown, &body[..15_999]);
    assert_eq!(note, " [cut: 15999 of 45000 bytes are shown]");

    let mut read = String::new();
    let mut offset = json!(0);
    while !offset.is_null() {
        let call = json!({"executionId": execution.id(), "offset": offset});
        let part = mcp_tool(&world, "get_execution", call);
        read += part["execution"]["response"]["body"].str();
        offset = part["nextOffset"].clone();
    }
    assert_eq!(read, body);
}

/// Gives `hushpost mcp` a notification, an empty line and a request, and returns its one answer.
fn list_tools_through_the_relay(world: &World, token: &str, arguments: &[&str]) -> Value {
    let env = [("HUSHPOST_URL", &*world.url), ("HUSHPOST_TOKEN", token)];
    let mut command = world.home.command(arguments, &env);
    command.stdin(Stdio::piped());
    command.stdout(Stdio::piped());
    let mut relay = command.spawn().unwrap();

    let notification = json!({"jsonrpc": "2.0", "method": "notifications/initialized"});
    let request = json!({"jsonrpc": "2.0", "id": 2, "method": "tools/list"});
    writeln!(relay.stdin.take().unwrap(), "{notification}\n\n{request}").unwrap();

    let output = relay.wait_with_output().unwrap();
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_stdio_relay_answers_requests_and_not_notifications() {
    let reply = list_tools_through_the_relay(&World::new(), ADMIN, &["mcp"]);
    assert_eq!(reply["result"]["tools"][0]["name"], "list_requests");
}

#[test]
fn the_stdio_relay_asks_for_other_tools() {
    let reply = list_tools_through_the_relay(&World::new(), ADMIN, &["mcp", "--tools", "edit"]);
    let names = reply["result"]["tools"].each("name");
    assert_eq!(names.list().last(), Some(&json!("save_request")));
}

#[test]
fn the_stdio_relay_says_why_the_server_refused() {
    let reply = list_tools_through_the_relay(&World::new(), "fake-wrong-token", &["mcp"]);
    assert_eq!(
        reply["error"]["message"],
        "the server answered 401 Unauthorized. The credential is missing, wrong or no \
         longer valid."
    );
}

#[test]
fn an_agent_lists_the_requests_of_more_projects_than_a_server_caches() {
    let world = World::new();
    for number in 0..70 {
        let name = format!("Project {number}");
        let project = world.create_named(&world.in_workspace("projects"), &name);
        world.create_named(&format!("/projects/{project}/requests"), "Ping");
    }

    let found = mcp_tool(&world, "list_requests", json!({}));

    let projects = found["projects"].list();
    let with_a_request = projects
        .iter()
        .filter(|project| project["requests"][0]["name"] == "Ping");
    assert_eq!(with_a_request.count(), 70);
}
