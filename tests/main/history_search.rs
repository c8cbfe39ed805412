//! Searching and filtering history, and who sees a private send.

use crate::support::*;

fn names_found(client: &Client, world: &World, query: &str) -> Value {
    client
        .items(&world.at(&format!("executions?{query}")))
        .each("requestName")
}

#[test]
fn filters_choose_executions_and_combine() {
    let world = World::new();
    let ada = world.person("Ada", "editor");
    world
        .api
        .on("/Orders/7", Reply::json(json!({})).status(404));
    world.api.on("/a_b", Reply::json(json!({})).status(503));
    world.send(json!({"name": "Café list", "url": "{{base}}/axb"}));
    let order = world.request(json!({"name": "Order", "url": "{{base}}/Orders/7"}));
    ada.client.execute(&order, json!({}));
    let third = world.send(json!({"name": "Down", "method": "POST", "url": "{{base}}/a_b"}));
    let nowhere = world.request(json!({"name": "Blocked", "url": "{{unknown}}"}));
    world.execute(
        &nowhere,
        json!({"workspaceEnvironmentId": null, "projectEnvironmentId": null}),
    );

    let started = third["startedAt"].str();
    let cases = [
        case("a status", "status=404".to_owned(), json!(["Order"])),
        case("a class", "status=5XX".to_owned(), json!(["Down"])),
        case("no response", "status=none".to_owned(), json!(["Blocked"])),
        case(
            "an outcome",
            "outcome=blocked".to_owned(),
            json!(["Blocked"]),
        ),
        case("a person", "actor=ada".to_owned(), json!(["Order"])),
        case(
            "one's own",
            "mine=true&outcome=completed".to_owned(),
            json!(["Down", "Café list"]),
        ),
        case(
            "a name in another case",
            "q=CAF%C3%89".to_owned(),
            json!(["Café list"]),
        ),
        case("two words", "q=post+a_b".to_owned(), json!(["Down"])),
        case("a URL", "url=/orders/".to_owned(), json!(["Order"])),
        case("a wildcard is text", "url=a_b".to_owned(), json!(["Down"])),
        case("so is a percent sign", "q=%25".to_owned(), json!([])),
        case("a NUL", "q=zz%00".to_owned(), json!([])),
        case(
            "an environment",
            format!("environmentId={}", world.staging),
            json!(["Down", "Order", "Café list"]),
        ),
        case(
            "from",
            format!("from={started}"),
            json!(["Blocked", "Down"]),
        ),
        case("to", format!("to={started}"), json!(["Order", "Café list"])),
        case("both must hold", "status=404&q=down".to_owned(), json!([])),
    ];
    check_cases(cases, |query, names| {
        assert_eq!(names_found(&world, &world, &query), names);
    });
}

#[test]
fn a_filtered_history_has_pages() {
    let world = World::new();
    for name in ["Find 1", "Other", "Find 2", "Other", "Find 3"] {
        world.send(json!({"name": name}));
    }
    let first = world.get(&world.at("executions?q=find&limit=2"));
    assert_eq!(
        first["items"].each("requestName"),
        json!(["Find 3", "Find 2"])
    );
    let rest = format!("q=find&cursor={}", first["nextCursor"].str());
    assert_eq!(names_found(&world, &world, &rest), json!(["Find 1"]));
}

#[test]
fn a_search_finds_no_secret_and_no_override() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let request = world.request(json!({"name": "Find", "url": "{{base}}/x?a={{key}}&b={{given}}"}));
    world.execute(
        &request,
        json!({"overrides": [{"name": "given", "value": "typed-once"}]}),
    );

    assert_eq!(names_found(&world, &world, "url=/x"), json!(["Find"]));
    assert_eq!(
        names_found(&world, &world, &format!("url={}", &CANARY[..6])),
        json!([])
    );
    assert_eq!(names_found(&world, &world, "q=typed-once"), json!([]));
}

#[test]
fn a_search_stays_within_a_callers_limits() {
    let world = World::new();
    let allowed = world.request(json!({"name": "Find mine"}));
    world.execute(&allowed, json!({}));
    world.send(json!({"name": "Find other"}));

    let limited = world.limited(json!({"scopeIds": [allowed]}));
    assert_eq!(
        names_found(&limited, &world, "q=find"),
        json!(["Find mine"])
    );
}

#[test]
fn a_bad_filter_names_its_cause() {
    let world = World::new();
    let refusal = |query: &str| {
        world.refused(
            &format!("GET {}?{query}", world.at("executions")),
            Value::Null,
            400,
        )
    };
    assert_eq!(
        refusal("status=40"),
        "`status` must be like `404` or `4xx`, or `none`."
    );
    assert_eq!(
        refusal("q=a+b+c+d+e+f+g+h+i+j+k"),
        "`q` has more than 10 words."
    );
    assert_has(&refusal("from=yesterday"), "`from`");
}

#[test]
fn a_private_send_is_seen_by_its_sender_and_by_owners() {
    let world = World::new();
    let sender = world.member("editor");
    let colleague = world.member("editor");
    let call = json!({"private": true, "draft": {"name": "Try", "url": world.api.url}});
    let execution = sender.post(&format!("/scopes/{}/execute", world.project), call);
    let path = format!("/executions/{}", execution.id());

    for client in [&sender, &*world] {
        assert_eq!(names_found(client, &world, ""), json!(["Try"]));
        assert_eq!(client.get(&path)["privateTo"], execution["privateTo"]);
    }
    assert_eq!(names_found(&colleague, &world, ""), json!([]));
    assert_eq!(names_found(&colleague, &world, "q=try"), json!([]));
    for line in [
        format!("GET {path}"),
        format!("GET {path}/body"),
        format!("DELETE {path}"),
    ] {
        colleague.call(&line, Value::Null, 404);
    }
}

#[test]
fn a_saved_request_is_never_sent_in_private() {
    let world = World::new();
    let line = format!("POST /requests/{}/execute", world.request(json!({})));
    assert_eq!(
        world.refused(&line, json!({"private": true}), 400),
        "`private` is only for an unsaved request."
    );
}
