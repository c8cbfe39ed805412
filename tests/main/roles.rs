//! Who may call what.

use crate::support::*;

const ROLES: [&str; 4] = ["viewer", "runner", "editor", "owner"];

/// Every route, under the least that it takes. `anyone` needs only a credential, and `admin` more than any role.
const ROUTES: [(&str, &str); 7] = [
    ("open", "post /sessions"),
    (
        "anyone",
        "get /generated-values, get /me, put /me/password, get /me/tokens, post /me/tokens, get /sessions, \
         delete /sessions/current, delete /sessions/{id}, get /workspaces, post /workspaces",
    ),
    (
        "viewer",
        "get /environments/{id}, get /executions/{id}, get /executions/{id}/body, get /folders/{id}, get /libraries/{id}, \
         get /projects/{id}, get /projects/{id}/cookies, get /projects/{id}/environments, get /projects/{id}/executions, \
         get /projects/{id}/export, get /projects/{id}/folders, get /projects/{id}/outputs, get /projects/{id}/releases, \
         get /projects/{id}/requests, get /projects/{id}/runs, get /projects/{id}/uploads, get /projects/{id}/values, \
         get /projects/{id}/values/preview, get /releases/{id}, get /requests/{id}, get /requests/{id}/curl, \
         post /requests/{id}/curl, get /requests/{id}/executions, post /requests/{id}/preview, get /runs/{id}, \
         get /runs/{id}/executions, get /scopes/{id}, post /scopes/{id}/preview, get /scopes/{id}/usage, \
         get /scopes/{id}/variables, get /variables/{id}, get /variablevalues, get /variablevalues/preview, \
         get /workspaces/{id}, get /workspaces/{id}/environments, get /workspaces/{id}/libraries, \
         get /workspaces/{id}/members, post /workspaces/{id}/parse-curl, get /workspaces/{id}/projects",
    ),
    (
        "runner",
        "delete /projects/{id}/cookies, delete /projects/{id}/cookies/{cookieId}, delete /projects/{id}/oauth-tokens, \
         delete /projects/{id}/outputs, post /projects/{id}/outputs, delete /projects/{id}/outputs/{outputId}, \
         post /projects/{id}/runs, post /requests/{id}/authorization, post /requests/{id}/authorization-url, \
         post /requests/{id}/execute, post /runs/{id}/cancel",
    ),
    (
        "editor",
        "delete /environments/{id}, patch /environments/{id}, post /environments/{id}/duplicate, delete /executions/{id}, \
         delete /folders/{id}, patch /folders/{id}, post /folders/{id}/duplicate, delete /libraries/{id}, \
         patch /libraries/{id}, delete /projects/{id}, patch /projects/{id}, post /projects/{id}/duplicate, \
         post /projects/{id}/environments, post /projects/{id}/folders, post /projects/{id}/releases, \
         post /projects/{id}/requests, post /projects/{id}/uploads, delete /releases/{id}, delete /requests/{id}, \
         patch /requests/{id}, post /requests/{id}/duplicate, post /scopes/{id}/variables, delete /uploads/{id}, \
         delete /variables/{id}, patch /variables/{id}, patch /workspaces/{id}, post /workspaces/{id}/environments, \
         post /workspaces/{id}/import, post /workspaces/{id}/libraries, post /workspaces/{id}/projects",
    ),
    (
        "owner",
        "delete /secret-stores/{id}, put /secret-stores/{id}, delete /tokens/{id}, post /variables/{id}/reveal, \
         delete /workspaces/{id}, get /workspaces/{id}/audit, post /workspaces/{id}/duplicate, \
         delete /workspaces/{id}/members/{userId}, put /workspaces/{id}/members/{userId}, \
         get /workspaces/{id}/secret-stores, post /workspaces/{id}/secret-stores, get /workspaces/{id}/tokens, \
         post /workspaces/{id}/tokens",
    ),
    (
        "admin",
        "get /audit, get /users, post /users, delete /users/{id}, post /users/{id}/invite",
    ),
];

/// A workspace with one thing of every kind, by the first segment of its routes.
fn furnish(server: &Server, user: &str) -> Value {
    let make = |path: String, body| server.post(&path, body).id();
    let workspace = make("/workspaces".into(), json!({"name": "W"}));
    let in_workspace = |what: &str, body| make(format!("/workspaces/{workspace}/{what}"), body);
    let project = in_workspace("projects", json!({"name": "P"}));
    let in_project = |what: &str, body| make(format!("/projects/{project}/{what}"), body);
    let request = in_project(
        "requests",
        json!({"name": "R", "url": format!("{}/healthz", server.url)}),
    );
    server.call(
        &format!("PUT /workspaces/{workspace}/members/{user}"),
        json!({"role": "viewer"}),
        200,
    );
    json!({
        "workspaces": workspace, "projects": project, "scopes": project, "requests": request, "users": user, "sessions": user,
        "environments": in_project("environments", json!({"name": "E"})),
        "folders": in_project("folders", json!({"name": "F"})),
        "releases": in_project("releases", json!({"version": "1"})),
        "uploads": in_project("uploads?name=a", json!({})),
        "runs": in_project("runs", json!({})),
        "libraries": in_workspace("libraries", json!({"name": "L"})),
        "tokens": in_workspace("tokens", json!({"name": "T", "role": "viewer"})),
        "secret-stores": in_workspace("secret-stores", json!({"kind": "vault", "url": CLOSED, "token": "fake-token"})),
        "variables": server.secret(&project, "key", CANARY),
        "executions": server.execute(&request, json!({})).id(),
    })
}

#[test]
fn every_route_is_walked_as_nobody_an_outsider_and_each_role() {
    let w = World::new();
    let user = w
        .post(
            "/users",
            json!({"name": "Someone", "email": "someone@example.test"}),
        )
        .id();
    let (outsider, document) = (w.member("owner"), w.get("/openapi.json"));
    let prepare = || {
        let ids = furnish(&w, &user);
        let path = format!("/workspaces/{}/tokens", ids["workspaces"].str());
        (
            ids,
            ROLES.map(|role| {
                w.with_token(w.post(&path, json!({"name": role, "role": role}))["token"].str())
            }),
        )
    };
    let (mut world, mut walked) = (prepare(), 0);
    for (path, item) in document["paths"].as_object().unwrap() {
        for method in item.as_object().unwrap().keys() {
            let route = format!("{method} {}", &path["/api/v1".len()..]);
            let listed = ROUTES
                .iter()
                .find(|(_, routes)| routes.split(", ").any(|it| it == route));
            let least = listed
                .unwrap_or_else(|| panic!("{route} is not classed in this test"))
                .0;
            let (ids, members) = &world;
            let mut line = format!("{} {path}", method.to_uppercase()).replace("{userId}", &user);
            for name in ["{id}", "{cookieId}", "{outputId}"] {
                line = line.replace(
                    name,
                    ids[path.split('/').nth(3).unwrap()]
                        .as_str()
                        .unwrap_or_default(),
                );
            }
            if path.contains("variablevalues") {
                line += &format!("?set={}", ids["libraries"].str());
            }
            let body = if route == "post /users" {
                r#"{"name": "N", "email": "n@example.test"}"#
            } else {
                "{}"
            };
            let status = |client: &Client| client.raw(&line, &[], body).status;
            walked += 1;
            if least == "open" {
                continue;
            }
            assert_eq!(
                [
                    status(&w.with_token("")),
                    status(&w.with_token("fake-wrong"))
                ],
                [401, 401],
                "{route}"
            );
            if least == "anyone" {
                assert_ne!(status(&outsider), 401, "{route}");
                continue;
            }
            assert_eq!(
                status(&outsider),
                if least == "admin" { 403 } else { 404 },
                "{route} as an outsider"
            );
            let enough = ROLES
                .iter()
                .position(|role| *role == least)
                .unwrap_or(ROLES.len());
            for (rank, role) in ROLES.iter().enumerate() {
                // The first delete that is allowed leaves nothing for the next role.
                let answer = if method == "delete" && rank > enough {
                    204
                } else {
                    status(&members[rank])
                };
                // Cookies and outputs are each member's own, and these members have none.
                let owns_none =
                    answer == 404 && (path.ends_with("{cookieId}") || path.ends_with("{outputId}"));
                let allowed = owns_none || (answer < 500 && ![401, 403, 404].contains(&answer));
                assert!(
                    if rank < enough {
                        answer == 403
                    } else {
                        allowed
                    },
                    "{route} as {role}: {answer}"
                );
            }
            if method == "delete" && !path.ends_with('s') {
                world = prepare();
            }
        }
    }
    assert_eq!(
        walked,
        ROUTES
            .iter()
            .map(|(_, routes)| routes.split(", ").count())
            .sum::<usize>()
    );
}

#[test]
fn a_runner_cannot_steer_a_request() {
    let (w, other) = (World::new(), Mock::start());
    w.secret(&w.staging, "key", CANARY);
    w.var(&w.project, "q", "saved");
    let (request, runner) = (
        w.request(json!({"query": rows(&[("q", "{{q}}")])})),
        w.member("runner"),
    );
    runner.refused(
        &format!("POST /requests/{request}/execute"),
        json!({"draft": {"url": other.url}}),
        403,
    );
    runner.execute(&request, json!({"overrides": rows(&[("q", "{{key}}")])}));
    assert_eq!(w.api.last().query(), json!([["q", "{{key}}"]]));

    let moved = runner.execute(
        &request,
        json!({"overrides": rows(&[("base", &other.url)])}),
    );
    assert_eq!(moved.ending(), ("blocked", "host_not_allowed"));
    let run = runner
        .post(&w.at("runs"), json!({"data": [{"base": other.url}]}))
        .id();
    eventually(|| w.get(&format!("/runs/{run}"))["status"] == "failed");
    let output = json!({"name": "base", "value": other.url, "workspaceEnvironmentId": w.shared, "projectEnvironmentId": w.staging});
    runner.post(&w.at("outputs"), output);
    assert_eq!(
        runner.execute(&request, json!({})).ending(),
        ("blocked", "host_not_allowed")
    );
    assert!(other.seen().is_empty());
}

#[test]
fn another_workspaces_id_in_a_body_is_not_found() {
    let w = World::new();
    let user = w
        .post(
            "/users",
            json!({"name": "Someone", "email": "someone@example.test"}),
        )
        .id();
    let (theirs, editor, request) = (furnish(&w, &user), w.member("editor"), w.request(json!({})));
    for (line, body) in [
        (
            format!("PATCH /requests/{request}"),
            json!({"projectEnvironmentId": theirs["environments"]}),
        ),
        (
            format!("PATCH /requests/{request}"),
            json!({"folderId": theirs["folders"]}),
        ),
        (
            format!("PATCH /projects/{}", w.project),
            json!({"libraryIds": [theirs["libraries"]]}),
        ),
        (
            format!("POST /requests/{request}/execute"),
            json!({"releaseId": theirs["releases"]}),
        ),
        (
            format!("POST {}", w.at("runs")),
            json!({"folderId": theirs["folders"]}),
        ),
        (
            format!(
                "POST /workspaces/{}/import?projectId={}",
                w.workspace,
                theirs["projects"].str()
            ),
            json!({}),
        ),
    ] {
        editor.refused(&line, body, 404);
    }
    assert!(w.api.seen().is_empty());
}

#[test]
fn a_protected_environment_asks_before_a_write_and_is_audited() {
    let w = World::new();
    w.patch(
        &format!("/environments/{}", w.staging),
        json!({"protected": true}),
    );
    let request = w.request(json!({"method": "DELETE"}));
    assert_eq!(
        w.execute(&request, json!({})).ending(),
        ("blocked", "confirmation_required")
    );
    assert_has(
        &w.cli("run Acme/Shop", &[]).exits(1).out,
        "confirmation_required",
    );
    assert!(w.api.seen().is_empty());
    w.cli("run Acme/Shop --confirm", &[]).exits(0);
    assert_eq!(
        w.items(&format!("/workspaces/{}/audit", w.workspace))[0]["action"],
        "execution.protected"
    );
}

#[test]
fn credits_run_out_for_one_token_alone() {
    let w = World::with(&["--rate-limit", "20"], &[]);
    let viewer = w.member("viewer");
    let answers: Vec<_> = (0..5)
        .map(|_| viewer.raw(&format!("GET /api/v1{}", w.at("values")), &[], ""))
        .collect();
    let refused = answers.iter().find(|answer| answer.status == 429).unwrap();
    assert!(answers[0].status == 200 && refused.header("Retry-After").parse::<u32>().unwrap() > 0);
    w.get("/me");
}
