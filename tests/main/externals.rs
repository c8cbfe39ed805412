//! Secrets that are fetched from a store. tests/peers tries the real Vault and moto.

use crate::support::*;

fn with_vault(w: &World) -> Mock {
    let vault = Mock::start();
    let pairs = json!({"data": {"data": {"user": "fake-user-name", "password": SECRET}, "metadata": {"version": 1}}});
    vault.on("/v1/kv/data/app", Reply::json(pairs));
    let store = json!({"kind": "vault", "url": vault.url, "token": "fake-vault-token", "namespace": "team"});
    w.post(&format!("/workspaces/{}/secret-stores", w.workspace), store);
    for name in ["user", "password", "absent"] {
        w.define(
            &w.staging,
            json!({"name": name, "ref": format!("vault://kv/data/app#{name}")}),
        );
    }
    vault
}

#[test]
fn a_secret_is_fetched_once_for_a_run_and_never_for_a_preview() {
    let w = World::new();
    let vault = with_vault(&w);
    w.api
        .on_each("/x", |seen| Reply::bytes(seen.header("X-Key")));
    let request =
        w.request(json!({"headers": rows(&[("X-User", "{{user}}"), ("X-Key", "{{password}}")])}));
    assert_eq!(w.preview(&request, json!({}))["ready"], true);
    assert!(vault.seen().is_empty());

    assert_eq!(w.run(json!({"iterations": 3}))["status"], "passed");
    assert_eq!(
        (vault.seen().len(), w.api.last().header("X-Key")),
        (1, SECRET)
    );
    assert_eq!(
        ["X-Vault-Token", "X-Vault-Namespace"].map(|it| vault.last().header(it).to_owned()),
        ["fake-vault-token", "team"]
    );
    w.assert_nowhere(CANARY);
    w.assert_nowhere("fake-vault-token");
}

#[test]
fn a_store_that_refuses_or_lacks_the_key_blocks_the_send() {
    let w = World::new();
    let vault = with_vault(&w);
    let cause = |name: &str| {
        let execution = w.attempt(json!({"url": format!("{{{{base}}}}/{{{{{name}}}}}")}));
        assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
        execution["error"]["message"].str().to_owned()
    };
    assert_has(&cause("absent"), "without the key `absent`");
    vault.on(
        "/v1/kv/data/app",
        Reply::json(json!({"errors": ["fake-vault-token: permission denied"]})).status(403),
    );
    assert_has(&cause("password"), "403: ********: permission denied");
    assert!(w.api.seen().is_empty());
}

#[test]
fn only_an_owner_sets_a_reference_and_it_must_be_sound() {
    let w = World::new();
    let add = format!("POST /scopes/{}/variables", w.project);
    w.member("editor").refused(
        &add,
        json!({"name": "a", "ref": "vault://kv/data/app#a"}),
        403,
    );
    for reference in [
        "vault://kv/../sys/x",
        "file:///x/y",
        "aws-sm://a.b/c",
        "vault://kv",
    ] {
        assert_has(
            &w.refused(&add, json!({"name": "a", "ref": reference}), 400),
            "`ref`",
        );
    }
}
