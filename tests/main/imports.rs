//! Storing files. Each format's reader has its own tests in src/formats.

use crate::support::*;

fn send_all(world: &World, imported: &Value) {
    let project = imported["projectId"].str();
    for request in world.items(&format!("/projects/{project}/requests")).list() {
        let execution = world.execute(&request.id(), json!({}));
        assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
    }
}

/// A collection with a credential, a folder, a path variable, a script and a name with a space.
fn orders() -> String {
    let url = json!({
        "raw": "{{base}}/u/:id?q=a%20b",
        "variable": [{"key": "id", "value": "{{user id}}/x"}],
    });
    let script = "pm.variables.set('seen', pm.variables.get('user id'))";
    collection(json!({
        "item": [
            {"name": "Users", "item": [{"name": "Inherits", "request": {"url": url}}]},
            {
                "name": "Open",
                "event": [{"listen": "prerequest", "script": {"exec": [script]}}],
                "request": {"url": "{{base}}/open/{{seen}}", "auth": {"type": "noauth"}},
            },
        ],
        "auth": {"type": "bearer", "bearer": [{"key": "token", "value": CANARY}]},
        "variable": [{"key": "user id", "value": 7}],
    }))
}

/// The first two requests to arrive are those that Postman sends for [`orders`].
#[track_caller]
fn assert_orders_arrived(api: &Mock) {
    let seen = api.seen();
    assert_eq!(seen[0].target, "/u/7/x?q=a%20b");
    assert_eq!(seen[0].header("Authorization"), format!("Bearer {CANARY}"));
    assert_eq!(seen[1].target, "/open/7");
    assert_eq!(seen[1].header("Authorization"), "");
}

#[test]
fn a_collection_in_utf16_sends_what_postman_would() {
    let world = World::new();
    let text = format!("\u{FEFF}{}\r\n", orders());
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();

    let imported = world.import("", utf16);
    send_all(&world, &imported);

    assert_eq!(world.api.seen().len(), 2);
    assert_orders_arrived(&world.api);
    world.assert_nowhere(CANARY);
}

#[test]
fn an_import_takes_the_given_name_and_says_what_it_changed() {
    let world = World::new();

    let imported = world.import("name=Mine", orders());

    let project = world.get(&format!("/projects/{}", imported["projectId"].str()));
    assert_eq!(project["name"], "Mine");
    let expected = json!([
        "Orders: `user id` is text here, also to a script. Postman keeps its type.",
        "Orders: `user id` is not a valid name, so it is now `user_id`. Scripts find it by either.",
        "Orders: a typed credential is now the secret `authToken`.",
    ]);
    assert_eq!(imported["warnings"].each("message"), expected);
}

#[test]
fn into_a_project_a_collection_is_a_folder_and_its_credential_takes_a_free_name() {
    let world = World::new();
    world.secret(&world.staging, "authToken", "fake-other-token");
    let into_project = format!("projectId={}", world.project);

    let imported = world.import(&into_project, orders());
    world.import(&into_project, format!("curl {}/pasted", world.api.url));

    assert_eq!(imported["projectId"], world.project);
    let folders = world.items(&world.at("folders"));
    assert_eq!(folders.each("name"), json!(["Orders", "Users"]));

    let run = world.run(json!({"projectEnvironmentId": world.staging}));
    assert_eq!(run["status"], "passed");
    assert_eq!(world.api.paths(), ["/u/7/x", "/open/7", "/pasted"]);
    assert_orders_arrived(&world.api);
    assert_eq!(world.api.last().header("Authorization"), "");
}

#[test]
fn every_format_is_told_from_its_bytes() {
    let world = World::new();
    let url = &world.api.url;
    let curl = format!("curl -sS '{url}/curl'");
    let http = "@host = URL\n\n### One\nGET {{host}}/http\n".replace("URL", url);
    let har_request = json!({"method": "GET", "url": format!("{url}/har"), "headers": []});
    let har = json!({"log": {"version": "1.2", "entries": [{"request": har_request}]}});
    let insomnia = json!({
        "_type": "export",
        "__export_format": 4,
        "resources": [
            {"_id": "w", "_type": "workspace", "name": "W"},
            {
                "_id": "r",
                "_type": "request",
                "parentId": "w",
                "name": "R",
                "method": "GET",
                "url": "{{ _.base }}/insomnia",
            },
        ],
    });
    let openapi = "openapi: 3.0.3\n\
        info: {title: T}\n\
        servers: [{url: 'URL'}]\n\
        paths: {/openapi: {get: {}}}";

    let cases = [
        case("a cURL command", curl, "curl"),
        case("an .http file", http, "http"),
        case("a HAR file", har.to_string(), "har"),
        case("an Insomnia export", insomnia.to_string(), "insomnia"),
        case("OpenAPI in YAML", openapi.replace("URL", url), "openapi"),
    ];
    check_cases(cases, |file, format| {
        let imported = world.import("", file);
        assert_eq!(imported["format"], format);
        assert_eq!(imported["requests"], 1);

        send_all(&world, &imported);
        assert_eq!(world.api.last().path(), format!("/{format}"));
    });
}

#[test]
fn an_environment_goes_to_the_workspace_or_a_project_by_command() {
    let world = World::new();
    let dotenv = format!("PIN=0042\r\nAPI_TOKEN={CANARY}\r\n");
    world.home.write("a.env", dotenv);

    let cases = [
        case(
            "the workspace",
            "--workspace Acme",
            world.in_workspace("environments"),
        ),
        case(
            "a project",
            "--workspace Acme --project Shop",
            world.at("environments"),
        ),
    ];
    check_cases(cases, |flags, environments| {
        let ran = world.cli(&format!("import a.env {flags} --name New"), &[]);
        assert_has_line(
            &ran.exits(0).err,
            "warning: .env: `API_TOKEN` looks like a credential, so it is a secret.",
        );

        let environment = world.items(&environments).named("New").id();
        let values = world.variables(&environment).each("value");
        assert_eq!(values, json!(["0042", MASK]));
    });
}

#[test]
fn a_bad_file_names_its_fault_and_creates_nothing() {
    let world = World::new();
    let line = format!("POST {}", world.in_workspace("import"));
    let cut_json = format!("{{\n\"info\": {{}},\n\"item\": [{CANARY}");

    let cases = [
        case(
            "JSON that breaks off",
            cut_json.into_bytes(),
            "The file is not valid JSON: expected value at line 3 column 10.",
        ),
        case("only white space", b" \r\n".to_vec(), "The file is empty."),
        case(
            "an image",
            b"\x89PNG\r\n\x1a\n".to_vec(),
            "The file is not UTF-8 text: see line 1. Save it as UTF-8.",
        ),
    ];
    check_cases(cases, |file, message| {
        let answer = world.answer(&line, file);
        assert_eq!(answer.status, 400);
        assert_eq!(answer.json()["detail"], message);
    });

    let projects = world.items(&world.in_workspace("projects"));
    assert_eq!(projects.each("name"), json!(["Shop"]));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_file_over_the_limit_is_refused() {
    let world = World::new();
    let line = format!("POST {}", world.in_workspace("import"));

    let answer = world.answer(&line, vec![b' '; (64 << 20) + 1]);

    assert_eq!(answer.status, 413);
    assert_eq!(
        answer.json()["detail"],
        "The body is larger than the limit of 64 MiB."
    );
}
