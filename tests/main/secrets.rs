//! Keeping a secret, and masking it in previews, replies and history.

use crate::support::*;

#[test]
fn a_header_is_masked_by_its_structure() {
    let world = World::new();
    world.secret(&world.staging, "pin", "7");
    world.var(&world.project, "wrapped", "pin is {{pin}}");
    world.var(&world.project, "plain", "visible");

    let header = |name: &str, value: &str| json!({"name": name, "value": value});
    let cases = [
        case("a secret", header("A", "x{{pin}}x"), "x********x"),
        case(
            "a value that embeds one",
            header("A", "{{wrapped}}!"),
            "********!",
        ),
        case(
            "a credential",
            header("Authorization", "Bearer {{plain}}-{{pin}}"),
            "Bearer ********",
        ),
        case(
            "cookies",
            header("Cookie", "a={{plain}}; b=2"),
            "a=********; b=********",
        ),
    ];
    check_cases(cases, |header, shown| {
        let request = world.request(json!({"headers": [header]}));
        let preview = world.preview(&request, json!({}));
        assert_eq!(preview["request"].header(header["name"].str()), shown);
    });

    world.send(json!({"headers": [header("A", "{{wrapped}}!")]}));
    assert_eq!(world.api.last().header("A"), "pin is 7!");
}

#[test]
fn a_short_secret_gets_a_warning() {
    let world = World::new();
    world.secret(&world.staging, "pin", "7");
    let request = world.request(json!({"headers": rows(&[("A", "{{pin}}")])}));

    let warnings = &world.preview(&request, json!({}))["warnings"];

    assert_eq!(warnings.each("names"), json!([["pin"]]));
    assert_eq!(
        warnings[0]["message"],
        "The secret `pin` is under 6 bytes, so responses mask it only as a whole word."
    );
}

#[test]
fn a_secret_url_is_masked_whole_and_so_is_an_echo_of_its_path() {
    let world = World::new();
    let path = format!("/hooks/{CANARY}");
    let url = format!("{}{path}?k=1", world.api.url);
    world.secret(&world.staging, "hook", &url);
    let echo = |seen: &Seen| Reply::json(json!({"path": seen.path()}));
    world.api.on_each(&path, echo);
    let request = world.request(json!({"url": "{{hook}}", "query": rows(&[("p", "visible")])}));

    let preview = world.preview(&request, json!({}));
    world.execute(&request, json!({}));

    assert_eq!(preview["request"]["url"], "********&p=visible");
    assert_eq!(world.api.paths(), [path]);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_name_inside_a_secret_is_reported_under_the_secret() {
    let world = World::new();
    let value = "a{{NAME}} {{NAME x}}".replace("NAME", CANARY);
    world.secret(&world.staging, "key", &value);
    let request = world.request(json!({"headers": rows(&[("A", "{{key}}")])}));

    let preview = world.preview(&request, json!({}));
    let execution = world.execute(&request, json!({}));

    assert_eq!(preview["unresolved"].each("name"), json!(["key"]));
    assert_eq!(execution["error"]["names"], json!(["key"]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_typed_token_moves_into_a_secret_variable_with_a_free_name() {
    let world = World::new();
    world.var(&world.staging, "AuthToken", "taken");

    let request = world.request(json!({"auth": {"type": "bearer", "token": CANARY}}));

    let saved = world.get(&format!("/requests/{request}"));
    assert_eq!(saved["auth"]["token"], "{{authToken2}}");
    assert_eq!(world.variables(&request).each("secret"), json!([true]));
    world.execute(&request, json!({}));
    let seen = world.api.last();
    assert_eq!(seen.header("Authorization"), format!("Bearer {CANARY}"));
    world.assert_nowhere(CANARY);
}

#[test]
fn an_edit_moves_an_authorization_header_and_a_urls_password_into_secrets() {
    let world = World::new();
    let request = world.request(json!({}));
    let change = json!({
        "url": format!("http://u:{CANARY}@{}", world.api.authority()),
        "headers": rows(&[("Authorization", &format!("Token {CANARY}"))]),
    });

    let saved = world.patch(&format!("/requests/{request}"), change);

    assert_eq!(saved["headers"][0]["value"], "Token {{authHeader}}");
    let variables = world.variables(&request);
    assert_eq!(variables.each("secret"), json!([true, true]));
    world.assert_nowhere(CANARY);
}

fn reveal(world: &World, variable_path: &str) -> Value {
    let line = format!("POST {variable_path}/reveal");
    world.call(&line, json!({}), 200)["value"].take()
}

#[test]
fn a_secret_that_is_sent_back_as_it_was_read_keeps_its_value() {
    let world = World::new();
    let path = format!("/variables/{}", world.secret(&world.project, "key", SECRET));

    world.patch(&path, world.get(&path));

    world.assert_nowhere(CANARY);
    assert_eq!(reveal(&world, &path), SECRET);
}

#[test]
fn making_a_secret_plain_takes_a_new_value() {
    let world = World::new();
    let path = format!("/variables/{}", world.secret(&world.project, "key", SECRET));
    let needs_a_value = "Making a secret plain needs a new `value`.";
    let cases = [
        case("no value", json!({"secret": false}), needs_a_value),
        case(
            "the mask",
            json!({"secret": false, "value": MASK}),
            needs_a_value,
        ),
    ];
    check_cases(cases, |change, message| {
        let refusal = world.refused(&format!("PATCH {path}"), change, 400);
        assert_eq!(refusal, message);
    });

    let plain = world.patch(&path, json!({"secret": false, "value": "open"}));
    assert_eq!(plain["value"], "open");
    world.assert_nowhere(CANARY);
}

#[test]
fn the_mask_is_never_a_new_secrets_value() {
    let world = World::new();
    let line = format!("POST /scopes/{}/variables", world.project);
    let fields = json!({"name": "b", "secret": true, "value": MASK});
    assert_eq!(
        world.refused(&line, fields, 400),
        "`value` is the mask, which is never a secret's value."
    );
}

#[test]
fn turning_a_variable_secret_wipes_its_plain_text() {
    let world = World::new();
    let path = format!("/variables/{}", world.var(&world.project, "key", CANARY));
    // These split the page that holds the row, which can leave a copy of it behind.
    for number in 0..60 {
        world.var(&world.project, &format!("filler{number}"), &"x".repeat(300));
    }
    assert!(holds(&world.home.disk(), CANARY));

    world.patch(&path, json!({"secret": true}));

    assert!(!holds(&world.home.disk(), CANARY));
    assert_eq!(reveal(&world, &path), CANARY);
}

#[test]
fn history_shows_the_name_of_an_override_and_never_its_value() {
    let world = World::new();
    world.secret(&world.staging, "key", "fake-saved-key");
    world.var(&world.project, "wrapped", "k={{key}}");
    world.api.on_each("/x", |seen| {
        Reply::json(json!(["A", "B", "C"].map(|name| seen.header(name))))
    });
    let headers = rows(&[("A", "{{id}}"), ("B", "{{key}}"), ("C", "{{wrapped}}")]);
    let request = world.request(json!({"url": "{{target}}", "headers": headers}));
    let overrides = rows(&[
        ("id", CANARY),
        ("key", "fake-other-key"),
        ("wrapped", "fake-whole"),
        ("target", &format!("{}/x?a=1", world.api.url)),
    ]);

    let reply = world.execute(&request, json!({"overrides": overrides}));
    assert_eq!(reply["response"].body(), json!([CANARY, MASK, MASK]));

    let stored = world.stored(&reply);
    assert_eq!(stored["response"].body(), json!(["{{id}}", MASK, MASK]));
    assert_eq!(stored["request"]["url"], "{{target}}");
    assert_eq!(stored["request"].header("A"), "{{id}}");
    let names = json!(["id", "key", "target", "wrapped"]);
    assert_eq!(stored["overrides"], names);
    assert!(!holds(&world.home.disk(), CANARY));
}

#[test]
fn tokens_that_nothing_captured_are_masked_in_history_alone() {
    let world = World::new();
    let body = json!({"access_token": CANARY, "id_token": "x", "again": CANARY, "lang": "en"});
    let issued = Reply::json(body.clone()).header("Set-Cookie", "lang=en; Path=/");
    world.api.on("/x", issued);

    let reply = world.send(json!({}));

    let response = &reply["response"];
    assert_eq!(response.body(), body);
    assert_eq!(response.header("Set-Cookie"), "lang=********; Path=/");
    let masked = json!({"access_token": MASK, "id_token": MASK, "again": MASK, "lang": "en"});
    assert_eq!(world.stored(&reply)["response"].body(), masked);
}

#[test]
fn a_cut_through_a_secret_leaves_none_of_it() {
    let world = World::with(&["--max-response", "10"], &[]);
    world.secret(&world.staging, "unused", CANARY);
    let body = format!("key={CANARY} and more");
    world.api.on("/x", Reply::bytes(body));

    let capture = json!({"name": "all", "from": "regex", "expr": "(.*)"});
    let execution = world.send(json!({"captures": [capture]}));

    assert_eq!(execution["response"]["truncated"], true);
    let shown = execution["response"]["body"].str();
    assert!("key=********".starts_with(shown), "{shown}");
    let before_the_cut = &CANARY[..6];
    world.assert_nowhere(before_the_cut);
}

#[test]
fn a_preview_does_not_confirm_a_guess_and_history_does_not_keep_one() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let request = world.request(json!({"headers": rows(&[("Guess", CANARY)])}));

    let preview = world.preview(&request, json!({}));
    let stored = world.stored(&world.execute(&request, json!({})));

    assert_eq!(preview["request"].header("Guess"), CANARY);
    assert_eq!(stored["request"].header("Guess"), MASK);
}
