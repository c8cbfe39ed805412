use crate::support::*;

#[test]
fn captures_become_literal_outputs_with_their_digits_intact() {
    let w = World::new();
    w.secret(&w.staging, "key", CANARY);
    let body = r#"{"id":9007199254740993123,"p":1.10,"next":"{{key}}","all":[{"n":1},{"n":2}]}"#;
    w.api.on(
        "/login",
        Reply::bytes(body).status(202).header("X-Trace", "t-1"),
    );
    let json = |name, expr| json!({"name": name, "from": "json", "expr": expr});
    w.send(json!({"url": "{{base}}/login", "captures": [
        json("id", "$.id"), json("p", "$.p"), json("next", "$.next"), json("all", "$.all[*].n"),
        {"name": "trace", "from": "header", "expr": "x-trace"}, {"name": "digit", "from": "regex", "expr": "\"n\":(\\d)"},
        {"name": "status", "from": "status"},
    ]}));
    w.send(json!({"headers": rows(&[("A", "{{id}} {{p}} {{next}} {{all}} {{trace}} {{digit}} {{status}}")])}));
    assert_eq!(
        w.api.last().header("A"),
        "9007199254740993123 1.10 {{key}} [1,2] t-1 1 202"
    );

    let missed = w.send(json!({"captures": [json("trace", "$.nothing")]}));
    assert_eq!(missed["warnings"].each("code"), json!(["capture_failed"]));
    assert_eq!(w.items(&w.at("outputs")).named("trace")["value"], "t-1");
}

#[test]
fn an_output_that_shadows_a_secret_is_secret() {
    let w = World::new();
    w.secret(&w.staging, "token", "");
    w.api.on("/x", Reply::json(json!({"t": CANARY})));
    let execution = w.send(json!({"captures": [{"name": "token", "from": "json", "expr": "$.t"}]}));
    assert_eq!(
        execution["outputs"],
        json!([{"name": "token", "value": MASK, "secret": true}])
    );
    w.get(&w.at("outputs"));
    w.assert_nowhere(CANARY);
}

#[test]
fn an_output_expires() {
    let w = World::new();
    w.api
        .on("/x", Reply::json(json!({"now": 0, "later": "3600"})));
    let capture = |name, expiry| json!({"name": name, "from": "status", "expiresIn": expiry});
    w.send(json!({"captures": [capture("gone", "$.now"), capture("kept", "$.later")]}));
    let preview = w.preview(
        &w.request(json!({"url": "{{base}}/{{gone}}/{{kept}}"})),
        json!({}),
    );
    assert_eq!(preview["unresolved"].each("name"), json!(["gone"]));
    assert!(preview["unresolved"][0]["hint"].str().contains("expired"));
}

#[test]
fn outputs_stay_with_the_environment_that_the_send_began_under() {
    let w = World::new();
    let request = w.request(json!({"captures": [{"name": "status", "from": "status"}]}));
    let release = w.api.hold("/x", Reply::bytes(""));
    std::thread::scope(|scope| {
        scope.spawn(|| w.execute(&request, json!({})));
        eventually(|| !w.api.seen().is_empty());
        w.patch(
            &format!("/requests/{request}"),
            json!({"projectEnvironmentId": null}),
        );
        drop(release);
    });
    assert_eq!(
        w.items(&w.at("outputs")).each("projectEnvironmentId"),
        json!([w.staging])
    );
    w.delete(&format!("/environments/{}", w.staging));
    assert_eq!(w.items(&w.at("outputs")), json!([]));
}

#[test]
fn history_survives_an_environment_that_is_deleted_in_flight() {
    let w = World::new();
    let request = w.request(json!({"captures": [{"name": "status", "from": "status"}]}));
    let release = w.api.hold("/x", Reply::bytes(""));
    std::thread::scope(|scope| {
        scope.spawn(|| w.stored(&w.execute(&request, json!({}))));
        eventually(|| !w.api.seen().is_empty());
        w.delete(&format!("/environments/{}", w.staging));
        drop(release);
    });
    assert_eq!(w.items(&w.at("outputs")), json!([]));
}
