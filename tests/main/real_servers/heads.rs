//! Heads as they were typed and as they came, and what a redirect does to a request.

use crate::support::*;

fn ok_with(header_lines: &[u8]) -> Vec<u8> {
    [
        b"HTTP/1.1 200 OK\r\n",
        header_lines,
        b"Content-Length: 2\r\n\r\nok",
    ]
    .concat()
}

#[test]
fn names_go_out_as_history_shows_them() {
    let world = World::new();
    let headers = rows(&[
        ("X-API-Version", "1"),
        ("SOAPAction", "2"),
        ("x-api-version", "3"),
    ]);
    let body = json!({"type": "text", "text": "x-api-version: in the body"});

    let execution = world.send(json!({"method": "POST", "headers": headers, "body": body}));

    let seen = world.api.last();
    for shown in execution["request"]["headers"].list() {
        let header = (
            shown["name"].str().to_owned(),
            shown["value"].str().to_owned(),
        );
        assert!(
            seen.headers.contains(&header),
            "{header:?} in {:?}",
            seen.headers
        );
    }
    assert_eq!(seen.text(), "x-api-version: in the body");
}

#[test]
fn a_script_sees_the_reason_and_the_names_as_they_came() {
    let world = World::new();
    world.api.on_raw(
        "/x",
        "HTTP/1.1 401 Token Expired\r\nX-API-Version: 1\r\nContent-Length: 0\r\n\r\n",
    );
    let script = "console.log(pm.response.status, pm.response.headers.all()[0].key);";

    let execution = world.send(json!({"scripts": {"post": script}}));

    assert_eq!(
        execution["console"][0]["text"],
        "Token Expired X-API-Version"
    );
    assert_eq!(execution["response"]["reason"], "Token Expired");
    assert_eq!(execution["response"]["headers"][0]["name"], "x-api-version");
}

#[test]
fn many_folded_and_latin_1_headers_are_read() {
    let world = World::new();
    let many: String = (0..120)
        .map(|number| format!("X-{number}: v\r\n"))
        .collect();
    world.api.on_raw(
        "/x",
        ok_with(
            &[
                many.as_bytes(),
                b"X-Policy: a;\r\n b\r\nX-Name: caf\xe9\r\n",
            ]
            .concat(),
        ),
    );

    let response = &world.send(json!({}))["response"];

    assert_eq!(response.header("x-119"), "v");
    assert_eq!(response.header("x-policy"), "a; b");
    assert_eq!(response.header("x-name"), "café");
}

#[test]
fn a_secret_is_masked_in_the_reason_in_a_name_and_in_a_hops_headers() {
    let world = World::new();
    world.bound_secret(&world.staging, "bound", CANARY, world.api.authority());
    world.secret(&world.staging, "loose", "fake-Loose-Secret");
    let hop = Reply::redirect(302, "/y").header("X-Echo", &format!("{CANARY} fake-Loose-Secret"));
    world
        .api
        .on("/x", hop.header("Set-Cookie", "session=fake-session-value"));
    world.api.on_raw(
        "/y",
        format!("HTTP/1.1 200 {CANARY}\r\nX-fake-Loose-Secret: 1\r\n\r\n"),
    );
    let script = "console.log(pm.response.status.length);";

    let execution = world.send(json!({"scripts": {"post": script}}));

    let response = &execution["response"];
    assert_eq!(execution["console"][0]["text"], MASK.len().to_string());
    assert_eq!(response["headers"][0]["name"], "x-********");
    assert_eq!(
        response["redirects"][0].header("x-echo"),
        "******** ********"
    );
    assert_eq!(
        response["redirects"][0].header("set-cookie"),
        "session=********"
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn the_setting_decides_what_a_302_does_to_a_delete() {
    let world = World::new();
    world.api.on("/x", Reply::redirect(302, "/y"));

    let cases = vec![
        case("a new request", json!({}), "GET"),
        case("get", json!({"redirectMethod": "get"}), "GET"),
        case("keep", json!({"redirectMethod": "keep"}), "DELETE"),
        case("browser", json!({"redirectMethod": "browser"}), "DELETE"),
    ];
    check_cases(cases, |settings, method| {
        world.send(json!({"method": "DELETE", "settings": settings}));
        assert_eq!(world.api.last().method, method);
    });
}

#[test]
fn a_postman_item_redirects_as_in_postman() {
    let world = World::new();
    world.api.on("/x", Reply::redirect(302, "/y"));
    let request = json!({"method": "DELETE", "url": format!("{}/x", world.api.url)});
    let keeping =
        json!({"request": request, "protocolProfileBehavior": {"followOriginalHttpMethod": true}});
    world.home.write(
        "c.json",
        collection(json!({"item": [{"request": request}, keeping]})),
    );

    world.cli("run c.json", &[]).exits(0);

    let methods: Vec<_> = world
        .api
        .seen()
        .into_iter()
        .map(|seen| seen.method)
        .collect();
    assert_eq!(methods, ["DELETE", "GET", "DELETE", "DELETE"]);
}

#[test]
fn a_redirect_to_another_origin_says_what_it_dropped() {
    let world = World::new();
    let other = Mock::start();
    world.secret(&world.staging, "key", CANARY);
    world.api.on("/x", Reply::redirect(302, &other.url));
    let headers = rows(&[("X-API-Key", "{{key}}"), ("X-Plain", "kept")]);

    let execution =
        world.send(json!({"headers": headers, "auth": {"type": "bearer", "token": "fake-t"}}));

    assert_has(
        execution["warnings"][0]["message"].str(),
        "Left out: the X-API-Key header, the Authorization header.",
    );
}

#[test]
fn a_cookie_is_deleted_by_a_date_in_utc() {
    let world = World::new();
    world
        .api
        .on("/in", Reply::bytes("").header("Set-Cookie", "s=1"));
    world.api.on(
        "/out",
        Reply::bytes("").header("Set-Cookie", "s=x; Expires=Thu, 01 Jan 1970 00:00:00 UTC"),
    );

    for path in ["in", "out", "x"] {
        world.send(json!({"url": format!("{}/{path}", world.api.url)}));
    }

    let cookies: Vec<_> = world
        .api
        .seen()
        .iter()
        .map(|seen| seen.header("Cookie").to_owned())
        .collect();
    assert_eq!(cookies, ["", "s=1", ""]);
}
