//! What was shown is what is sent, or nothing is.

use crate::support::*;

/// A request that uses a value of each kind.
struct Scene {
    world: World,
    folder: String,
    request: String,
    amount: String,
    key: String,
    upload: String,
}

impl Scene {
    fn new() -> Self {
        let world = World::new();
        let amount = world.var(&world.staging, "amount", "5");
        let key = world.secret(&world.project, "key", CANARY);
        let upload = world.post(&world.at("uploads?name=a"), json!("text")).id();
        let folder = world.folder(json!({"name": "F"}));
        let request = world.request(json!({
            "folderId": folder,
            "method": "POST",
            "url": "{{base}}/pay/{{amount}}?id={{$uuid}}&at={{$timestamp}}",
            "headers": rows(&[("X-All", "{{key}} {{order}} {{token}}")]),
            "body": {"type": "file", "fileId": upload},
        }));

        let scene = Self {
            world,
            folder,
            request,
            amount,
            key,
            upload,
        };
        scene.set_output(json!({"name": "order", "value": "A-17", "secret": false}));
        scene.set_output(json!({"name": "token", "value": "fake-token-1", "secret": true}));
        scene
    }

    fn set_output(&self, fields: Value) {
        self.world.post(
            &self.world.at("outputs"),
            self.world.in_environments(fields),
        );
    }

    fn edit(&self, collection: &str, id: &str, changes: Value) {
        self.world.patch(&format!("/{collection}/{id}"), changes);
    }

    fn edit_request(&self, changes: Value) {
        self.edit("requests", &self.request, changes);
    }

    fn fingerprint(&self, call: Value) -> Value {
        self.world.preview(&self.request, call)["fingerprint"].take()
    }
}

type Edit = fn(&Scene);

#[test]
fn it_changes_with_all_that_decides_what_is_sent() {
    let scene = Scene::new();
    let edits: [Case<Edit, ()>; _] = [
        case(
            "the method",
            |scene| scene.edit_request(json!({"method": "DELETE"})),
            (),
        ),
        case(
            "a setting",
            |scene| scene.edit_request(json!({"settings": {"verifyTls": false}})),
            (),
        ),
        case(
            "a value",
            |scene| scene.edit("variables", &scene.amount, json!({"value": "5000"})),
            (),
        ),
        case(
            "a secret's value",
            |scene| scene.edit("variables", &scene.key, json!({"value": "fake-new"})),
            (),
        ),
        case(
            "a stronger definition",
            |scene| drop(scene.world.var(&scene.request, "amount", "1")),
            (),
        ),
        case(
            "a plain output",
            |scene| scene.set_output(json!({"name": "order", "value": "B-1", "secret": false})),
            (),
        ),
        case(
            "inherited auth",
            |scene| {
                scene
                    .world
                    .edit_project(json!({"auth": {"type": "bearer", "token": "{{key}}"}}))
            },
            (),
        ),
        case(
            "an inherited script",
            |scene| scene.edit("folders", &scene.folder, json!({"scripts": {"post": "1"}})),
            (),
        ),
        case(
            "protection",
            |scene| scene.world.edit_staging(json!({"protected": true})),
            (),
        ),
        case(
            "a deleted environment",
            |scene| {
                scene
                    .world
                    .delete(&format!("/environments/{}", scene.world.shared))
            },
            (),
        ),
        case(
            "a deleted upload",
            |scene| scene.world.delete(&format!("/uploads/{}", scene.upload)),
            (),
        ),
    ];

    check_cases(edits, |edit, ()| {
        let shown = scene.fingerprint(json!({}));
        edit(&scene);
        assert_ne!(scene.fingerprint(json!({})), shown);
    });
}

#[test]
fn it_stays_with_all_else() {
    let scene = Scene::new();
    let with_cookie = Reply::bytes("").header("Set-Cookie", "visit=1; Path=/");
    scene.world.api.on("/x", with_cookie);
    let shown = scene.fingerprint(json!({}));
    let edits: [Case<Edit, ()>; _] = [
        case("generated values", |_| {}, ()),
        case(
            "its name and place",
            |scene| scene.edit_request(json!({"name": "New", "folderId": null})),
            (),
        ),
        case(
            "a disabled row",
            |scene| scene.edit_request(json!({"query": [{"name": "a", "enabled": false}]})),
            (),
        ),
        case(
            "an unused variable",
            |scene| drop(scene.world.var(&scene.world.project, "other", "1")),
            (),
        ),
        case(
            "another request, and its cookie",
            |scene| drop(scene.world.send(json!({}))),
            (),
        ),
        case(
            "a secret output",
            |scene| {
                scene.set_output(json!({"name": "token", "value": "fake-token-2", "secret": true}))
            },
            (),
        ),
    ];

    check_cases(edits, |edit, ()| {
        edit(&scene);
        assert_eq!(scene.fingerprint(json!({})), shown);
    });
    let restarted = Server::start(&scene.world.home, &[], &[]);
    assert_eq!(
        restarted.preview(&scene.request, json!({}))["fingerprint"],
        shown
    );
}

#[test]
fn only_a_plain_overrides_text_goes_into_it() {
    let scene = Scene::new();
    let with = |name, value| scene.fingerprint(json!({"overrides": rows(&[(name, value)])}));

    assert_ne!(with("amount", "1"), with("amount", "2"));
    assert_eq!(with("key", "fake-one"), with("key", "fake-two"));
}

#[test]
fn a_stored_secrets_text_does_not_go_into_it() {
    let world = World::on(Server::start(
        &Home::sqlite(),
        &[],
        &[("HUSHPOST_MASTER_KEY", MASTER_KEY)],
    ));
    let key = world.secret(&world.project, "key", CANARY);
    let request = world.request(json!({"headers": rows(&[("X-Key", "{{key}}")])}));
    let twin_home = Home::sqlite();
    world.home.cli("backup copy.db", &[]).exits(0);
    twin_home.write(
        "data/hushpost.db",
        std::fs::read(world.home.path("copy.db")).unwrap(),
    );
    let twin = Server::start(&twin_home, &[], &[("HUSHPOST_MASTER_KEY", MASTER_KEY)]);

    world.patch(&format!("/variables/{key}"), json!({"value": "fake-one"}));
    twin.patch(
        &format!("/variables/{key}"),
        json!({"value": "fake-another"}),
    );

    let fingerprint = |server: &Server| server.preview(&request, json!({}))["fingerprint"].take();
    assert_eq!(fingerprint(&world), fingerprint(&twin));
}

#[test]
fn under_a_release_it_follows_the_secrets_and_not_the_frozen_values() {
    let scene = Scene::new();
    let release = scene
        .world
        .post(&scene.world.at("releases"), json!({"version": "1"}))
        .id();
    let fingerprint = || scene.fingerprint(json!({"releaseId": release}));
    let shown = fingerprint();

    scene.edit("variables", &scene.amount, json!({"value": "5000"}));
    assert_eq!(fingerprint(), shown);

    scene.edit("variables", &scene.key, json!({"value": "fake-new"}));
    assert_ne!(fingerprint(), shown);
}

#[test]
fn a_draft_is_sent_under_its_own_fingerprint() {
    let scene = Scene::new();
    let draft = json!({"method": "PUT"});
    let shown = scene.fingerprint(json!({"draft": draft}));

    scene
        .world
        .execute(&scene.request, json!({"draft": draft, "expect": shown}));

    assert_eq!(scene.world.api.last().method, "PUT");
}

#[test]
fn a_stale_send_runs_no_script_and_leaves_no_history() {
    let scene = Scene::new();
    let world = &scene.world;
    let script = format!("pm.sendRequest('{}/from-script')", world.api.url);
    scene.edit_request(json!({"scripts": {"pre": script}}));
    let shown = scene.fingerprint(json!({}));
    scene.edit("variables", &scene.amount, json!({"value": "5000"}));

    let line = format!("POST /requests/{}/execute", scene.request);
    let refusal = world.call(&line, json!({"expect": shown}), 412);

    assert_eq!(refusal["code"], "stale");
    world.api.assert_untouched();
    assert_eq!(world.items(&world.at("executions")), json!([]));
}
