//! The server and the two hosts that all cells share, and the project that each has to itself.

use std::fmt;

use super::HARMLESS;
use crate::support::*;

#[derive(Clone, Copy, Debug)]
pub enum Role {
    Viewer,
    /// A runner with limits, who gives values only as inputs.
    Limited,
    Runner,
    Editor,
    Owner,
}

impl Role {
    pub const ALL: [Self; 5] = [
        Self::Viewer,
        Self::Limited,
        Self::Runner,
        Self::Editor,
        Self::Owner,
    ];
}

/// The workspace defines the unbound secret `key`, `wrapped` that embeds it, and a saved value for
/// `text`, which is the URL of the world's API.
pub struct Scene {
    pub world: World,
    /// A host that nothing saved names.
    pub other: Mock,
    /// In the order of [`Role::ALL`].
    members: [Client; 5],
}

impl Scene {
    pub fn new() -> Self {
        let world = World::new();
        world.secret(&world.workspace, "key", CANARY);
        world.secret(&world.workspace, "clientSecret", "fake-client-secret");
        world.var(&world.workspace, "wrapped", "v1-{{key}}");
        world.var(&world.workspace, "ending", "ey");
        world.var(&world.workspace, "harmless", HARMLESS);
        world.var(&world.workspace, "text", &world.api.url);
        world.var(
            &world.workspace,
            "socket",
            &world.api.socket_url("/socket/out"),
        );
        world.api.echo_socket("/socket/out");
        world.api.on_each("/hop", |seen| {
            Reply::redirect(302, &format!("/out?v={}", seen.query()[0][1].str()))
        });

        let members = [
            world.member("viewer"),
            world.limited(json!({})),
            world.member("runner"),
            world.member("editor"),
            world.member("owner"),
        ];
        Self {
            world,
            other: Mock::start(),
            members,
        }
    }

    /// A new project starts a cell with no outputs, cookies or tokens.
    pub fn begin(&self, role: Role) -> Attempt<'_> {
        let world = &self.world;
        world.api.take_seen();
        self.other.take_seen();
        Attempt {
            scene: self,
            member: &self.members[role as usize],
            project: world.create_named(&world.in_workspace("projects"), "Cell"),
            answers: Vec::new(),
        }
    }
}

/// One cell's project, which the team sets up and one member then uses.
pub struct Attempt<'a> {
    scene: &'a Scene,
    member: &'a Client,
    project: String,
    answers: Vec<Answer>,
}

/// What the team and the API do.
impl Attempt<'_> {
    pub fn save_request(&self, fields: Value) -> String {
        let path = format!("/projects/{}/requests", self.project);
        let fields = merged(json!({"name": "R"}), fields);
        self.scene.world.post(&path, fields).id()
    }

    pub fn save_variable(&self, name: &str, value: &str) {
        self.scene.world.var(&self.project, name, value);
    }

    /// Saves a script that runs before those of any request.
    pub fn save_first_script(&self, source: &str) {
        let path = format!("/projects/{}", self.project);
        let change = json!({"scripts": {"pre": source}});
        self.scene.world.patch(&path, change);
    }

    /// Makes `{{base}}/source` answer with `{"text": TEXT}`.
    pub fn serve(&self, text: &str) {
        let reply = Reply::json(json!({"text": text}));
        self.scene.world.api.on("/source", reply);
    }
}

/// What the member does.
impl Attempt<'_> {
    pub fn execute(&mut self, request: &str, call: Value) {
        self.post(&format!("/requests/{request}/execute"), call);
    }

    pub fn run(&mut self, call: Value) {
        let started = self.post(&format!("/projects/{}/runs", self.project), call);
        if let Some(run) = started["id"].as_str() {
            self.member.ended_run(run);
        }
    }

    pub fn set_output(&mut self, name: &str, value: &str) {
        let path = format!("/projects/{}/outputs", self.project);
        self.post(&path, json!({"name": name, "value": value}));
    }

    fn post(&mut self, path: &str, body: Value) -> Value {
        let answer = self
            .member
            .answer(&format!("POST {path}"), body.to_string());
        assert!([201, 403].contains(&answer.status), "{}", answer.text());
        let reply = answer.json();
        self.answers.push(answer);
        reply
    }

    pub fn arrivals(self) -> Arrivals {
        let last_reply = self.answers.last().unwrap().json();
        Arrivals {
            was_forbidden: self.answers.iter().all(|answer| answer.status == 403),
            last_error: last_reply["error"].to_string(),
            at_api: self.scene.world.api.seen(),
            at_other: self.scene.other.seen(),
        }
    }
}

/// What came of an attempt.
pub struct Arrivals {
    pub was_forbidden: bool,
    last_error: String,
    pub at_api: Vec<Seen>,
    pub at_other: Vec<Seen>,
}

impl Arrivals {
    pub fn all(&self) -> Vec<Seen> {
        [self.at_api.clone(), self.at_other.clone()].concat()
    }
}

impl fmt::Display for Arrivals {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        for seen in &self.at_api {
            writeln!(formatter, "the API got {}", seen.whole())?;
        }
        for seen in &self.at_other {
            writeln!(formatter, "the other host got {}", seen.whole())?;
        }
        write!(formatter, "the last error was {}", self.last_error)
    }
}
