//! The settings of a request that came from Postman: its warnings, and its `Referer`.

use crate::support::*;

fn warnings_of(world: &World, fields: Value) -> Value {
    let fields = merged(json!({"settings": {"likePostman": true}}), fields);
    world.send(fields)["warnings"].each("message")
}

fn pasted_json(text: &str) -> Value {
    json!({"method": "POST", "body": {"type": "json", "text": text, "paste": true}})
}

#[test]
fn a_difference_that_a_value_brings_is_named_when_it_is_sent() {
    let world = World::new();
    world.var(&world.staging, "city", "Köln");
    world.var(&world.staging, "id", "{{$guid}}");
    let cases = [
        case(
            "none",
            json!({"headers": rows(&[("X-Id", "{{id}}")])}),
            json!([]),
        ),
        case(
            "accents in a header",
            json!({"headers": rows(&[("X-City", "{{city}}")])}),
            json!(["The X-City header is not ASCII, and is sent as UTF-8. Postman sends Latin-1."]),
        ),
        case(
            "a generated value, twice",
            json!({"headers": rows(&[("X-A", "{{id}}"), ("X-B", "{{id}}")])}),
            json!([
                "`id` holds a generated value, which is the same at each use. Postman draws a new one."
            ]),
        ),
        case(
            "a date",
            json!({"headers": rows(&[("X-A", "{{$randomDatePast}}")])}),
            json!([
                "`{{$randomDatePast}}` gives an ISO 8601 date. Postman gives one as JavaScript prints it."
            ]),
        ),
    ];
    check_cases(cases, |fields, expected| {
        assert_eq!(warnings_of(&world, fields), expected);
    });
}

#[test]
fn another_request_gets_no_word_of_postman() {
    let world = World::new();
    let execution = world.send(json!({"headers": rows(&[("X-City", "Köln")])}));
    assert_eq!(execution["warnings"], json!([]));
}

#[test]
fn no_warning_tells_what_a_bound_secret_holds() {
    let world = World::new();
    let value = "fake\"key/with#signs-é";
    let bound = json!({"name": "bound", "value": value, "secret": true, "hosts": [world.api.authority()], "anywhere": true});
    world.define(&world.staging, bound);
    world.secret(&world.staging, "free", "fake\"free/key#1");
    let count_for = |placeholder: &str| {
        let auth = json!({"type": "apiKey", "name": "key", "value": placeholder, "in": "query"});
        let body = pasted_json(&format!(r#"{{"a": "{placeholder}"}}"#));
        let fields = merged(
            body,
            json!({"auth": auth, "query": rows(&[("q", placeholder)])}),
        );
        warnings_of(&world, fields).as_array().unwrap().len()
    };

    assert_eq!(count_for("{{free}}"), 3);
    assert_eq!(count_for("{{bound}}"), 0);
}

#[test]
fn a_response_from_a_cache_is_named() {
    let world = World::new();
    world
        .api
        .on("/x", Reply::json(json!({})).header("Age", "12"));

    let warnings = warnings_of(&world, json!({}));
    assert_has(warnings[0].as_str().unwrap(), "came from a cache");
    let fresh = json!({"headers": rows(&[("Cache-Control", "no-cache")])});
    assert_eq!(warnings_of(&world, fresh), json!([]));
}

#[test]
fn a_pasted_value_warns_only_if_it_breaks_the_json() {
    let world = World::new();
    world.var(&world.staging, "size", r#"27" wide"#);
    world.var(&world.staging, "escaped", r#"27\" wide"#);

    let broken = world.send(pasted_json(r#"{"a": "{{size}}"}"#));
    assert_eq!(broken["warnings"].each("code"), json!(["broken_json"]));
    let sound = world.send(pasted_json(r#"{"a": "{{escaped}}"}"#));
    assert_eq!(sound["warnings"], json!([]));
}

#[test]
fn a_referer_names_the_earlier_url_unless_that_holds_a_secret() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    world.api.on("/x", Reply::redirect(302, "/next"));
    let send = |value: &str| {
        world
            .send(json!({"settings": {"refererOnRedirect": true}, "query": rows(&[("a", value)])}));
        world.api.last().header("Referer").to_owned()
    };

    assert_eq!(send("1"), format!("{}/x?a=1", world.api.url));
    assert_eq!(send("{{key}}"), "");
}

#[test]
fn a_run_says_that_it_starts_with_what_scripts_saved_earlier() {
    let world = World::new();
    let scripts = json!({"post": "pm.environment.set('count', 1);"});
    world.request(json!({"settings": {"likePostman": true}, "scripts": scripts}));

    assert_eq!(world.run(json!({}))["warnings"], json!([]));
    let second = world.run(json!({}));
    assert_has(
        second["warnings"][0]["message"].as_str().unwrap(),
        "starts with 1 value(s)",
    );
}

#[test]
fn a_runner_is_told_that_a_placeholder_in_their_value_stays_text() {
    let world = World::new();
    let fields = json!({"settings": {"likePostman": true}, "query": rows(&[("a", "{{given}}")])});
    let request = world.request(fields);

    let call = json!({"overrides": [{"name": "given", "value": "{{region}}-x"}]});
    let execution = world.member("runner").execute(&request, call);
    let expected = "A placeholder in the value of `given` stays text. Postman fills it in.";
    assert_eq!(execution["warnings"].each("message"), json!([expected]));
}

#[test]
fn a_script_is_told_that_a_disabled_variable_is_not_there() {
    let world = World::new();
    world.define(
        &world.staging,
        json!({"name": "off", "value": "1", "enabled": false}),
    );

    let warnings = warnings_of(
        &world,
        json!({"scripts": {"pre": "pm.environment.has('off');"}}),
    );
    assert_eq!(
        warnings,
        json!(["`off` is turned off, so `has` does not find it. In Postman it does."])
    );
}

#[test]
fn a_skipped_test_is_not_shown_as_passed() {
    let world = World::new();
    let script = json!({"listen": "test", "script": {"exec": "pm.test.skip('later');"}});
    let item = json!({"name": "A", "request": format!("{}/x", world.api.url), "event": [script]});
    world
        .home
        .write("a.json", collection(json!({"item": [item]})));

    let ran = world.cli("run a.json", &[]).exits(0);
    assert_has(&ran.out, "– later (skipped)");
}
