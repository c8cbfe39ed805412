//! The MCP tools for inputs, approvals, long bodies and editing.

use crate::support::*;

fn tool_names(result: &Value) -> Vec<&str> {
    result["tools"]
        .list()
        .iter()
        .map(|tool| tool["name"].str())
        .collect()
}

fn get_order(world: &World) -> String {
    world.request(json!({
        "name": "Get order",
        "description": "Reads one order.",
        "url": "{{base}}/orders/:id",
        "path": [input("id", json!({"description": "Its number", "schema": {"type": "integer"}}))],
        "query": [input("page", json!({"value": "1"}))],
    }))
}

#[test]
fn tools_are_listed_by_role() {
    let world = World::new();
    let reading = [
        "list_requests",
        "describe_request",
        "preview_request",
        "list_history",
        "get_execution",
    ];
    let cases = [
        case("a viewer", world.member("viewer"), vec![]),
        case("a runner", world.member("runner"), vec!["execute_request"]),
        case(
            "a runner who needs approvals",
            world.limited(json!({"approval": "all"})),
            vec!["execute_request", "get_approval"],
        ),
        case(
            "an editor",
            world.member("editor"),
            vec!["execute_request", "send_request", "save_request"],
        ),
    ];
    check_cases(cases, |client, more| {
        let listed = mcp_with_tools(&client, "edit", "tools/list", json!({}));
        let mut names = tool_names(&listed);
        names.retain(|name| !reading.contains(name));
        assert_eq!(names, more);
    });

    let unasked = mcp_call(&world, "tools/call", json!({"name": "save_request"})).json();
    assert_eq!(unasked["error"]["message"], "There is no such tool.");
}

#[test]
fn a_request_is_described_with_the_schema_of_its_inputs() {
    let world = World::new();

    let described = mcp_tool(
        &world,
        "describe_request",
        json!({"requestId": get_order(&world)}),
    );

    assert_eq!(described["description"], "Reads one order.");
    assert_eq!(described["savedValues"], json!({"query.page": "1"}));
    assert_eq!(described["inputs"]["required"], json!(["path"]));
    let path = json!({
        "type": "object",
        "properties": {"id": {"type": "integer", "description": "Its number"}},
        "additionalProperties": false,
        "required": ["id"],
    });
    assert_eq!(described["inputs"]["properties"]["path"], path);
}

#[test]
fn an_override_in_place_of_an_input_sends_nothing() {
    let world = World::new();
    let call = json!({"requestId": get_order(&world), "inputs": {"path": {"id": 1}}, "overrides": {"page": 2}});

    assert_eq!(
        mcp_refusal(&world, "execute_request", call),
        "Nothing uses the override `page`, so it changes nothing. Nothing was sent. Give values as `inputs`, which describe_request lists."
    );
    world.api.assert_untouched();
}

#[test]
fn a_long_body_comes_with_an_outline_and_can_be_selected_from() {
    let world = World::new();
    let items: Vec<_> = (0..5_000)
        .map(|id| json!({"id": id, "note": "x".repeat(100)}))
        .collect();
    world.api.on("/x", Reply::json(json!({"items": items})));

    let execution = mcp_tool(
        &world,
        "execute_request",
        json!({"requestId": world.request(json!({}))}),
    );
    assert_eq!(
        execution["bodyOutline"],
        json!({"items": ["5000 items", {"id": "number", "note": "string"}]})
    );

    let call = json!({"executionId": execution.id(), "select": "$.items[?@.id > 4997].id"});
    let selected = mcp_tool(&world, "get_execution", call);
    assert_eq!(selected["execution"]["response"]["body"], "[4998,4999]");
}

#[test]
fn select_reads_only_the_redacted_body() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    world.api.on("/x", Reply::json(json!([CANARY])));
    let request = world.request(json!({}));
    let selecting = |path: &str| json!({"requestId": request, "select": path});

    mcp_refusal(&world, "execute_request", selecting("items["));
    world.api.assert_untouched();

    let guessed = mcp_tool(
        &world,
        "execute_request",
        selecting("$[?search(@, 'Canary')]"),
    );
    assert_eq!(
        guessed["selectError"],
        "`select` found nothing: nothing in the body is at that path."
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn each_request_in_reach_is_a_tool_that_can_wait_for_a_person() {
    let world = World::new();
    let request = get_order(&world);
    world.request(json!({"name": "Other"}));
    let write = world.request(json!({"method": "POST"}));
    let agent =
        world.limited(json!({"scopeIds": [request, write], "methods": ["GET"], "approval": "all"}));
    let call = |name: &str, arguments: Value| {
        let params = json!({"name": name, "arguments": arguments});
        let result = mcp_with_tools(&agent, "requests", "tools/call", params);
        serde_json::from_str::<Value>(result["content"][0]["text"].str()).unwrap()
    };

    let listed = mcp_with_tools(&agent, "requests", "tools/list", json!({}));
    let name = format!("get_order_{}", &request[28..]);
    assert_eq!(
        tool_names(&listed),
        [&name, "get_execution", "get_approval"]
    );
    assert_eq!(listed["tools"][0]["annotations"]["readOnlyHint"], true);

    let blocked = call(&name, json!({"path": {"id": 42}}));
    let id = blocked["approvalId"].str();
    assert_eq!(
        blocked["approvalUrl"],
        format!("{}/approvals/{id}", world.url)
    );
    let approver = world.person("sam", "editor").browser;
    approver.call(&format!("POST /approvals/{id}/approve"), Value::Null, 200);
    assert_eq!(
        call("get_approval", json!({"approvalId": id}))["status"],
        "approved"
    );

    let sent = call(
        &name,
        json!({"path": {"id": 42}, "approvalId": id, "select": "$.ok"}),
    );
    assert_eq!(sent["response"]["body"], "true");
    assert_eq!(world.api.last().target, "/orders/42?page=1");
}

#[test]
fn an_editors_agent_tries_a_request_and_saves_it() {
    let world = World::new();
    let editor = world.member("editor");
    let call = |name: &str, arguments: Value| {
        let result = mcp_with_tools(
            &editor,
            "edit",
            "tools/call",
            json!({"name": name, "arguments": arguments}),
        );
        assert_ne!(result["isError"], true, "{result}");
    };
    let draft = json!({"name": "Tried", "url": "{{base}}/tried"});

    call(
        "send_request",
        json!({"scopeId": world.project, "draft": draft}),
    );
    call(
        "save_request",
        json!({"projectId": world.project, "draft": draft}),
    );
    let saved = world.items(&world.at("requests"))[0].id();
    call(
        "save_request",
        json!({"requestId": saved, "draft": {"name": "Kept"}}),
    );

    assert_eq!(world.api.paths(), ["/tried"]);
    assert_eq!(
        world.items(&world.at("requests")).each("name"),
        json!(["Kept"])
    );
}
