//! A credential that is typed over an earlier one.

use super::*;

/// Saves a request with one credential and then another, and checks that one secret results.
fn assert_one_secret(name: &str, with_credential: impl Fn(&str) -> Value) {
    let world = World::new();
    let request = world.request(with_credential("fake-1"));

    edit(&world, &request, with_credential("fake-2"));

    assert_eq!(variable_names(&world, &request), [name]);
    assert_eq!(world.variables(&request)[0]["revision"], 2);
}

/// Retypes a bearer token once `prepare` has run, and returns the request's variables.
fn names_after_retyping(prepare: impl Fn(&World, &str)) -> Vec<String> {
    let world = World::new();
    let request = world.request(bearer("fake-1"));
    prepare(&world, &request);

    edit(&world, &request, bearer("fake-2"));

    variable_names(&world, &request)
}

#[test]
fn a_password_replaces_its_secret() {
    assert_one_secret(
        "authPassword",
        |password| json!({"auth": {"type": "basic", "username": "ada", "password": password}}),
    );
}

#[test]
fn an_api_key_replaces_its_secret() {
    assert_one_secret(
        "authKey",
        |key| json!({"auth": {"type": "apiKey", "name": "k", "value": key}}),
    );
}

#[test]
fn an_authorization_header_replaces_its_secret() {
    assert_one_secret(
        "authHeader",
        |token| json!({"headers": [{"name": "Authorization", "value": format!("Bearer {token}")}]}),
    );
}

#[test]
fn a_url_password_replaces_its_secret() {
    assert_one_secret(
        "urlPassword",
        |password| json!({"url": format!("http://ada:{password}@other.test")}),
    );
}

#[test]
fn a_client_key_replaces_its_secret() {
    assert_one_secret(
        "clientKey",
        |key| json!({"clientCertificate": {"key": key}}),
    );
}

#[test]
fn a_token_keeps_its_binding_and_is_audited_as_an_update() {
    let world = World::new();
    let request = world.request(bearer("fake-1"));
    let secret = world.variables(&request)[0].id();
    let bound = world.patch(
        &format!("/variables/{secret}"),
        json!({"hosts": [world.api.url]}),
    );

    edit(&world, &request, bearer("fake-2"));

    let replaced = world.get(&format!("/variables/{secret}"));
    assert_eq!(replaced["hosts"], bound["hosts"]);
    let latest = &world.items(&format!("/workspaces/{}/audit", world.workspace))[0];
    assert_eq!(latest["action"], "variable.update");
    assert_eq!(latest["targetId"], secret);
    let sent = sent_by(&world, &request);
    assert_eq!(sent.header("Authorization"), "Bearer fake-2");
}

#[test]
fn the_projects_token_replaces_its_secret() {
    let world = World::new();
    let request = world.request(json!({}));
    let project = format!("/projects/{}", world.project);

    world.patch(&project, bearer("fake-1"));
    world.patch(&project, bearer("fake-2"));

    assert_eq!(world.get(&project)["auth"]["token"], "{{authToken}}");
    let sent = sent_by(&world, &request);
    assert_eq!(sent.header("Authorization"), "Bearer fake-2");
}

#[test]
fn a_secret_that_a_request_below_uses_is_kept() {
    let world = World::new();
    let project = format!("/projects/{}", world.project);
    world.patch(&project, bearer("fake-1"));
    let request = world.request(json!({"headers": [{"name": "X-Old", "value": "{{authToken}}"}]}));

    world.patch(&project, bearer("fake-2"));

    let sent = sent_by(&world, &request);
    assert_eq!(sent.header("Authorization"), "Bearer fake-2");
    assert_eq!(sent.header("X-Old"), "fake-1");
}

#[test]
fn a_secret_that_a_script_reads_is_kept() {
    let names = names_after_retyping(|world, request| {
        let scripts = json!({"pre": "pm.variables.get('authToken')"});
        edit(world, request, json!({"scripts": scripts}));
    });

    assert_eq!(names, ["authToken", "authToken2"]);
}

#[test]
fn a_secret_that_another_variable_uses_is_kept() {
    let names = names_after_retyping(|world, _| {
        world.var(&world.staging, "header", "Token {{authToken}}");
    });

    assert_eq!(names, ["authToken", "authToken2"]);
}

#[test]
fn a_copy_of_the_request_does_not_count_as_a_use() {
    let names = names_after_retyping(|world, request| {
        world.post(&format!("/requests/{request}/duplicate"), json!({}));
    });

    assert_eq!(names, ["authToken"]);
}

#[test]
fn a_secret_that_was_made_by_hand_is_kept() {
    let world = World::new();
    let request = world.request(bearer("{{mine}}"));
    world.secret(&request, "mine", "fake-1");

    edit(&world, &request, bearer("fake-2"));

    assert_eq!(variable_names(&world, &request), ["authToken", "mine"]);
}

#[test]
fn a_secret_of_another_scope_is_kept() {
    let world = World::new();
    let shared = world.secret(&world.project, "authToken", "fake-1");
    let request = world.request(bearer("{{authToken}}"));

    edit(&world, &request, bearer("fake-2"));

    assert_eq!(variable_names(&world, &request), ["authToken2"]);
    assert_eq!(world.get(&format!("/variables/{shared}"))["revision"], 1);
}
