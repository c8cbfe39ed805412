use crate::support::*;

#[test]
fn each_level_beats_those_below_it() {
    let w = World::new();
    let outer = w.folder(json!({"name": "Outer"}));
    let inner = w.folder(json!({"name": "Inner", "parentId": outer}));
    let request = w.request(json!({"folderId": inner, "headers": rows(&[("X-Who", "{{who}}")])}));
    let expect = |call: Value, value: &str, level: &str| {
        let preview = w.preview(&request, call.clone());
        let who = preview["variables"].named("who");
        assert_eq!(
            (who["value"].str(), who["origin"]["level"].str()),
            (value, level)
        );
        assert_eq!(who["definitions"][0]["winner"], true);
        w.execute(&request, call);
        assert_eq!(w.api.last().header("X-Who"), value);
    };
    for (scope, level) in [
        (&w.workspace, "workspace"),
        (&w.shared, "workspaceEnvironment"),
        (&w.project, "project"),
        (&outer, "project"),
        (&inner, "project"),
        (&w.staging, "projectEnvironment"),
    ] {
        w.var(scope, "who", scope);
        expect(json!({}), scope, level);
    }
    w.post(
        &w.at("outputs"),
        json!({"name": "who", "value": "o", "workspaceEnvironmentId": w.shared, "projectEnvironmentId": w.staging}),
    );
    expect(json!({}), "o", "output");
    expect(json!({"projectEnvironmentId": null}), &inner, "project");
    w.var(&request, "who", "");
    expect(json!({}), "", "request");
    expect(
        json!({"overrides": rows(&[("who", "mine")])}),
        "mine",
        "override",
    );
}

#[test]
fn an_override_reaches_inside_a_workspace_value() {
    let w = World::new();
    w.var(&w.workspace, "path", "/users/{{id}}");
    w.execute(
        &w.request(json!({"url": "{{base}}{{ path }}"})),
        json!({"overrides": rows(&[("id", "7")])}),
    );
    assert_eq!(w.api.last().target, "/users/7");
}

#[test]
fn an_unresolved_name_comes_with_its_likely_fix_and_blocks_the_send() {
    let w = World::new();
    let production = w
        .post(&w.at("environments"), json!({"name": "Production"}))
        .id();
    w.var(&w.staging, "token", "t");
    w.var(&w.project, "orderId", "1");
    w.var(&production, "region", "eu");
    w.define(
        &w.staging,
        json!({"name": "off", "value": "x", "enabled": false}),
    );
    let request = w.request(json!({
        "url": "{{base}}/{{Token}}/{{ordrId}}/{{api key}}",
        "headers": [{"name": "A", "value": "{{region}}{{off}}{{$uid}}{{Token}}"}, {"name": "B", "value": "{{unused}}", "enabled": false}],
    }));
    let preview = w.preview(&request, json!({}));
    let unresolved = &preview["unresolved"];
    assert_eq!(
        unresolved.each("name"),
        json!(["$uid", "Token", "off", "ordrId", "region"])
    );
    assert_eq!(
        unresolved.each("suggestion"),
        json!(["$guid", "token", null, "orderId", null])
    );
    assert_eq!(unresolved[1]["usedIn"], json!(["url", "headers"]));
    assert!(
        unresolved[2]["hint"].str().contains("disabled")
            && unresolved[4]["hint"].str().contains("Production")
    );
    assert!(
        preview["request"]["url"]
            .str()
            .contains("/{{Token}}/{{ordrId}}/")
    );
    assert_eq!(
        (&preview["ready"], &preview["warnings"][0]["code"]),
        (&json!(false), &json!("mistyped_name"))
    );

    let execution = w.execute(&request, json!({}));
    assert_eq!(execution.ending(), ("blocked", "unresolved_variable"));
    assert_eq!(execution["error"]["names"], unresolved.each("name"));
    assert_eq!((w.stored(&execution), w.api.seen().len()), (execution, 0));
}

#[test]
fn a_cycle_comes_before_other_faults_and_the_preview_lists_them_all() {
    let w = World::new();
    w.var(&w.workspace, "a", "fine");
    w.var(&w.project, "a", "{{a}}");
    w.var(&w.project, "broken", "x\ny");
    let request =
        w.request(json!({"url": "{{base}}/{{missing}}", "headers": rows(&[("A", "{{broken}}"), ("B", "{{a}}")])}));
    assert_eq!(
        w.preview(&request, json!({}))["errors"].each("code"),
        json!(["variable_cycle", "invalid_header"])
    );
    assert_eq!(
        w.execute(&request, json!({}))["error"]["names"],
        json!(["a"])
    );
    w.send(json!({}));
}

#[test]
fn a_draft_is_sent_and_not_saved() {
    let w = World::new();
    let request = w.request(json!({}));
    let saved = w.get(&format!("/requests/{request}"));
    w.execute(
        &request,
        json!({"draft": {"url": "{{base}}/draft", "method": "put"}}),
    );
    assert_eq!(
        (&*w.api.last().method, w.api.last().path()),
        ("PUT", "/draft")
    );
    assert_eq!(w.get(&format!("/requests/{request}")), saved);
}
