//! `hushpost send` with a token whose writes wait for a person.

use super::send_command;
use crate::support::{background_run::signal, *};

/// A `hushpost send` that has printed the link of its approval.
struct Waiting {
    world: World,
    terminal: Terminal,
    request: String,
}

impl Waiting {
    fn start() -> Self {
        let world = World::new();
        let request = world.request(json!({
            "method": "DELETE",
            "url": "{{base}}/orders/:id",
            "path": [{"name": "id", "value": "", "input": true}],
        }));
        let fields = json!({"name": "Agent", "role": "runner", "limits": {"approval": "writes"}});
        let agent = world.post(&world.in_workspace("tokens"), fields);

        let mut command = send_command(&world, "Acme/Shop/R --input path.id=42");
        command.env("HUSHPOST_TOKEN", agent["token"].str());
        let mut terminal = Terminal::start(&world.home, &mut command);
        terminal.wait_for_err("Waiting");
        Self {
            world,
            terminal,
            request,
        }
    }

    fn pending(&self) -> Value {
        let approvals = self.world.items(&self.world.in_workspace("approvals"));
        let mut all = approvals.list().iter();
        all.find(|approval| approval["status"] == "pending")
            .unwrap()
            .clone()
    }

    /// `verb` is `approve` or `deny`. A new editor says it, in a browser.
    fn decide(&self, name: &str, verb: &str) {
        self.world.person(name, "editor");
        let browser = self.world.anonymous();
        let login = json!({"email": format!("{name}@example.test"), "password": "fake-password-1"});
        let session = browser.answer("POST /sessions", login.to_string());

        let line = format!("POST /api/v1/approvals/{}/{verb}", self.pending().id());
        let answer = browser.raw(&line, &[("Cookie", session.cookie())], "");
        assert_eq!(answer.status, 200, "{}", answer.text());
    }
}

#[test]
fn it_prints_the_link_and_sends_once_a_person_approves() {
    let waiting = Waiting::start();
    assert_has_line(&waiting.terminal.err(), waiting.pending()["url"].str());
    waiting.world.api.assert_untouched();

    waiting.decide("ada", "approve");

    assert_eq!(waiting.terminal.ended().exits(0).out, r#"{"ok":true}"#);
    assert_eq!(waiting.world.api.paths(), ["/orders/42"]);
}

#[test]
fn a_denial_ends_it() {
    let waiting = Waiting::start();

    waiting.decide("ada", "deny");

    let ran = waiting.terminal.ended().exits(1);
    assert_has_line(
        &ran.err,
        "hushpost: The approval was denied, so the request was not sent.",
    );
    waiting.world.api.assert_untouched();
}

#[test]
fn ctrl_c_ends_the_wait() {
    let waiting = Waiting::start();

    signal(&waiting.terminal.process, "INT");

    let ran = waiting.terminal.ended().exits(1);
    assert_has_line(
        &ran.err,
        "hushpost: Stopped waiting, so the request was not sent.",
    );
    waiting.world.api.assert_untouched();
}

#[test]
fn a_request_that_changed_meanwhile_waits_for_another_approval() {
    let waiting = Waiting::start();
    let changes = json!({"url": "{{base}}/customers/:id"});
    waiting
        .world
        .patch(&format!("/requests/{}", waiting.request), changes);

    waiting.decide("ada", "approve");
    eventually(|| waiting.terminal.err().matches("Waiting").count() == 2);
    waiting.world.api.assert_untouched();
    waiting.decide("bob", "approve");

    waiting.terminal.ended().exits(0);
    assert_eq!(waiting.world.api.paths(), ["/customers/42"]);
}
