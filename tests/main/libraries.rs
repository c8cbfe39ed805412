//! Libraries, tags, flat values and releases.

use crate::support::*;

fn library(world: &World, name: &str) -> String {
    world.create_named(&world.in_workspace("libraries"), name)
}

/// A library and its child, which both define `Host`, with and without tags.
struct Family {
    world: World,
    parent: String,
    child: String,
}

impl Family {
    fn new() -> Self {
        let world = World::new();
        let parent = library(&world, "Defaults");
        let fields = json!({"name": "Shop", "parentId": parent});
        let child = world.post(&world.in_workspace("libraries"), fields).id();

        let define_host = |library: &str, value: &str, tags: &[&str]| {
            let fields = json!({"name": "Host", "value": value, "tags": tags});
            world.define(library, fields);
        };
        define_host(&parent, "parent", &[]);
        define_host(&child, "child", &[]);
        define_host(&parent, "eu", &["Region/EU"]);
        define_host(&child, "big-a", &["Tenant/a", "Size/big"]);
        Self {
            world,
            parent,
            child,
        }
    }

    fn host_for(&self, tags: &[&str]) -> Value {
        let mut path = format!("/variablevalues?set={}", self.child);
        for tag in tags {
            path += &format!("&tag={tag}");
        }
        self.world.items(&path)["Host"].take()
    }
}

#[test]
fn the_value_with_the_most_matching_tags_wins_then_the_child() {
    let family = Family::new();
    let cases = [
        case("no tag", vec![], "child"),
        case("half of a value's tags", vec!["Tenant/a"], "child"),
        case("a tag of the parent's", vec!["Region/EU"], "eu"),
        case(
            "two tags against one",
            vec!["region/eu", "Tenant/a", "Size/big"],
            "big-a",
        ),
    ];
    check_cases(cases, |tags, host| assert_eq!(family.host_for(&tags), host));
}

#[test]
fn a_heavy_tag_beats_two_light_ones_in_any_case() {
    let family = Family::new();
    let workspace = format!("/workspaces/{}", family.world.workspace);
    let weights = json!({"tagWeights": {"Region": 3}});
    family.world.patch(&workspace, weights);

    let host = family.host_for(&["region/eu", "Tenant/a", "Size/big"]);

    assert_eq!(host, "eu");
}

#[test]
fn a_request_asks_its_libraries_for_its_environments_tags() {
    let Family { world, child, .. } = Family::new();
    world.edit_project(json!({"libraryIds": [child]}));
    world.edit_staging(json!({"tags": ["Region/EU"]}));
    world.send(json!({"url": "{{base}}/{{Host}}"}));
    assert_eq!(world.api.paths(), ["/eu"]);
}

#[test]
fn a_bad_tag_or_a_loop_of_values_is_refused_and_changes_nothing() {
    let family = Family::new();
    let world = &family.world;
    let tagged = json!({"name": "a", "value": "@[B]", "tags": ["Region/EU", "Size/big"]});
    world.define(&family.parent, tagged);
    let before = world.variables(&family.child);

    let cases = [
        case(
            "a tag with no group",
            json!({"name": "x", "tags": ["EU"]}),
            "`tags[0]` must be written Group/Tag, such as Region/EU.",
        ),
        case(
            "a loop through the parent",
            json!({"name": "b", "value": "${{ vars.a }}"}),
            "This would close a loop of values: b → a → b.",
        ),
    ];
    let line = format!("POST /scopes/{}/variables", family.child);
    check_cases(cases, |fields, message| {
        assert_eq!(world.refused(&line, fields, 400), message);
    });
    assert_eq!(world.variables(&family.child), before);
}

#[test]
fn a_name_is_taken_for_the_same_tags_in_any_order_and_case() {
    let Family { world, child, .. } = Family::new();
    let line = format!("POST /scopes/{child}/variables");
    let twin = json!({"name": "HOST", "tags": ["size/BIG", "Tenant/a"]});
    assert_eq!(
        world.refused(&line, twin, 409),
        "This scope already has `HOST` with these tags, ignoring case."
    );
}

#[test]
fn a_library_cannot_become_its_childs_child() {
    let family = Family::new();
    let line = format!("PATCH /libraries/{}", family.parent);
    let change = json!({"parentId": family.child});
    assert_eq!(
        family.world.refused(&line, change, 400),
        "`parentId` would put this library inside itself."
    );
}

#[test]
fn a_parent_cannot_be_deleted() {
    let Family { world, parent, .. } = Family::new();
    assert_eq!(
        world.refused(&format!("DELETE /libraries/{parent}"), Value::Null, 409),
        "This library is the parent of Shop. Give that one another parent first."
    );
}

#[test]
fn flat_values_take_libraries_that_exist() {
    let Family { world, child, .. } = Family::new();
    assert_eq!(
        world.refused("GET /variablevalues", Value::Null, 400),
        "Give at least one `set`, the id of a library."
    );

    let unknown = uuid::Uuid::now_v7();
    let line = format!("GET /variablevalues?set={child}&set={unknown}");
    assert_eq!(
        world.refused(&line, Value::Null, 404),
        "There is no such library."
    );
}

/// Makes a library in which `Dsn` embeds the secret `Password`, and returns its id.
fn library_with_a_secret(world: &World) -> String {
    let library = library(world, "Set");
    world.secret(&library, "Password", SECRET);
    world.var(&library, "Dsn", "db://app:@[password]@[none]");
    library
}

#[test]
fn a_flat_secret_is_a_mask_with_a_hint_of_its_own() {
    let world = World::new();
    let library = library_with_a_secret(&world);

    let values = world.items(&format!("/variablevalues?set={library}"));
    let hint = values["Dsn"].str().strip_prefix(MASK).unwrap();
    assert_eq!(hint.len(), 6);
    assert_ne!(values["Dsn"], values["Password"]);

    let preview = format!("/variablevalues/preview?set={library}&substitute=false");
    assert_eq!(world.items(&preview)["Password"]["value"], "");
    world.assert_nowhere(CANARY);
}

#[test]
fn an_editor_cannot_reveal_flat_values() {
    let world = World::new();
    let library = library_with_a_secret(&world);
    let line = format!("GET /variablevalues?set={library}&reveal=true");

    let refusal = world.member("editor").refused(&line, Value::Null, 403);

    assert_eq!(
        refusal,
        "Without a token that has `readSecrets`, reading secrets takes the owner role. \
         Yours here is editor."
    );
    world.assert_nowhere(CANARY);
}

#[test]
fn a_token_that_may_read_secrets_reveals_flat_values_and_is_audited() {
    let world = World::new();
    let library = library_with_a_secret(&world);
    let fields = json!({"name": "Deploy", "role": "viewer", "readSecrets": true});
    let issued = world.post(&world.in_workspace("tokens"), fields);
    let deploy = world.with_token(issued["token"].str());

    let values = deploy.items(&format!("/variablevalues?set={library}&reveal=true"));

    assert_eq!(values["Dsn"], format!("db://app:{SECRET}@[none]"));
    let newest = &world.items(&world.in_workspace("audit"))[0];
    assert_eq!(newest["actor"], "Deploy");
    assert_eq!(newest["action"], "values.reveal");
}

#[test]
fn flat_values_with_an_unresolved_name_are_refused() {
    let world = World::new();
    let library = library(&world, "Set");
    world.var(&library, "Broken", "{{nowhere}}");
    let line = format!("GET /variablevalues?set={library}");
    let problem = world.call(&line, Value::Null, 422);
    assert_eq!(problem["names"], json!(["nowhere"]));
}

fn make_release(world: &World) -> String {
    let fields = json!({"version": "1.2", "data": {"build": {"n": 7}}});
    world.post(&world.at("releases"), fields).id()
}

#[test]
fn a_release_freezes_values_and_follows_secrets() {
    let world = World::new();
    let size = world.var(&world.staging, "size", "old");
    let key = world.secret(&world.project, "key", "fake-first-key");
    let release = make_release(&world);
    world.patch(&format!("/variables/{size}"), json!({"value": "new"}));
    let new_key = json!({"value": "fake-second-key"});
    world.patch(&format!("/variables/{key}"), new_key);
    world.var(&world.project, "added", "later");
    let url = "{{base}}/{{size}}/{{key}}/{{added}}/{{$release.version}}";
    let request = world.request(json!({"url": url}));

    world.execute(&request, json!({"releaseId": release}));

    assert_eq!(world.api.paths(), ["/old/fake-second-key/later/1.2"]);
}

#[test]
fn a_release_whose_secret_was_deleted_blocks_the_send() {
    let world = World::new();
    let key = world.secret(&world.project, "key", "fake-first-key");
    let release = make_release(&world);
    world.delete(&format!("/variables/{key}"));
    let request = world.request(json!({"url": "{{base}}/{{key}}"}));

    let execution = world.execute(&request, json!({"releaseId": release}));

    assert_eq!(execution.ending(), ("blocked", "secret_unavailable"));
}

#[test]
fn turning_a_variable_secret_wipes_it_from_releases() {
    let world = World::on(Server::start(&Home::sqlite(), &[], &[]));
    let variable = world.var(&world.project, "key", CANARY);
    make_release(&world);
    world.patch(&format!("/variables/{variable}"), json!({"secret": true}));
    assert!(!holds(&world.home.disk(), CANARY));
}

#[test]
fn a_weight_with_a_fraction_is_refused() {
    let world = World::new();
    let line = format!("PATCH /workspaces/{}", world.workspace);

    let refusal = world.refused(&line, json!({"tagWeights": {"Region": 2.5}}), 400);

    assert_eq!(
        refusal,
        "`tagWeights.Region` is wrong: expected a whole number in its range."
    );
}
