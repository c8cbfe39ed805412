use crate::support::*;

#[test]
fn a_copy_of_a_workspace_shares_no_id_with_it() {
    let w = World::new();
    w.secret(&w.staging, "key", SECRET);
    // A parent that is newer than its child must still be inserted first.
    let inner = w.folder(json!({"name": "Inner"}));
    let outer = w.folder(json!({"name": "Outer", "auth": {"type": "bearer", "token": "{{key}}"}}));
    w.patch(&format!("/folders/{inner}"), json!({"parentId": outer}));
    w.send(json!({"folderId": inner, "captures": [{"name": "status", "from": "status"}]}));

    let copy = w.post(&format!("/workspaces/{}/duplicate", w.workspace), json!({}));
    assert_eq!(copy["name"], "Acme copy");
    w.delete(&format!("/workspaces/{}", w.workspace));
    let project = w
        .items(&format!("/workspaces/{}/projects", copy.id()))
        .named("Shop")
        .id();
    for left_behind in ["executions", "outputs"] {
        assert_eq!(
            w.items(&format!("/projects/{project}/{left_behind}")),
            json!([])
        );
    }
    w.execute(
        &w.items(&format!("/projects/{project}/requests"))[0].id(),
        json!({}),
    );
    assert_eq!(
        (w.api.seen().len(), w.api.last().header("Authorization")),
        (2, &*format!("Bearer {SECRET}"))
    );
}

#[test]
fn ids_that_point_outside_a_copy_stay() {
    let w = World::new();
    let folder = w.folder(json!({"name": "F"}));
    let request = w.request(json!({"folderId": folder}));
    w.request(json!({"name": "Last"}));
    w.var(&request, "own", "original");

    let project = w
        .post(
            &format!("/projects/{}/duplicate", w.project),
            json!({"name": "Two"}),
        )
        .id();
    let copy = &w.items(&format!("/projects/{project}/requests"))[0];
    assert_eq!(copy["workspaceEnvironmentId"], w.shared);
    assert_eq!(
        copy["projectEnvironmentId"],
        w.items(&format!("/projects/{project}/environments"))[0]["id"]
    );

    let twin = w
        .post(&format!("/requests/{request}/duplicate"), json!({}))
        .id();
    let own = |scope: &str| w.items(&format!("/scopes/{scope}/variables"))[0].clone();
    w.patch(
        &format!("/variables/{}", own(&twin).id()),
        json!({"value": "changed"}),
    );
    assert_eq!(own(&request)["value"], "original");
    w.post(&format!("/folders/{folder}/duplicate"), json!({}));
    assert_eq!(
        w.items(&w.at("requests")).each("name"),
        json!(["R", "R copy", "R", "R copy", "Last"])
    );
}

/// A new table fails this until someone decides whether a duplicate includes it, and sees that a delete empties it.
#[test]
fn every_table_is_classed_and_a_deleted_workspace_leaves_nothing() {
    let copied = ["scope", "secret_store", "upload", "variable"];
    let left_behind = [
        "execution",
        "execution_override",
        "execution_part",
        "output",
        "release",
        "release_value",
        "member",
        "run",
    ];
    let global = [
        "account",
        "audit_entry",
        "credential",
        "data_key",
        "seaql_migrations",
    ];
    let w = World::new();
    let mut classed = [&copied[..], &left_behind, &global].concat();
    let mut tables = w.home.tables();
    classed.sort();
    tables.sort();
    assert_eq!(tables, classed);

    w.execute(
        &w.request(json!({"captures": [{"name": "s", "from": "status"}]})),
        json!({"overrides": rows(&[("a", "b")])}),
    );
    w.post(&w.at("releases"), json!({"version": "1"}));
    w.post(&w.at("uploads?name=a.txt"), json!("content"));
    w.post(
        &format!("/workspaces/{}/tokens", w.workspace),
        json!({"name": "ci", "role": "runner"}),
    );
    let run = format!("/runs/{}", w.post(&w.at("runs"), json!({})).id());
    eventually(|| w.get(&run)["status"] == "passed");
    w.post(
        &format!("/workspaces/{}/secret-stores", w.workspace),
        json!({"kind": "vault", "url": CLOSED, "token": "fake"}),
    );
    w.delete(&format!("/workspaces/{}", w.workspace));
    for table in copied.iter().chain(&left_behind) {
        assert_eq!(
            w.home
                .query(&format!("SELECT CAST(count(*) AS text) FROM {table}")),
            ["0"],
            "{table}"
        );
    }
}
