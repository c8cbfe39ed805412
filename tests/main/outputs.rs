//! Captures, and the outputs that they leave.

use crate::support::*;

#[test]
fn a_capture_becomes_an_output_as_the_response_spelled_it() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let body = r#"{"id":9007199254740993123,"p":1.10,"next":"{{key}}","all":[{"n":1},{"n":2}]}"#;
    let reply = Reply::bytes(body).status(202).header("X-Trace", "t-1");
    world.api.on("/source", reply);

    let json_at = |path: &str| json!({"from": "json", "expr": path});
    let cases = [
        case("a long number", json_at("$.id"), "9007199254740993123"),
        case("a trailing zero", json_at("$.p"), "1.10"),
        case("a secret's placeholder", json_at("$.next"), "{{key}}"),
        case("several matches", json_at("$.all[*].n"), "[1,2]"),
        case(
            "a header",
            json!({"from": "header", "expr": "x-trace"}),
            "t-1",
        ),
        case(
            "a pattern's group",
            json!({"from": "regex", "expr": r#""n":(\d)"#}),
            "1",
        ),
        case("the status", json!({"from": "status"}), "202"),
    ];
    let use_output = world.request(json!({"headers": rows(&[("A", "{{captured}}")])}));
    check_cases(cases, |source, text| {
        let capture = merged(source, json!({"name": "captured"}));
        world.send(json!({"url": "{{base}}/source", "captures": [capture]}));
        world.execute(&use_output, json!({}));
        assert_eq!(world.api.last().header("A"), text);
    });
}

#[test]
fn a_capture_that_finds_nothing_warns_and_keeps_the_old_output() {
    let world = World::new();
    world.send(json!({"captures": [{"name": "kept", "from": "status"}]}));

    let capture = json!({"name": "kept", "from": "json", "expr": "$.nothing"});
    let execution = world.send(json!({"captures": [capture]}));

    let warnings = &execution["warnings"];
    assert_eq!(warnings.each("code"), json!(["capture_failed"]));
    assert_eq!(
        warnings[0]["message"],
        "The capture `kept` saved nothing: nothing in the body is at that path."
    );
    let outputs = world.items(&world.at("outputs"));
    assert_eq!(outputs.named("kept")["value"], "200");
}

#[test]
fn an_output_that_shadows_a_secret_is_secret() {
    let world = World::new();
    world.secret(&world.staging, "entry", "");
    world.api.on("/x", Reply::json(json!({"t": CANARY})));

    let capture = json!({"name": "entry", "from": "json", "expr": "$.t"});
    let execution = world.send(json!({"captures": [capture]}));

    let masked = json!({"name": "entry", "value": MASK, "secret": true});
    assert_eq!(execution["outputs"], json!([masked]));
    let listed = world.items(&world.at("outputs"));
    assert_eq!(listed.each("value"), json!([MASK]));
    world.assert_nowhere(CANARY);
}

#[test]
fn an_output_expires() {
    let world = World::new();
    let lifetimes = json!({"now": 0, "later": "3600"});
    world.api.on("/x", Reply::json(lifetimes));
    world.send(json!({
        "captures": [
            {"name": "gone", "from": "status", "expiresIn": "$.now"},
            {"name": "kept", "from": "status", "expiresIn": "$.later"},
        ],
    }));

    let request = world.request(json!({"url": "{{base}}/{{gone}}/{{kept}}"}));
    let unresolved = &world.preview(&request, json!({}))["unresolved"];

    assert_eq!(unresolved.each("name"), json!(["gone"]));
    assert_eq!(
        unresolved[0]["hint"],
        "Its output has expired. Send the request that captures it again."
    );
}

fn request_with_a_capture(world: &World) -> String {
    world.request(json!({"captures": [{"name": "status", "from": "status"}]}))
}

/// Executes a request, and makes a change while its response is awaited.
fn execute_during(world: &World, request: &str, change: impl FnOnce()) -> Value {
    let held = world.api.hold("/x", Reply::bytes(""));
    std::thread::scope(|scope| {
        let in_flight = scope.spawn(|| world.execute(request, json!({})));
        world.api.wait_for_requests(1);
        change();
        drop(held);
        in_flight.join().unwrap()
    })
}

#[test]
fn outputs_stay_with_the_environment_that_the_send_began_under() {
    let world = World::new();
    let request = request_with_a_capture(&world);

    execute_during(&world, &request, || {
        let unselect = json!({"projectEnvironmentId": null});
        world.patch(&format!("/requests/{request}"), unselect);
    });

    let outputs = world.items(&world.at("outputs"));
    assert_eq!(outputs.each("projectEnvironmentId"), json!([world.staging]));
}

#[test]
fn outputs_are_deleted_with_their_environment() {
    let world = World::new();
    world.execute(&request_with_a_capture(&world), json!({}));
    assert_eq!(world.items(&world.at("outputs")).list().len(), 1);

    world.delete(&format!("/environments/{}", world.staging));

    assert_eq!(world.items(&world.at("outputs")), json!([]));
}

#[test]
fn history_survives_an_environment_that_is_deleted_in_flight() {
    let world = World::new();
    let request = request_with_a_capture(&world);

    let execution = execute_during(&world, &request, || {
        world.delete(&format!("/environments/{}", world.staging));
    });

    assert_eq!(world.stored(&execution)["outcome"], "completed");
    assert_eq!(world.items(&world.at("outputs")), json!([]));
}
