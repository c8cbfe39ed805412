//! A server keeps what it has read for a call. The very next call still sees each change, also one
//! that was made through another server on the same database.

use crate::support::*;

/// An editor who has just sent a request through the first of two servers.
struct Sending {
    world: World,
    other_server: Server,
    editor: Person,
    request: String,
}

impl Sending {
    fn new() -> Self {
        let world = World::new();
        let other_server = Server::start(&world.home, &[], &[]);
        let editor = world.person("editor", "editor");
        let request = world.request(json!({}));
        editor.client.execute(&request, json!({}));
        Self {
            world,
            other_server,
            editor,
            request,
        }
    }

    fn status_of_next_send(&self) -> u16 {
        let line = format!("POST /requests/{}/execute", self.request);
        self.editor.client.answer(&line, "{}").status
    }

    fn url_of_next_send(&self) -> String {
        let execution = self.editor.client.execute(&self.request, json!({}));
        execution["request"]["url"].str().to_owned()
    }

    fn editor_on_other_server(&self) -> Client {
        self.other_server.with_token(&self.editor.client.token)
    }
}

#[test]
fn a_revoked_token_ends_at_once() {
    let sending = Sending::new();
    let token = sending.editor.client.items("/me/tokens")[0].id();
    assert_eq!(sending.status_of_next_send(), 201);

    let elsewhere = sending.editor_on_other_server();
    elsewhere.delete(&format!("/tokens/{token}"));

    assert_eq!(sending.status_of_next_send(), 401);
}

#[test]
fn a_lowered_role_holds_at_once() {
    let sending = Sending::new();

    let line = format!("PUT {}", sending.editor.membership);
    let viewer = json!({"role": "viewer"});
    sending.other_server.call(&line, viewer, 200);

    assert_eq!(sending.status_of_next_send(), 403);
}

#[test]
fn a_removed_member_is_out_at_once() {
    let sending = Sending::new();

    sending.other_server.delete(&sending.editor.membership);

    assert_eq!(sending.status_of_next_send(), 404);
}

#[test]
fn an_edit_is_sent_at_once() {
    let sending = Sending::new();

    let path = format!("/requests/{}", sending.request);
    let edit = json!({"url": "{{base}}/edited"});
    sending.other_server.patch(&path, edit);

    let expected = format!("{}/edited", sending.world.api.url);
    assert_eq!(sending.url_of_next_send(), expected);
}

#[test]
fn a_captured_value_is_used_at_once() {
    let mut sending = Sending::new();
    let world = &sending.world;
    world.var(&world.workspace, "status", "none");
    let captures = json!([{"name": "status", "from": "status"}]);
    let capturing = world.request(json!({"captures": captures}));
    sending.request = world.request(json!({"url": "{{base}}/{{status}}"}));
    assert_eq!(
        sending.url_of_next_send(),
        format!("{}/none", world.api.url)
    );

    let elsewhere = sending.editor_on_other_server();
    elsewhere.execute(&capturing, json!({}));

    assert_eq!(sending.url_of_next_send(), format!("{}/200", world.api.url));
}

#[test]
fn a_change_that_is_made_in_the_database_itself_shows_soon() {
    let sending = Sending::new();

    let change = "UPDATE member SET role = 'viewer' RETURNING role";
    sending.world.home.query(change);

    eventually(|| sending.status_of_next_send() == 403);
}
