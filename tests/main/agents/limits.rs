//! Giving limits, and what they let a caller send.

use crate::support::*;

#[test]
fn limits_that_could_not_hold_are_refused() {
    let world = World::new();
    let cases = [
        case(
            "an editor",
            json!({"role": "editor", "limits": {}}),
            "Only a viewer or a runner can have `limits`. An editor could edit their way past them. `null` clears them.",
        ),
        case(
            "reading secrets",
            json!({"readSecrets": true, "limits": {}}),
            "`readSecrets` cannot go with `limits`.",
        ),
        case(
            "an id of another kind",
            json!({"limits": {"scopeIds": [world.staging]}}),
            "`limits.scopeIds[0]` must be the id of a project, a folder or a request of this workspace.",
        ),
        case(
            "two methods in one",
            json!({"limits": {"methods": ["GET, POST"]}}),
            "Each of `limits.methods` must be one word, such as GET.",
        ),
    ];
    check_cases(cases, |fields, detail| {
        let body = merged(json!({"name": "agent", "role": "runner"}), fields);
        assert_eq!(
            world.refused(&format!("POST {}", world.in_workspace("tokens")), body, 400),
            detail
        );
    });
}

#[test]
fn a_memberships_limits_bind_its_tokens_and_stay_until_they_are_cleared() {
    let world = World::new();
    let person = world.person("sam", "runner");
    let put = |body| world.call(&format!("PUT {}", person.membership), body, 200);
    let request = world.request(json!({"method": "POST"}));
    let code = || person.client.execute(&request, json!({}))["error"]["code"].take();

    put(json!({"role": "runner", "limits": {"methods": ["get"]}}));
    assert_eq!(
        put(json!({"role": "runner"}))["limits"],
        json!({"methods": ["GET"]})
    );
    assert_eq!(code(), "method_not_allowed");
    assert_eq!(
        person.client.get("/me")["limits"][&world.workspace],
        json!({"methods": ["GET"]})
    );

    put(json!({"role": "runner", "limits": null}));
    assert_eq!(code(), Value::Null);
}

#[test]
fn a_deleted_id_stays_listed_and_opens_nothing_else() {
    let world = World::new();
    let person = world.person("sam", "runner");
    let folder = world.folder(json!({"name": "Orders"}));
    let membership = json!({"role": "runner", "limits": {"scopeIds": [folder]}});
    let line = format!("PUT {}", person.membership);
    world.call(&line, membership.clone(), 200);

    world.delete_for_good("folders", &folder);

    assert_eq!(
        world.call(&line, membership, 200)["limits"]["scopeIds"],
        json!([folder])
    );
    assert_eq!(
        person.client.items(&world.in_workspace("projects")),
        json!([])
    );
}

#[test]
fn a_limited_caller_gives_values_only_as_inputs() {
    let world = World::new();
    let agent = world.limited(json!({}));
    let execute = format!("POST /requests/{}/execute", world.request(json!({})));
    let release = world
        .post(&world.at("releases"), json!({"version": "1"}))
        .id();
    let run = format!("POST {}", world.at("runs"));
    let set_output = format!("POST {}", world.at("outputs"));

    let cases = [
        case(
            "an override",
            (&execute, json!({"overrides": rows(&[("a", "1")])})),
            "An override",
        ),
        case("a tag", (&execute, json!({"tags": ["Env/Prod"]})), "A tag"),
        case(
            "a release",
            (&execute, json!({"releaseId": release})),
            "A release",
        ),
        case(
            "a run's override",
            (&run, json!({"overrides": rows(&[("a", "1")])})),
            "An override",
        ),
        case(
            "a data row",
            (&run, json!({"dataText": "a\n1"})),
            "A data row",
        ),
        case(
            "an output",
            (&set_output, json!({"name": "a"})),
            "An output that is set by hand",
        ),
    ];
    check_cases(cases, |(line, body), what| {
        let detail = format!(
            "{what} is not allowed under your limits. Give values as a request's `inputs`."
        );
        assert_eq!(agent.refused(line, body, 403), detail);
    });
    world.api.assert_untouched();
}

#[test]
fn another_environment_is_refused_with_those_that_are_allowed() {
    let world = World::new();
    let production = world.create_named(&world.at("environments"), "Production");
    let request = world.request(json!({"projectEnvironmentId": production}));
    let agent = world.limited(json!({"environmentIds": [world.shared, world.staging]}));
    let line = format!("POST /requests/{request}/execute");
    let advice = format!(
        "is outside your limits. Set `projectEnvironmentId` to {} (Staging) or null (none).",
        world.staging
    );

    assert_eq!(
        agent.refused(&line, json!({}), 403),
        format!("The environment that R selects {advice}")
    );
    let naming = json!({"projectEnvironmentId": production});
    assert_eq!(
        agent.refused(&line, naming, 403),
        format!("That environment {advice}")
    );
    agent.refused(&format!("POST {}", world.at("runs")), json!({}), 403);
    world.api.assert_untouched();

    let execution = agent.execute(&request, json!({"projectEnvironmentId": null}));
    assert_eq!(execution["outcome"], "completed");
}

#[test]
fn a_method_is_checked_before_scripts_and_after_them() {
    let world = World::new();
    let agent = world.limited(json!({"methods": ["GET"]}));
    let cases = [
        case(
            "saved",
            json!({"method": "DELETE", "scripts": {"pre": "pm.sendRequest('{{base}}/y', () => {});"}}),
            (),
        ),
        case(
            "set by a script",
            json!({"scripts": {"pre": "pm.request.method = 'DELETE';"}}),
            (),
        ),
    ];
    check_cases(cases, |fields, ()| {
        let execution = agent.execute(&world.request(fields), json!({}));
        assert_eq!(execution.ending(), ("blocked", "method_not_allowed"));
        assert_eq!(
            execution.error_message(),
            "Your limits do not allow the method DELETE. They allow only GET."
        );
    });
    world.api.assert_untouched();
}

#[test]
fn a_login_is_part_of_its_request_and_is_not_named() {
    let world = World::new();
    world.api.on("/login", Reply::json(json!({"id": "7"})));
    let capture = json!({"name": "visit", "from": "json", "expr": "$.id", "auto": true});
    world.request(json!({"name": "Hidden login", "method": "POST", "url": "{{base}}/login", "captures": [capture]}));
    let request = world.request(json!({"url": "{{base}}/{{visit}}"}));
    let agent =
        world.limited(json!({"scopeIds": [request], "methods": ["GET"], "approval": "writes"}));

    let execution = agent.execute(&request, json!({}));

    assert_eq!(world.api.paths(), ["/login", "/7"]);
    assert_eq!(
        execution["warnings"].each("message"),
        json!(["A login was executed first, for `visit`."])
    );
    assert_eq!(
        agent.items(&world.at("executions")).each("id"),
        json!([execution.id()])
    );
}

#[test]
fn a_run_has_only_the_requests_in_reach() {
    let world = World::new();
    let folder = world.folder(json!({"name": "Orders"}));
    world.request(json!({"url": "{{base}}/inside", "folderId": folder}));
    let outside = world.request(json!({"url": "{{base}}/outside"}));
    let agent = world.limited(json!({"scopeIds": [folder]}));

    agent.refused(
        &format!("POST {}", world.at("runs")),
        json!({"only": [outside]}),
        404,
    );
    let run = agent.post(&world.at("runs"), json!({}));

    assert_eq!(agent.ended_run(&run.id())["status"], "passed");
    assert_eq!(world.api.paths(), ["/inside"]);
}

#[test]
fn a_limited_caller_cannot_cancel_anothers_run() {
    let world = World::new();
    world.request(json!({}));
    let line = format!("POST /runs/{}/cancel", world.run(json!({})).id());
    assert_eq!(
        world.limited(json!({})).refused(&line, Value::Null, 403),
        "Under limits you can cancel only your own runs."
    );
}

#[test]
fn an_input_that_an_api_repeats_cannot_lead_out_of_a_saved_path() {
    let world = World::new();
    world
        .api
        .on("/pick", Reply::json(json!({"id": "../accounts/7"})));
    let capture = json!({"name": "cart", "from": "json", "expr": "$.id"});
    let pick = world.request(json!({"url": "{{base}}/pick", "captures": [capture]}));
    let empty = world.request(json!({"method": "DELETE", "url": "{{base}}/carts/{{cart}}"}));
    let agent = world.limited(json!({}));

    agent.execute(&pick, json!({}));

    assert_eq!(
        agent.execute(&empty, json!({})).ending(),
        ("blocked", "invalid_url")
    );
    assert_eq!(world.api.paths(), ["/pick"]);
}

#[test]
fn new_limits_stop_a_run() {
    let world = World::new();
    let release = world.api.hold("/x", Reply::bytes(""));
    world.request(json!({}));
    world.request(json!({"url": "{{base}}/second"}));
    let person = world.person("sam", "runner");
    let run = person.client.post(&world.at("runs"), json!({}));
    world.api.wait_for_requests(1);

    let membership = json!({"role": "runner", "limits": {"methods": []}});
    world.call(&format!("PUT {}", person.membership), membership, 200);
    drop(release);

    assert_eq!(world.ended_run(&run.id())["reason"], "access_ended");
    assert_eq!(world.api.paths(), ["/x"]);
}
