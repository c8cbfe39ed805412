//! Credentials in a file or a pasted command.

use super::*;

/// Imports a POST with this JSON body, and checks that it is sent as the file has it.
fn assert_body_is_sent_unchanged(world: &World, body: &str) {
    let command = format!("curl {}/x --json '{body}'", world.api.url);
    let request = import_into_project(world, command);

    assert_eq!(sent_by(world, &request.id()).text(), body);
}

#[test]
fn a_session_cookie_and_a_key_become_secrets_and_a_preference_stays() {
    let world = World::new();
    let cookies = format!("lang=en; session={CANARY}-1");
    let url = &world.api.url;
    let command = format!("curl {url}/x -H 'X-Api-Key: {CANARY}-2' -b '{cookies}'");

    let request = import_into_project(&world, command);

    assert_eq!(request["headers"][0]["value"], "{{X-Api-Key}}");
    assert_eq!(
        request["headers"][1]["value"],
        "lang=en; session={{session}}"
    );
    let sent = sent_by(&world, &request.id());
    assert_eq!(sent.header("Cookie"), cookies);
    assert_eq!(sent.header("X-Api-Key"), format!("{CANARY}-2"));
    world.assert_nowhere(CANARY);
}

#[test]
fn a_password_deep_in_json_becomes_a_secret() {
    let world = World::new();
    let body = format!(r#"{{"n": 1.10,  "users": [{{"password" : "a\"{CANARY}\\"}}]}}"#);

    assert_body_is_sent_unchanged(&world, &body);

    world.assert_nowhere(CANARY);
}

#[test]
fn a_password_with_an_unusual_escape_is_sent_as_written_and_masked_as_read() {
    let world = World::new();
    let decoded_by_server = json!({"got": format!("ä/{CANARY}")});
    world.api.on("/x", Reply::json(decoded_by_server));
    let body = format!(r#"{{"password": "\u00e4\/{CANARY}"}}"#);

    assert_body_is_sent_unchanged(&world, &body);

    world.assert_nowhere(CANARY);
}

#[test]
fn a_token_in_a_query_is_sent_as_written() {
    let world = World::new();
    let target = format!("/x?a=1&api_key={CANARY}%2F&token={CANARY}/+==&flag");

    let request = import_into_project(&world, format!("curl '{}{target}'", world.api.url));

    assert_eq!(sent_by(&world, &request.id()).target, target);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_form_field_becomes_a_secret() {
    let world = World::new();
    let form = format!("user=ada&password={CANARY}%21+x");

    let request = import_into_project(&world, format!("curl {}/x -d '{form}'", world.api.url));

    assert_eq!(sent_by(&world, &request.id()).text(), form);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_multipart_field_becomes_a_secret() {
    let world = World::new();
    let command = format!("curl {}/x -F client_secret={CANARY}", world.api.url);

    let request = import_into_project(&world, command);

    assert_has(&sent_by(&world, &request.id()).text(), CANARY);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_graphql_variable_becomes_a_secret() {
    let world = World::new();
    let variables = json!({"login": {"password": CANARY}});
    let graphql = json!({"query": "{a}", "variables": variables.to_string()});
    let body = json!({"mode": "graphql", "graphql": graphql});
    let file = postman(&[json!({"method": "POST", "url": world.api.url, "body": body})]);

    let request = import_into_project(&world, file);

    let sent: Value = serde_json::from_slice(&sent_by(&world, &request.id()).body).unwrap();
    assert_eq!(sent["variables"], variables);
    world.assert_nowhere(CANARY);
}

#[test]
fn a_secret_does_not_take_a_name_that_the_project_captures() {
    let world = World::new();
    let login = world.request(json!({"captures": [{"name": "token", "from": "status"}]}));
    sent_by(&world, &login);
    let command = format!("curl '{}/x?token=fake-own'", world.api.url);

    world.import(&format!("projectId={}", world.project), command);

    let imported = world.items(&world.at("requests"))[1].id();
    assert_eq!(sent_by(&world, &imported).target, "/x?token=fake-own");
}

#[test]
fn only_a_secret_from_below_owner_is_marked_so() {
    let world = World::new();
    let line = format!("POST /api/v1/workspaces/{}/import", world.workspace);

    world.import("", "OWNERS_TOKEN=fake-1");
    let answer = world
        .member("editor")
        .raw(&line, &[], "EDITORS_TOKEN=fake-2");

    assert_eq!(answer.status, 201);
    let marked = "SELECT name FROM variable WHERE traits LIKE '%belowOwner%'";
    assert_eq!(world.home.query(marked), ["EDITORS_TOKEN"]);
}
