//! What an edit of a variable records, and what it tells the caller of its consequences.

use crate::support::*;

const FAKE: &str = "fake-value-for-tests";

fn change(client: &Client, variable: &str, fields: Value) -> Value {
    client.patch(&format!("/variables/{variable}"), fields)
}

mod empty_secrets {
    use super::*;

    fn is_empty(fields: Value) -> Value {
        let w = World::new();
        let variable = w.define(&w.staging, fields);
        w.get(&format!("/variables/{variable}"))["empty"].take()
    }

    #[test]
    fn a_secret_with_no_text_is_empty() {
        assert_eq!(is_empty(json!({"name": "key", "secret": true})), true);
    }

    #[test]
    fn a_secret_of_one_character_is_not() {
        assert_eq!(
            is_empty(json!({"name": "key", "secret": true, "value": "x"})),
            false
        );
    }

    #[test]
    fn a_plain_variable_is_not() {
        assert_eq!(is_empty(json!({"name": "key", "value": ""})), false);
    }

    #[test]
    fn an_external_secret_is_not() {
        assert_eq!(
            is_empty(json!({"name": "key", "ref": "vault://kv/data/app#key"})),
            false
        );
    }

    #[test]
    fn what_was_read_can_be_sent_back() {
        let w = World::new();
        let variable = w.secret(&w.staging, "key", "");
        let read = w.get(&format!("/variables/{variable}"));

        assert_eq!(change(&w, &variable, read)["empty"], true);
    }
}

/// No reply says who wrote a value, so these read the database.
mod authors {
    use super::*;

    /// For each variable named `key`, oldest first: whether its value is from below owner.
    fn below_owner(w: &World) -> Vec<bool> {
        let sql = "SELECT traits FROM variable WHERE name = 'key' ORDER BY id";
        let mut marks = Vec::new();
        for traits in w.server.home.query(sql) {
            let options: Value = serde_json::from_str(&traits).unwrap();
            marks.push(options["belowOwner"] == true);
        }
        marks
    }

    #[test]
    fn an_editors_value_is_marked_until_an_owner_writes_one() {
        let w = World::new();
        let key = w.secret(&w.staging, "key", FAKE);
        assert_eq!(below_owner(&w), [false]);

        change(
            &w.member("editor"),
            &key,
            json!({"value": "fake-editors-value"}),
        );
        assert_eq!(below_owner(&w), [true]);

        change(&w, &key, json!({"value": FAKE}));
        assert_eq!(below_owner(&w), [false]);
    }

    #[test]
    fn a_value_that_an_editor_makes_secret_is_marked() {
        let w = World::new();
        let key = w.var(&w.staging, "key", FAKE);

        change(&w.member("editor"), &key, json!({"secret": true}));

        assert_eq!(below_owner(&w), [true]);
    }

    #[test]
    fn an_owner_clears_the_mark_by_binding_and_by_no_other_edit() {
        let w = World::new();
        let key = w.member("editor").secret(&w.staging, "key", FAKE);

        change(&w, &key, json!({"value": MASK, "description": "Reviewed"}));
        assert_eq!(below_owner(&w), [true]);

        change(&w, &key, json!({"hosts": ["api.example.test"]}));
        assert_eq!(below_owner(&w), [false]);
    }

    #[test]
    fn an_editor_who_narrows_and_copies_an_owners_secret_does_not_mark_it() {
        let w = World::new();
        let editor = w.member("editor");
        let bound = json!({"name": "key", "value": FAKE, "secret": true, "hosts": ["*.a.test"]});
        let key = w.define(&w.staging, bound);

        change(&editor, &key, json!({"hosts": ["api.a.test"]}));
        editor.post(&format!("/environments/{}/duplicate", w.staging), json!({}));

        assert_eq!(below_owner(&w), [false, false]);
    }

    #[test]
    fn an_owners_copy_keeps_the_mark() {
        let w = World::new();
        w.member("editor").secret(&w.staging, "key", FAKE);

        w.post(&format!("/environments/{}/duplicate", w.staging), json!({}));

        assert_eq!(below_owner(&w), [true, true]);
    }

    #[test]
    fn the_mark_is_neither_shown_nor_taken() {
        let w = World::new();
        let editor = w.member("editor");
        let key = editor.secret(&w.staging, "key", FAKE);

        assert_absent("belowOwner", &w.get(&format!("/variables/{key}")));
        assert_absent("belowOwner", &w.get(&w.at("export")));
        editor.refused(
            &format!("PATCH /variables/{key}"),
            json!({"belowOwner": false}),
            400,
        );
    }
}

mod releases {
    use super::*;

    fn release(w: &World, project: &str, version: &str) -> String {
        let path = format!("/projects/{project}/releases");
        w.post(&path, json!({"version": version})).id()
    }

    fn broken_by_deleting(w: &World, scope: &str) -> Value {
        w.get(&format!("/scopes/{scope}/usage"))["brokenReleases"].each("version")
    }

    #[test]
    fn a_variable_names_the_releases_that_hold_it_in_any_project() {
        let w = World::new();
        let projects = format!("/workspaces/{}/projects", w.workspace);
        let other_project = w.post(&projects, json!({"name": "Billing"})).id();
        release(&w, &w.project, "before");
        let key = w.var(&w.shared, "key", FAKE);
        release(&w, &w.project, "shop");
        release(&w, &other_project, "billing");

        let holding = w
            .member("viewer")
            .items(&format!("/variables/{key}/releases"));

        assert_eq!(holding.each("version"), json!(["billing", "shop"]));
    }

    #[test]
    fn a_scope_names_the_releases_that_refer_to_its_secrets() {
        let w = World::new();
        w.secret(&w.staging, "key", FAKE);
        w.var(&w.shared, "region", "eu");
        release(&w, &w.project, "1.0");

        assert_eq!(broken_by_deleting(&w, &w.staging), json!(["1.0"]));
        // A plain value stays frozen, and a project takes its releases with it.
        assert_eq!(broken_by_deleting(&w, &w.shared), json!([]));
        assert_eq!(broken_by_deleting(&w, &w.project), json!([]));
    }
}

mod audit {
    use super::*;

    #[track_caller]
    fn assert_last_entry(w: &World, action: &str, target: &str, place: &str) {
        let entry = w.items(&format!("/workspaces/{}/audit", w.workspace))[0].take();
        assert_eq!(entry["action"], action);
        assert_eq!(entry["targetName"], target);
        assert_eq!(entry["place"], place);
    }

    #[test]
    fn a_secrets_entries_say_where_it_is() {
        let w = World::new();

        let key = w.secret(&w.staging, "key", FAKE);
        assert_last_entry(&w, "variable.create", "key", "Shop / Staging");

        w.delete(&format!("/variables/{key}"));
        assert_last_entry(&w, "variable.delete", "key", "Shop / Staging");
    }

    #[test]
    fn deleting_a_release_is_recorded() {
        let w = World::new();
        let release = w.post(&w.at("releases"), json!({"version": "1.0"})).id();

        w.delete(&format!("/releases/{release}"));

        assert_last_entry(&w, "release.delete", "1.0", "Shop");
    }

    #[test]
    fn deleting_an_upload_is_recorded() {
        let w = World::new();
        let upload = w.post(&w.at("uploads?name=note.json"), json!({})).id();

        w.delete(&format!("/uploads/{upload}"));

        assert_last_entry(&w, "upload.delete", "note.json", "Shop");
    }
}
