//! Calls that wait for a person.

use std::thread;

use crate::support::*;

struct Scene {
    world: World,
    agent: Client,
    approver: Person,
    request: String,
}

impl Scene {
    fn new() -> Self {
        Self::on(World::new())
    }

    fn on(world: World) -> Self {
        world.bound_secret(&world.staging, "key", CANARY, &world.api.url);
        Self {
            agent: world.limited(json!({"approval": "writes"})),
            approver: world.person("sam", "editor"),
            request: world.request(json!({
                "name": "Cancel",
                "method": "DELETE",
                "url": "{{base}}/orders/:id",
                "path": [input("id", json!({}))],
                "headers": rows(&[("X-Key", "{{key}}")]),
            })),
            world,
        }
    }

    fn send(&self, order: &str, approval: Option<&str>) -> Value {
        let call = json!({"inputs": {"path": {"id": order}}, "approvalId": approval});
        self.agent.execute(&self.request, call)
    }

    #[track_caller]
    fn ask(&self, order: &str) -> String {
        let execution = self.send(order, None);
        assert_needs_approval(&execution);
        execution["approvalId"].str().to_owned()
    }

    fn decide(&self, id: &str, decision: &str) {
        self.approver.browser.call(
            &format!("POST /approvals/{id}/{decision}"),
            Value::Null,
            200,
        );
    }

    fn approved(&self, order: &str) -> String {
        let id = self.ask(order);
        self.decide(&id, "approve");
        id
    }

    fn status(&self, id: &str) -> Value {
        self.agent.get(&format!("/approvals/{id}"))["status"].take()
    }

    fn edit_request(&self, changes: Value) {
        self.world
            .patch(&format!("/requests/{}", self.request), changes);
    }
}

#[track_caller]
fn assert_needs_approval(execution: &Value) {
    assert_eq!(execution.ending(), ("blocked", "approval_required"));
}

#[test]
fn a_write_goes_once_a_person_has_seen_it_and_approved() {
    let scene = Scene::new();
    let world = &scene.world;
    world.edit_staging(json!({"protected": true}));
    let id = scene.ask("42");
    assert_eq!(scene.ask("42"), id);

    let shown = scene.approver.browser.get(&format!("/approvals/{id}"));
    assert_eq!(shown["actor"], "agent");
    assert_eq!(shown["environmentNames"], json!(["Staging", "Shared"]));
    assert_eq!(shown["inputs"], json!(["path.id"]));
    assert_eq!(
        shown["request"]["url"],
        format!("{}/orders/42", world.api.url)
    );
    assert_eq!(shown["request"].header("X-Key"), MASK);
    assert_eq!(shown["url"], format!("{}/approvals/{id}", world.url));
    world.api.assert_untouched();

    let waited = thread::scope(|scope| {
        let waiting = scope.spawn(|| scene.agent.get(&format!("/approvals/{id}?waitMs=60000")));
        scene.decide(&id, "approve");
        waiting.join().unwrap()
    });
    assert_eq!(waited["status"], "approved");
    assert_eq!(waited["decidedBy"], "sam");

    let execution = scene.send("42", Some(&id));
    assert_eq!(execution["outcome"], "completed");
    assert_eq!(world.stored(&execution)["approvalId"], id);
    assert_eq!(scene.status(&id), "used");

    let audit = world.items(&world.in_workspace("audit"));
    let entries: Vec<_> = audit
        .list()
        .iter()
        .filter(|entry| entry["targetId"] == id)
        .collect();
    assert_eq!(
        json!(entries).each("action"),
        json!(["approval.use", "approval.approve", "approval.ask"])
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn each_rule_holds_its_own_calls_and_confirming_does_not_help() {
    let world = World::new();
    let production = world
        .post(
            &world.at("environments"),
            json!({"name": "P", "protected": true}),
        )
        .id();
    let write_in_production = json!({"method": "POST", "projectEnvironmentId": production});
    let cases = [
        case(
            "writes: a read",
            ("writes", json!({"method": "HEAD"})),
            "completed",
        ),
        case(
            "writes: a write",
            ("writes", json!({"method": "PURGE"})),
            "blocked",
        ),
        case(
            "writes: a WebSocket",
            ("writes", json!({"url": world.api.socket_url("/s")})),
            "blocked",
        ),
        case(
            "protected: another write",
            ("protected", json!({"method": "POST"})),
            "completed",
        ),
        case(
            "protected: a read",
            ("protected", json!({"projectEnvironmentId": production})),
            "completed",
        ),
        case(
            "protected: a write",
            ("protected", write_in_production),
            "blocked",
        ),
        case("all: a read", ("all", json!({})), "blocked"),
    ];
    check_cases(cases, |(rule, fields), outcome| {
        let agent = world.limited(json!({"approval": rule}));
        let execution = agent.execute(&world.request(fields), json!({"confirm": true}));
        assert_eq!(execution["outcome"], outcome);
        assert_eq!(execution["approvalId"].is_string(), outcome == "blocked");
    });
}

#[test]
fn an_approval_is_good_for_one_caller_and_one_fingerprint() {
    let scene = Scene::new();
    let id = scene.approved("42");
    let other_agent = scene.world.limited(json!({"approval": "writes"}));
    let call = json!({"inputs": {"path": {"id": "42"}}, "approvalId": id});
    let with_wrong_input = merged(
        call.clone(),
        json!({"inputs": {"path": {"id": "42", "more": 1}}}),
    );

    assert_needs_approval(&scene.send("43", Some(&id)));
    assert_needs_approval(&other_agent.execute(&scene.request, call));
    let refused = scene.agent.execute(&scene.request, with_wrong_input);
    assert_eq!(refused.ending(), ("blocked", "invalid_input"));
    scene.edit_request(json!({"url": "{{base}}/customers/:id"}));
    assert_needs_approval(&scene.send("42", Some(&id)));

    scene.world.api.assert_untouched();
    assert_eq!(scene.status(&id), "approved");
}

#[test]
fn calls_that_race_spend_an_approval_once() {
    let scene = Scene::new();
    let id = scene.approved("42");

    thread::scope(|scope| {
        for _ in 0..8 {
            scope.spawn(|| scene.send("42", Some(&id)));
        }
    });

    assert_eq!(scene.world.api.paths(), ["/orders/42"]);
}

#[test]
fn a_denial_stands_and_says_who_denied() {
    let scene = Scene::new();
    let id = scene.ask("42");
    scene.decide(&id, "deny");

    let approve = format!("POST /approvals/{id}/approve");
    let again = scene.approver.browser.refused(&approve, Value::Null, 409);
    assert_eq!(again, "This approval is denied already.");
    assert_eq!(
        scene.send("42", Some(&id)).error_message(),
        "A person has to approve this request before it is sent. sam denied it."
    );
    let pending = scene.world.in_workspace("approvals?status=pending");
    assert_eq!(scene.world.items(&pending), json!([]));
    scene.world.api.assert_untouched();

    let of_another_call = scene.send("43", Some(&id))["approvalId"].take();
    assert_eq!(scene.status(of_another_call.str()), "pending");
}

#[test]
fn an_approval_expires() {
    let scene = Scene::new();
    let approved = scene.approved("42");
    let pending = scene.ask("43");

    scene
        .world
        .home
        .query("UPDATE approval SET expires_at = '2020-01-01T00:00:00+00:00'");

    assert_eq!(scene.status(&approved), "expired");
    assert_needs_approval(&scene.send("42", Some(&approved)));
    scene.approver.browser.refused(
        &format!("POST /approvals/{pending}/approve"),
        Value::Null,
        409,
    );
    scene.world.api.assert_untouched();
}

#[test]
fn only_another_person_who_did_not_sign_in_with_a_token_decides() {
    let scene = Scene::new();
    let world = &scene.world;
    let asker = world.person("kim", "runner");
    let put = |membership| world.call(&format!("PUT {}", asker.membership), membership, 200);
    put(json!({"role": "runner", "limits": {"approval": "all"}}));
    let asked = asker.client.execute(&world.request(json!({})), json!({}));
    put(json!({"role": "editor", "limits": null}));

    let cases = [
        case("the administrator's token", Client::clone(world), ()),
        case("a personal token", scene.approver.client.clone(), ()),
        case(
            "a session from a token",
            world.signed_in(json!({"token": scene.approver.client.token})),
            (),
        ),
        case("a runner", world.person("lee", "runner").browser, ()),
        case("who asked", asker.browser.clone(), ()),
    ];
    check_cases(cases, |client, ()| {
        client.refused(
            &format!("POST /approvals/{}/approve", asked["approvalId"].str()),
            Value::Null,
            403,
        );
    });
}

#[test]
fn a_caller_has_at_most_twenty_pending() {
    let scene = Scene::new();
    let ids: Vec<_> = (0..20).map(|order| scene.ask(&order.to_string())).collect();

    let refused = scene.send("one-more", None);
    assert_needs_approval(&refused);
    assert_eq!(refused["approvalId"], Value::Null);

    scene.decide(&ids[0], "deny");
    scene.ask("one-more");
}

#[test]
fn no_script_runs_before_the_approval_which_then_confirms_its_requests() {
    let scene = Scene::new();
    scene.world.edit_staging(json!({"protected": true}));
    let script = "await pm.sendRequest({url: '{{base}}/first', method: 'POST'});
        pm.request.addHeader({key: 'X-Signature', value: 'made'});";
    scene.edit_request(json!({"scripts": {"pre": script}}));

    let id = scene.approved("42");
    scene.world.api.assert_untouched();
    scene.send("42", Some(&id));

    assert_eq!(scene.world.api.paths(), ["/first", "/orders/42"]);
}

#[test]
fn a_script_cannot_send_what_was_not_approved() {
    let scene = Scene::new();
    let cases = [
        case("another method", "pm.request.method = 'PUT';", ()),
        case(
            "another path",
            "pm.request.url = '{{base}}/everything';",
            (),
        ),
    ];
    check_cases(cases, |script, ()| {
        scene.edit_request(json!({"scripts": {"pre": script}}));
        let id = scene.approved("42");
        assert_needs_approval(&scene.send("42", Some(&id)));
    });

    scene.edit_request(
        json!({"method": "GET", "scripts": {"pre": "pm.request.method = 'DELETE';"}}),
    );
    assert_needs_approval(&scene.send("42", None));
    scene.world.api.assert_untouched();
}

#[test]
fn a_call_that_needs_no_approval_cannot_steer_an_approved_one() {
    let scene = Scene::new();
    let world = &scene.world;
    let captures = json!([
        {"name": "hidden", "from": "json", "expr": "$.id", "secret": true},
        {"name": "plain", "from": "json", "expr": "$.other"},
    ]);
    let pick = world.request(json!({"url": "{{base}}/pick", "captures": captures}));
    let choose = |id: &str| {
        world.api.on(
            "/pick",
            Reply::json(json!({"id": format!("cart-{id}"), "other": id})),
        );
        scene.agent.execute(&pick, json!({}));
    };
    let script = "pm.request.addQueryParams({key: 'also', value: pm.variables.get('plain')});";

    let cases = [
        case(
            "by a secret output",
            json!({"url": "{{base}}/{{hidden}}/:id"}),
            (),
        ),
        case(
            "by one that a script reads",
            json!({"url": "{{base}}/:id", "scripts": {"pre": script}}),
            (),
        ),
    ];
    check_cases(cases, |fields, ()| {
        scene.edit_request(fields);
        choose("111");
        let id = scene.approved("42");
        choose("999");
        assert_needs_approval(&scene.send("42", Some(&id)));

        let id = scene.approved("42");
        assert_eq!(scene.send("42", Some(&id))["outcome"], "completed");
    });
}

#[test]
fn nobody_is_asked_for_a_run_or_for_what_could_not_be_sent() {
    let scene = Scene::new();
    let world = &scene.world;
    let write = world.request(json!({"method": "POST"}));
    let run = scene
        .agent
        .post(&world.at("runs"), json!({"only": [write], "confirm": true}));
    assert_eq!(scene.agent.ended_run(&run.id())["status"], "failed");

    scene.edit_request(json!({"url": "{{base}}/{{undefined}}/:id"}));
    assert_eq!(
        scene.send("42", None).ending(),
        ("blocked", "unresolved_variable")
    );

    assert_eq!(world.items(&world.in_workspace("approvals")), json!([]));
    world.api.assert_untouched();
}

#[test]
fn an_input_that_repeats_a_secret_is_masked_in_the_approval() {
    let scene = Scene::new();
    let id = scene.ask(CANARY);

    scene.world.get(&format!("/approvals/{id}"));
    scene.world.get(&scene.world.in_workspace("approvals"));
    scene.world.assert_nowhere(CANARY);
}

#[test]
fn open_pages_and_the_webhook_hear_of_it() {
    let chat = Mock::start();
    let scene = Scene::on(World::with(&["--approval-webhook", &chat.url], &[]));
    scene.edit_request(json!({"name": "<!channel> @all"}));
    let mut activity = scene.approver.client.follow("/activity", &[]);
    activity.expect("ready");

    let call = json!({"inputs": {"path": {"id": "42"}}}).to_string();
    let line = format!("POST /api/v1/requests/{}/execute", scene.request);
    let asked = scene
        .agent
        .raw(&line, &[("Host", "forged.example.test")], call)
        .json();

    while activity.wait().unwrap().name != "approvals" {}
    chat.wait_for_requests(1);
    let text = format!(
        "agent asks to send &lt;!channel&gt; @\u{200B}all (DELETE) in Shop, \
         under Staging and Shared. {}/approvals/{}",
        scene.world.url,
        asked["approvalId"].str()
    );
    assert_eq!(chat.last().text(), json!({"text": text}).to_string());
}
