//! Libraries, tags, flat values and releases.

use crate::support::*;

fn library(w: &World, name: &str, parent: Option<&str>) -> String {
    w.post(
        &format!("/workspaces/{}/libraries", w.workspace),
        json!({"name": name, "parentId": parent}),
    )
    .id()
}

fn tagged(w: &World, library: &str, name: &str, value: &str, tags: &[&str]) -> String {
    w.define(library, json!({"name": name, "value": value, "tags": tags}))
}

#[test]
fn the_heaviest_match_wins_then_the_child() {
    let w = World::new();
    let parent = library(&w, "Defaults", None);
    let child = library(&w, "Shop", Some(&parent));
    tagged(&w, &parent, "Host", "parent", &[]);
    tagged(&w, &child, "Host", "child", &[]);
    tagged(&w, &parent, "Host", "eu", &["Region/EU"]);
    tagged(&w, &child, "Host", "big-a", &["Tenant/a", "Size/big"]);
    let host = |tags: &str| w.items(&format!("/variablevalues?set={child}{tags}"))["Host"].take();
    let all = "&tag=region/eu&tag=Tenant/a&tag=Size/big";
    assert_eq!(
        [
            host(""),
            host("&tag=Tenant/a"),
            host("&tag=Region/EU"),
            host(all)
        ],
        ["child", "child", "eu", "big-a"]
    );
    w.patch(
        &format!("/workspaces/{}", w.workspace),
        json!({"tagWeights": {"Region": 3}}),
    );
    assert_eq!(host(all), "eu");

    w.patch(
        &format!("/projects/{}", w.project),
        json!({"libraryIds": [child]}),
    );
    w.patch(
        &format!("/environments/{}", w.staging),
        json!({"tags": ["Region/EU"]}),
    );
    w.send(json!({"url": "{{base}}/{{Host}}"}));
    assert_eq!(w.api.paths(), ["/eu"]);
}

#[test]
fn bad_tags_loops_and_twins_are_refused_and_change_nothing() {
    let w = World::new();
    let parent = library(&w, "Parent", None);
    let child = library(&w, "Child", Some(&parent));
    tagged(&w, &parent, "a", "@[B]", &["Region/EU", "Size/big"]);
    let add = format!("POST /scopes/{child}/variables");
    assert_has(
        &w.refused(&add, json!({"name": "x", "tags": ["EU"]}), 400),
        "Group/Tag",
    );
    assert_has(
        &w.refused(&add, json!({"name": "b", "value": "${{ vars.a }}"}), 400),
        "b",
    );
    w.refused(
        &format!("POST /scopes/{parent}/variables"),
        json!({"name": "A", "tags": ["size/BIG", "Region/EU"]}),
        409,
    );
    w.refused(
        &format!("PATCH /libraries/{parent}"),
        json!({"parentId": child}),
        400,
    );
    w.refused(&format!("DELETE /libraries/{parent}"), Value::Null, 409);
    w.refused("GET /variablevalues", Value::Null, 400);
    w.refused(
        &format!(
            "GET /variablevalues?set={child}&set={}",
            uuid::Uuid::now_v7()
        ),
        Value::Null,
        404,
    );
    assert_eq!(w.items(&format!("/scopes/{child}/variables")), json!([]));
}

#[test]
fn a_secret_gives_a_hint_unless_the_caller_may_read_it() {
    let w = World::new();
    let set = library(&w, "Set", None);
    w.secret(&set, "Password", SECRET);
    w.var(&set, "Dsn", "db://app:@[password]@[none]");
    let path = format!("/variablevalues?set={set}");
    let hints = w.items(&path);
    assert!(
        hints["Dsn"].str().starts_with(MASK)
            && hints["Dsn"].str().len() == 14
            && hints["Dsn"] != hints["Password"]
    );
    assert_eq!(
        w.items(&format!(
            "/variablevalues/preview?set={set}&substitute=false"
        ))["Password"]["value"],
        ""
    );
    w.member("editor")
        .refused(&format!("GET {path}&reveal=true"), Value::Null, 403);
    w.assert_nowhere(CANARY);

    let deploy = json!({"name": "Deploy", "role": "viewer", "readSecrets": true});
    let deploy =
        w.with_token(w.post(&format!("/workspaces/{}/tokens", w.workspace), deploy)["token"].str());
    assert_eq!(
        deploy.items(&format!("{path}&reveal=true"))["Dsn"],
        format!("db://app:{SECRET}@[none]")
    );
    assert_eq!(
        w.items(&format!("/workspaces/{}/audit", w.workspace))[0]["actor"],
        "Deploy"
    );

    w.var(&set, "Broken", "{{nowhere}}");
    assert_eq!(
        w.call(&format!("GET {path}"), Value::Null, 422)["names"],
        json!(["nowhere"])
    );
}

#[test]
fn a_release_freezes_values_and_follows_secrets() {
    let w = World::new();
    let (size, key) = (
        w.var(&w.staging, "size", "old"),
        w.secret(&w.project, "key", "fake-first-key"),
    );
    let release = w
        .post(
            &w.at("releases"),
            json!({"version": "1.2", "data": {"build": {"n": 7}}}),
        )
        .id();
    w.patch(&format!("/variables/{size}"), json!({"value": "new"}));
    w.patch(
        &format!("/variables/{key}"),
        json!({"value": "fake-second-key"}),
    );
    w.var(&w.project, "added", "later");
    let request =
        w.request(json!({"url": "{{base}}/{{size}}/{{key}}/{{added}}/{{$release.version}}"}));
    w.execute(&request, json!({"releaseId": release}));
    assert_eq!(w.api.paths(), ["/old/fake-second-key/later/1.2"]);

    w.delete(&format!("/variables/{key}"));
    assert_eq!(
        w.execute(&request, json!({"releaseId": release})).ending(),
        ("blocked", "secret_unavailable")
    );
}

#[test]
fn turning_a_variable_secret_wipes_it_from_releases() {
    let w = World::on(Server::start(&Home::sqlite(), &[], &[]));
    let variable = w.var(&w.project, "key", CANARY);
    w.post(&w.at("releases"), json!({"version": "1"}));
    w.patch(&format!("/variables/{variable}"), json!({"secret": true}));
    assert!(!holds(&w.home.disk(), CANARY));
}
