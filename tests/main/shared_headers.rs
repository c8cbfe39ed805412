//! The headers that a project or a folder gives to its requests.

use crate::support::*;

#[test]
fn the_nearest_row_that_is_on_wins() {
    let world = World::new();
    world.var(&world.staging, "tenant", "acme");
    let of_project = rows(&[
        ("X-Tenant", "{{tenant}}"),
        ("X-A", "project"),
        ("X-B", "project"),
    ]);
    world.edit_project(json!({"headers": of_project}));
    let folder = world.folder(json!({"name": "Orders", "headers": rows(&[("x-a", "folder")])}));
    let own = json!([{"name": "X-B", "value": "own"}, {"name": "X-Tenant", "value": "off", "enabled": false}]);
    let request = world.request(json!({"folderId": folder, "headers": own}));

    world.execute(&request, json!({}));
    let seen = world.api.last();
    assert_eq!(seen.all("X-Tenant"), ["acme"]);
    assert_eq!(seen.all("X-A"), ["folder"]);
    assert_eq!(seen.all("X-B"), ["own"]);

    let inherited = &world.preview(&request, json!({}))["inheritedHeaders"];
    assert_eq!(
        inherited.each("name"),
        json!(["x-a", "X-Tenant", "X-A", "X-B"])
    );
    assert_eq!(
        inherited.each("replaced"),
        json!([false, false, true, true])
    );
    assert_eq!(
        inherited[0]["from"],
        json!({"scopeId": folder, "scopeName": "Orders", "kind": "folder"})
    );
}

#[test]
fn runs_logins_unsaved_requests_and_curl_have_them() {
    let world = World::new();
    world.edit_project(json!({"headers": rows(&[("X-Team", "shop")])}));
    world.api.on("/login", Reply::json(json!({"id": "7"})));
    let request = world.request(json!({"url": "{{base}}/{{id}}"}));
    let capture = json!({"name": "id", "from": "json", "expr": "$.id", "auto": true});
    world.request(json!({"name": "Log in", "url": "{{base}}/login", "captures": [capture]}));

    world.run(json!({"only": [request]}));
    let unsaved = json!({"draft": {"url": format!("{}/unsaved", world.api.url)}});
    world.post(&format!("/scopes/{}/execute", world.project), unsaved);

    assert_eq!(world.api.paths(), ["/login", "/7", "/unsaved"]);
    assert!(
        world
            .api
            .seen()
            .iter()
            .all(|seen| seen.header("X-Team") == "shop")
    );
    assert_has(
        &world.download(&format!("/requests/{request}/curl")).text(),
        "X-Team: shop",
    );
}

#[test]
fn a_script_can_remove_one() {
    let world = World::new();
    world.edit_project(json!({"headers": rows(&[("X-A", "1"), ("X-B", "2")])}));
    world.send(json!({"scripts": {"pre": "pm.request.headers.remove('X-A');"}}));
    assert_eq!(world.api.last().header("X-A"), "");
    assert_eq!(world.api.last().header("X-B"), "2");
}

#[test]
fn a_change_after_the_preview_stops_the_send() {
    let world = World::new();
    let request = world.request(json!({}));
    let shown = world.preview(&request, json!({}));
    world.edit_project(json!({"headers": rows(&[("X-A", "1")])}));

    let line = format!("POST /requests/{request}/execute");
    world.call(&line, json!({"expect": shown["fingerprint"]}), 412);
    world.api.assert_untouched();

    let shown = world.preview(&request, json!({}));
    world.call(&line, json!({"expect": shown["fingerprint"]}), 201);
}

#[test]
fn a_typed_credential_becomes_a_secret() {
    let world = World::new();
    let bearer = format!("Bearer {SECRET}");
    world.edit_project(
        json!({"headers": rows(&[("X-Api-Key", CANARY), ("Authorization", &bearer)])}),
    );

    world.send(json!({}));
    assert_eq!(world.api.last().header("X-Api-Key"), CANARY);
    assert_eq!(world.api.last().header("Authorization"), bearer);
    world.assert_nowhere(CANARY);
    world.assert_nowhere(SECRET);
}

#[test]
fn a_bound_secret_in_one_keeps_its_hosts() {
    let world = World::new();
    let other = Mock::start();
    world.bound_secret(&world.staging, "key", CANARY, &world.api.url);
    world.edit_project(json!({"headers": rows(&[("X-Key", "{{key}}")])}));

    let execution = world.attempt(json!({"url": other.url}));
    assert_eq!(execution["error"]["code"], "host_not_allowed");
    other.assert_untouched();
}

#[test]
fn through_a_gateway_only_a_secret_one_beats_the_callers() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let shared = rows(&[("X-Key", "{{key}}"), ("X-Mode", "team"), ("X-Team", "shop")]);
    world.edit_project(json!({"headers": shared}));
    world.request(json!({}));
    let gateway = world.gateway(json!({"allow": "any"}));

    for path in ["x", "unmatched"] {
        let given = [("X-Key", "guess"), ("X-Mode", "own")];
        let answer = world.raw(&format!("GET /gateway/{gateway}/{path}"), &given, "");
        assert_eq!(answer.status, 200);
        let seen = world.api.last();
        assert_eq!(seen.all("X-Key"), [CANARY]);
        assert_eq!(seen.all("X-Mode"), ["own"]);
        assert_eq!(seen.all("X-Team"), ["shop"]);
    }
}

#[test]
fn both_exports_send_them_after_an_import() {
    let world = World::new();
    world.edit_project(json!({"headers": rows(&[("X-A", "project"), ("X-B", "project")])}));
    let folder = world.folder(json!({"name": "Orders", "headers": rows(&[("X-A", "folder")])}));
    world.request(json!({"folderId": folder, "url": format!("{}/x", world.api.url)}));

    for format in ["hushpost", "postman"] {
        let file = world
            .download(&world.at(&format!("export?format={format}")))
            .text();
        let imported = world.import(&format!("name={format}"), file);
        let requests = world.items(&format!(
            "/projects/{}/requests",
            imported["projectId"].str()
        ));
        world.execute(&requests[0].id(), json!({}));
        assert_eq!(world.api.last().all("X-A"), ["folder"], "{format}");
        assert_eq!(world.api.take_seen()[0].all("X-B"), ["project"], "{format}");
    }
}

#[test]
fn none_can_be_an_input() {
    let world = World::new();
    let line = format!("PATCH /projects/{}", world.project);
    assert_eq!(
        world.refused(&line, json!({"headers": [input("X-A", json!({}))]}), 400),
        "`headers[0].input` is only for a request's own header."
    );
}

#[test]
fn an_import_into_the_project_says_that_they_go_to_its_hosts() {
    let world = World::new();
    let warnings = || {
        let into_project = format!("projectId={}", world.project);
        world.import(&into_project, "curl https://other.example.test")["warnings"].clone()
    };
    assert_eq!(warnings(), json!([]));

    world.edit_project(json!({"name": "Shop", "headers": rows(&[("X-Key", "{{key}}")])}));
    assert_eq!(
        warnings().each("message"),
        json!(["Shop: its shared headers go to the hosts of this file too: `X-Key`."])
    );
}
