//! What is imported into a project does not get that project's auth.

use super::*;

/// The Authorization header that the file's first request sends from a project with auth.
fn authorization_sent(file: impl Fn(&str) -> String) -> String {
    let world = World::new();
    world.patch(
        &format!("/projects/{}", world.project),
        bearer("fake-project"),
    );

    let request = import_into_project(&world, file(&world.api.url));

    let sent = sent_by(&world, &request.id());
    sent.header("Authorization").to_owned()
}

#[test]
fn does_not_reach_a_collection() {
    let file = |url: &str| postman(&[json!(url), json!(url)]);

    assert_eq!(authorization_sent(file), "");
}

#[test]
fn does_not_reach_a_lone_request() {
    assert_eq!(authorization_sent(|url| format!("curl {url}")), "");
}

#[test]
fn does_not_reach_a_folder_of_an_export() {
    let file = |url: &str| {
        let folder = json!({"name": "F", "items": [{"name": "R", "url": url}]});
        json!({"hushpost": 1, "project": {"name": "P", "items": [folder]}}).to_string()
    };

    assert_eq!(authorization_sent(file), "");
}

#[test]
fn gives_way_to_the_files_own() {
    let file = |url: &str| {
        let auth = json!({"type": "bearer", "bearer": {"token": "fake-file"}});
        json!({"item": [{"request": url}], "auth": auth}).to_string()
    };

    assert_eq!(authorization_sent(file), "Bearer fake-file");
}

#[test]
fn does_not_reach_a_pasted_command() {
    let world = World::new();
    let line = format!("POST /api/v1/workspaces/{}/parse-curl", world.workspace);

    let parsed = world.raw(&line, &[], "curl http://other.test").json();

    assert_eq!(parsed["request"]["auth"], json!({"type": "none"}));
}
