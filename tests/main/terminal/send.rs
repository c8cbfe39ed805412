//! `hushpost send` with a URL, and what it prints.

use crate::support::*;

/// A server with the secret `key`, which is bound to its API.
fn world_with_a_key() -> World {
    let world = World::new();
    world.bound_secret(&world.staging, "key", SECRET, &world.api.url);
    world
}

#[test]
fn a_url_takes_its_folders_auth_and_the_body_comes_back_redacted() {
    let world = world_with_a_key();
    world.folder(json!({"name": "Orders", "auth": {"type": "bearer", "token": "{{key}}"}}));
    world
        .api
        .on_each("/x", |seen| Reply::bytes(seen.header("Authorization")));

    let ran = world.cli("send acme/shop/orders {{base}}/x?a=1 -e Staging", &[]);

    let seen = world.api.last();
    assert_eq!((&*seen.method, &*seen.target), ("GET", "/x?a=1"));
    assert_eq!(seen.header("Authorization"), format!("Bearer {SECRET}"));
    assert_eq!((ran.code, &*ran.out, &*ran.err), (0, "Bearer ********", ""));
    world.assert_nowhere(CANARY);
}

#[test]
fn curls_flags_make_the_request() {
    struct Sent {
        method: &'static str,
        content_type: &'static str,
        body: &'static str,
    }
    let sent = |method, content_type, body| Sent {
        method,
        content_type,
        body,
    };
    let form = "application/x-www-form-urlencoded";
    let world = World::new();
    world.var(&world.project, "note", "a&\"b");
    world.home.write("form.txt", "a=1\r\n&b=2\n");
    world.home.write("body.json", "{\n\"n\": 1.10}\n");

    let cases = [
        case("a method", "DELETE {{base}}", sent("DELETE", "", "")),
        case("a method as a flag", "-X PUT {{base}}", sent("PUT", "", "")),
        case(
            "a flag between the method and the URL",
            "PUT -d a=1 {{base}}",
            sent("PUT", form, "a=1"),
        ),
        case(
            "a form",
            "{{base}} -d a=1 -d b={{note}}",
            sent("POST", form, "a=1&b=a%26%22b"),
        ),
        case(
            "a form in a file",
            "{{base}} -d @form.txt",
            sent("POST", form, "a=1&b=2"),
        ),
        case(
            "data of another type",
            "{{base}} -d <a/> -H Content-Type:~text/xml",
            sent("POST", "text/xml", "<a/>"),
        ),
        case(
            "JSON",
            r#"PATCH {{base}} --json {"n":"{{note}}"}"#,
            sent("PATCH", "application/json", r#"{"n":"a&\"b"}"#),
        ),
        case(
            "JSON in a file",
            "{{base}} --json @body.json",
            sent("POST", "application/json", "{\n\"n\": 1.10}\n"),
        ),
    ];
    check_cases(cases, |flags, expected| {
        world.cli(&format!("send Acme/Shop {flags}"), &[]).exits(0);

        let seen = world.api.last();
        assert_eq!(seen.method, expected.method);
        assert_eq!(seen.header("Content-Type"), expected.content_type);
        assert_eq!(seen.text(), expected.body);
    });
}

#[test]
fn json_comes_from_standard_input_and_asks_for_json() {
    let world = World::new();
    world.home.write("piped.json", "[1, 2]");
    let mut command = super::send_command(&world, "Acme/Shop {{base}} --json @- -H X-Empty;");
    command.stdin(std::fs::File::open(world.home.path("piped.json")).unwrap());

    Terminal::start(&world.home, &mut command).ended().exits(0);

    let seen = world.api.last();
    assert_eq!(seen.text(), "[1, 2]");
    assert_eq!(seen.all("Accept"), ["application/json"]);
    assert_eq!(seen.all("X-Empty"), [""]);
}

#[test]
fn a_binary_body_reaches_a_pipe_as_it_is() {
    let world = World::new();
    let body = b"\xFF\x00\x1B[2J\r\n";
    world.api.on("/x", Reply::bytes(*body));

    let output = super::send_command(&world, "Acme/Shop {{base}}/x")
        .output()
        .unwrap();

    assert_eq!(output.stdout, body);
}

#[test]
fn the_head_is_printed_only_when_asked_for() {
    let world = World::new();
    world
        .api
        .on("/x", Reply::bytes("made").status(201).header("X-Left", "9"));

    let ran = world.cli("send Acme/Shop {{base}}/x -i", &[]).exits(0);

    let head = "HTTP/1.1 201 X\r\nx-left: 9\r\ncontent-length: 4\r\nconnection: close\r\n\r\n";
    assert_eq!(ran.out, format!("{head}made"));
}

#[test]
fn a_bad_status_fails_only_when_asked_to() {
    let world = World::new();
    world
        .api
        .on("/x", Reply::bytes("no such order").status(400));

    let plain = world.cli("send Acme/Shop {{base}}/x", &[]).exits(0);
    let failing = world.cli("send Acme/Shop {{base}}/x -f", &[]).exits(1);

    assert_eq!(plain.out, "no such order");
    assert_eq!(failing.out, "");
    assert_eq!(failing.err, "hushpost: The response's status is 400 X.\n");
}

#[test]
fn no_whole_response_exits_with_1_and_says_why() {
    let world = World::new();
    world.edit_staging(json!({"protected": true}));
    world
        .api
        .on_raw("/cut", "HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\npart");
    let cases = [
        case(
            "a name with no value",
            "{{base}}/{{missing}}".to_owned(),
            "",
        ),
        case("a refused connection", CLOSED.to_owned(), ""),
        case(
            "an unconfirmed write",
            "POST {{base}} -e Staging".to_owned(),
            "",
        ),
        case("a body that breaks off", "{{base}}/cut".to_owned(), "part"),
    ];
    check_cases(cases, |words, body| {
        let ran = world.cli(&format!("send Acme/Shop {words}"), &[]).exits(1);

        let newest = &world.items(&world.at("executions"))[0];
        assert_eq!(ran.err, format!("hushpost: {}\n", newest.error_message()));
        assert_eq!(ran.out, body);
    });

    world
        .cli("send Acme/Shop POST {{base}} -e Staging --confirm", &[])
        .exits(0);
    world
        .cli("send Acme/Shop {{base}}", &[("HUSHPOST_URL", CLOSED)])
        .exits(1);
}

#[test]
fn a_body_that_is_cut_at_the_limit_is_not_passed_on_in_silence() {
    let world = World::with(&["--max-response", "1KiB"], &[]);
    world.api.on("/x", Reply::bytes("x".repeat(2000)));

    let ran = world.cli("send Acme/Shop {{base}}/x", &[]).exits(0);

    assert_eq!(ran.out.len(), 1024);
    assert_eq!(
        ran.err,
        "warning: The body was cut at the server's limit for a response.\n"
    );
}

#[test]
fn wrong_use_exits_with_2_and_sends_nothing() {
    let world = World::new();
    world.folder(json!({"name": "Orders"}));
    world.request(json!({"name": "List"}));
    world.home.write("photo.jpg", b"\xFF\xD8");
    let cases = [
        case(
            "a project and no URL",
            "Acme/Shop",
            "give a URL after the project or folder, or name a saved request",
        ),
        case(
            "a folder and no URL",
            "Acme/Shop/Orders",
            "give a URL after the project or folder, or name a saved request",
        ),
        case(
            "a saved request and a URL",
            "Acme/Shop/List {{base}}",
            "no folder matches `List`. There are: Orders",
        ),
        case(
            "a header for a saved request",
            "Acme/Shop/List -H A:1",
            "-X, -H, -d and --json go with a URL. A saved request takes --input",
        ),
        case(
            "an input for a URL",
            "Acme/Shop {{base}} --input path.id=1",
            "--input is for a saved request, and not for a URL",
        ),
        case(
            "an input with no place",
            "Acme/Shop/List --input id=1",
            "--input takes path.NAME=VALUE, query.NAME=VALUE, headers.NAME=VALUE, form.NAME=VALUE \
             or body=JSON",
        ),
        case(
            "a body that is no JSON",
            "Acme/Shop/List --input body={",
            "--input body is not JSON: EOF while parsing an object at line 1 column 1",
        ),
        case(
            "a header with no colon",
            "Acme/Shop {{base}} -H Accept",
            "-H takes `Name: value`",
        ),
        case(
            "two methods",
            "Acme/Shop -X PUT POST {{base}}",
            "give the method before the URL or with -X, not both",
        ),
        case(
            "two URLs",
            "Acme/Shop {{base}}/a {{base}}/b",
            "what stands before the URL is not a method. Give [METHOD] URL, with one URL",
        ),
        case(
            "a binary file",
            "Acme/Shop {{base}} -d @photo.jpg",
            "@photo.jpg is not text in UTF-8. To send a binary file, upload it to a saved request",
        ),
    ];
    check_cases(cases, |words, message| {
        assert_eq!(world.cli(&format!("send {words}"), &[]).refusal(), message);
    });
    world.api.assert_untouched();
}

#[test]
fn via_me_goes_through_the_connector() {
    let world = World::new();
    let ada = world.person("Ada", "editor").client;
    let connector = Connector::start(&world.home, &ada, &[&world.api.url]);

    let env = [("HUSHPOST_TOKEN", &*ada.token)];
    world
        .cli("send Acme/Shop {{base}}/x --via me", &env)
        .exits(0);

    assert_eq!(world.items(&world.at("executions"))[0]["via"], "me");
    eventually(|| connector.output().matches(port_of(&world.api.url)).count() > 1);
}
