use crate::support::*;

#[test]
fn what_we_send_is_masked_by_its_structure() {
    let w = World::new();
    w.secret(&w.staging, "pin", "7");
    w.secret(
        &w.staging,
        "hook",
        &format!("{}/hooks/{CANARY}?k=1", w.api.url),
    );
    w.var(&w.project, "wrapped", "pin is {{pin}}");
    w.var(&w.project, "plain", "visible");
    let headers = rows(&[
        ("A", "x{{pin}}x"),
        ("B", "{{wrapped}}!"),
        ("Authorization", "Bearer {{plain}}-{{pin}}"),
        ("Cookie", "a={{plain}}; b=2"),
    ]);
    let request = w.request(
        json!({"url": "{{hook}}", "query": rows(&[("p", "{{plain}}")]), "headers": headers}),
    );
    let preview = w.preview(&request, json!({}));
    let shown = &preview["request"];
    assert_eq!(shown["url"], "********&p=visible");
    assert_eq!(
        ["A", "B", "Authorization", "Cookie"].map(|name| shown.header(name)),
        [
            "x********x",
            "********!",
            "Bearer ********",
            "a=********; b=********"
        ]
    );
    assert_eq!(preview["warnings"].each("names"), json!([["pin"]]));

    w.api.on_each(&format!("/hooks/{CANARY}"), |seen| {
        Reply::json(json!({"path": seen.path()}))
    });
    w.execute(&request, json!({}));
    assert_eq!(w.api.last().header("B"), "pin is 7!");
    w.assert_nowhere(CANARY);
}

#[test]
fn a_name_inside_a_secret_is_reported_under_the_secret() {
    let w = World::new();
    w.secret(
        &w.staging,
        "key",
        &format!("a{{{{{CANARY}}}}} {{{{{CANARY} x}}}}"),
    );
    let request = w.request(json!({"headers": rows(&[("A", "{{key}}")])}));
    assert_eq!(
        w.preview(&request, json!({}))["unresolved"].each("name"),
        json!(["key"])
    );
    assert_eq!(
        w.execute(&request, json!({}))["error"]["names"],
        json!(["key"])
    );
    w.assert_nowhere(CANARY);
}

#[test]
fn a_typed_credential_moves_into_a_secret_variable() {
    let w = World::new();
    w.var(&w.staging, "AuthToken", "taken");
    let request = w.request(json!({"auth": {"type": "bearer", "token": CANARY}}));
    assert_eq!(
        w.get(&format!("/requests/{request}"))["auth"]["token"],
        "{{authToken2}}"
    );
    w.execute(&request, json!({}));
    assert_eq!(
        w.api.last().header("Authorization"),
        format!("Bearer {CANARY}")
    );

    let patch = json!({"headers": rows(&[("Authorization", &format!("Token {CANARY}"))]), "url": w.api.url.replace("//", &format!("//u:{CANARY}@"))});
    assert_eq!(
        w.patch(&format!("/requests/{request}"), patch)["headers"][0]["value"],
        "Token {{authHeader}}"
    );
    assert_eq!(
        w.items(&format!("/scopes/{request}/variables"))
            .each("secret"),
        json!([true, true, true])
    );
    w.assert_nowhere(CANARY);
}

#[test]
fn the_mask_is_never_a_value_and_a_secret_is_read_only_by_reveal() {
    let w = World::new();
    let path = format!("/variables/{}", w.secret(&w.project, "key", SECRET));
    w.patch(&path, w.get(&path));
    for body in [
        json!({"secret": false}),
        json!({"secret": false, "value": MASK}),
    ] {
        assert!(
            w.refused(&format!("PATCH {path}"), body, 400)
                .contains("new `value`")
        );
    }
    w.refused(
        &format!("POST /scopes/{}/variables", w.project),
        json!({"name": "b", "secret": true, "value": MASK}),
        400,
    );
    w.assert_nowhere(CANARY);
    assert_eq!(
        w.call(&format!("POST {path}/reveal"), json!({}), 200)["value"],
        SECRET
    );
    assert_eq!(
        w.patch(&path, json!({"secret": false, "value": "open"}))["value"],
        "open"
    );
}

#[test]
fn turning_a_variable_secret_wipes_its_plain_text() {
    let w = World::new();
    let path = format!("/variables/{}", w.var(&w.project, "key", CANARY));
    for count in 0..60 {
        w.var(&w.project, &format!("filler{count}"), &"x".repeat(300));
    }
    assert!(holds(&w.home.disk(), CANARY));
    w.patch(&path, json!({"secret": true}));
    assert!(!holds(&w.home.disk(), CANARY));
    assert_eq!(
        w.call(&format!("POST {path}/reveal"), json!({}), 200)["value"],
        CANARY
    );
}

#[test]
fn history_shows_the_name_of_an_override_and_never_its_value() {
    let w = World::new();
    w.secret(&w.staging, "key", "fake-saved-key");
    w.var(&w.project, "wrapped", "k={{key}}");
    w.api.on_each("/x", |seen| {
        Reply::json(json!([
            seen.header("A"),
            seen.header("B"),
            seen.header("C")
        ]))
    });
    let request = w.request(
        json!({"url": "{{target}}", "headers": rows(&[("A", "{{id}}"), ("B", "{{key}}"), ("C", "{{wrapped}}")])}),
    );
    let target = format!("{}/x?a=1", w.api.url);
    let overrides = rows(&[
        ("id", CANARY),
        ("key", "fake-other-key"),
        ("wrapped", "fake-whole"),
        ("target", &target),
    ]);
    let reply = w.execute(&request, json!({"overrides": overrides}));
    assert_eq!(reply["response"].body(), json!([CANARY, MASK, MASK]));

    let stored = w.stored(&reply);
    assert_eq!(stored["response"].body(), json!(["{{id}}", MASK, MASK]));
    assert_eq!(
        (
            stored["request"]["url"].str(),
            stored["request"].header("A")
        ),
        ("{{target}}", "{{id}}")
    );
    assert_eq!(
        stored["overrides"],
        json!(["id", "key", "target", "wrapped"])
    );
    assert!(!holds(&w.home.disk(), CANARY));
}

#[test]
fn tokens_that_nothing_captured_are_masked_in_history_alone() {
    let w = World::new();
    w.api.on(
        "/x",
        Reply::json(
            json!({"access_token": CANARY, "id_token": "x", "again": CANARY, "lang": "en"}),
        )
        .header("Set-Cookie", "lang=en; Path=/"),
    );
    let reply = w.send(json!({}));
    assert_eq!(
        (
            &reply["response"].body()["access_token"],
            reply["response"].header("Set-Cookie")
        ),
        (&json!(CANARY), "lang=********; Path=/")
    );
    assert_eq!(
        w.stored(&reply)["response"].body(),
        json!({"access_token": MASK, "id_token": MASK, "again": MASK, "lang": "en"})
    );
}

#[test]
fn a_cut_through_a_secret_leaves_none_of_it() {
    let w = World::with(&["--max-response", "10"], &[]);
    w.secret(&w.staging, "unused", CANARY);
    w.api
        .on("/x", Reply::bytes(format!("key={CANARY} and more")));
    let execution = w.send(json!({"captures": [{"name": "all", "from": "regex", "expr": "(.*)"}]}));
    assert_eq!(
        (
            execution["response"]["body"].str(),
            execution["outputs"][0]["value"].str()
        ),
        ("key=********", MASK)
    );
}

#[test]
fn a_preview_does_not_confirm_a_guess() {
    let w = World::new();
    w.secret(&w.staging, "key", CANARY);
    let request = w.request(json!({"headers": rows(&[("Guess", CANARY)])}));
    assert_eq!(
        w.preview(&request, json!({}))["request"].header("Guess"),
        CANARY
    );
    assert_eq!(
        w.stored(&w.execute(&request, json!({})))["request"].header("Guess"),
        MASK
    );
}
