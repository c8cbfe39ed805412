//! What holds a caller back within a route that they may call.

use crate::support::*;

#[test]
fn a_service_token_makes_no_workspace_and_no_personal_token() {
    let world = World::new();
    let service = world.member("owner");
    let inside_only = "A service's token acts only inside its workspace.";
    let cases = [
        case("a workspace", "POST /workspaces", inside_only),
        case("a personal token", "POST /me/tokens", inside_only),
    ];
    check_cases(cases, |line, message| {
        assert_eq!(service.refused(line, json!({"name": "New"}), 403), message);
    });
}

#[test]
fn a_service_token_lists_no_users_and_sees_no_other_workspace() {
    let world = World::new();
    let service = world.member("owner");
    let other = world.create_named("/workspaces", "Other");
    service.call("GET /users", Value::Null, 403);
    service.call(&format!("GET /workspaces/{other}"), Value::Null, 404);
}

#[test]
fn a_runner_who_moves_a_request_is_told_why_it_is_blocked() {
    let world = World::new();
    let other = Mock::start();
    let request = world.request(json!({}));

    let call = json!({"overrides": rows(&[("base", &other.url)])});
    let execution = world.member("runner").execute(&request, call);

    assert_eq!(execution.ending(), ("blocked", "host_not_allowed"));
    assert_eq!(
        execution.error_message(),
        "Below the editor role, an override, a data row or an output set by hand cannot change a \
         request's origin."
    );
    other.assert_untouched();
}

#[test]
fn a_runners_override_is_sent_as_literal_text() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let request = world.request(json!({"query": rows(&[("q", "{{q}}")])}));

    let call = json!({"overrides": rows(&[("q", "{{key}}")])});
    world.member("runner").execute(&request, call);

    assert_eq!(world.api.last().query(), json!([["q", "{{key}}"]]));
}

#[test]
fn another_workspaces_id_in_a_call_is_not_found() {
    let world = World::new();
    let editor = world.member("editor");
    let request = world.request(json!({}));

    let workspace = format!("/workspaces/{}", world.create_named("/workspaces", "Other"));
    let library = world.create_named(&format!("{workspace}/libraries"), "L");
    let project_id = world.create_named(&format!("{workspace}/projects"), "P");
    let project = format!("/projects/{project_id}");
    let environment = world.create_named(&format!("{project}/environments"), "E");
    let folder = world.create_named(&format!("{project}/folders"), "F");
    let release = world.post(&format!("{project}/releases"), json!({"version": "1"}));

    let import = world.in_workspace("import");
    let cases = [
        case(
            "a request's environment",
            format!("PATCH /requests/{request}"),
            json!({"projectEnvironmentId": environment}),
        ),
        case(
            "a request's folder",
            format!("PATCH /requests/{request}"),
            json!({"folderId": folder}),
        ),
        case(
            "a project's library",
            format!("PATCH /projects/{}", world.project),
            json!({"libraryIds": [library]}),
        ),
        case(
            "an execution's release",
            format!("POST /requests/{request}/execute"),
            json!({"releaseId": release.id()}),
        ),
        case(
            "a run's folder",
            format!("POST {}", world.at("runs")),
            json!({"folderId": folder}),
        ),
        case(
            "an import's project",
            format!("POST {import}?projectId={project_id}"),
            json!({}),
        ),
    ];
    check_cases(cases, |line, body| {
        editor.call(&line, body, 404);
    });
    world.api.assert_untouched();
}

#[test]
fn a_protected_environment_asks_before_a_write() {
    let world = World::new();
    world.edit_staging(json!({"protected": true}));

    let execution = world.attempt(json!({"method": "DELETE"}));

    assert_eq!(execution.ending(), ("blocked", "confirmation_required"));
    assert_eq!(
        execution.error_message(),
        "Staging is protected, so a DELETE needs confirmation."
    );
    world.api.assert_untouched();
}

#[test]
fn a_run_writes_under_a_protected_environment_only_with_confirm_and_is_audited() {
    let world = World::new();
    world.edit_staging(json!({"protected": true}));
    world.request(json!({"method": "DELETE"}));

    let unconfirmed = world.cli("run Acme/Shop", &[]).exits(1);
    assert_has_line(
        &unconfirmed.out,
        "--confirm allows writes under a protected environment.",
    );
    world.api.assert_untouched();

    world.cli("run Acme/Shop --confirm", &[]).exits(0);
    assert_eq!(world.api.paths(), ["/x"]);
    let newest = &world.items(&world.in_workspace("audit"))[0];
    assert_eq!(newest["action"], "execution.protected");
}

#[test]
fn credits_run_out_for_one_token_alone() {
    let world = World::with(&["--rate-limit", "20"], &[]);
    let viewer = world.member("viewer");
    let costly = format!("GET {}", world.at("values"));

    let answers: Vec<_> = (0..5).map(|_| viewer.answer(&costly, "")).collect();

    assert_eq!(answers[0].status, 200);
    let refused = answers.iter().find(|answer| answer.status == 429).unwrap();
    let seconds: u32 = refused.header("Retry-After").parse().unwrap();
    assert!(seconds > 0);
    let message = format!("Too many calls. Try again in {seconds} s.");
    assert_eq!(refused.json()["detail"], message);
    world.get("/me");
}
