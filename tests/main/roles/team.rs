//! A person of each role, and new things of each kind for them to call routes on.

use crate::support::*;

pub const PASSWORD: &str = "fake-password-for-tests";

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Role {
    Viewer,
    Runner,
    Editor,
    Owner,
}

impl Role {
    pub const ALL: [Self; 4] = [Self::Viewer, Self::Runner, Self::Editor, Self::Owner];

    pub fn name(self) -> &'static str {
        match self {
            Self::Viewer => "viewer",
            Self::Runner => "runner",
            Self::Editor => "editor",
            Self::Owner => "owner",
        }
    }
}

pub struct Person {
    pub id: String,
    pub email: String,
    /// Calls with a personal token.
    pub client: Client,
    pub browser: Client,
}

impl Person {
    fn join(server: &Server, name: &str) -> Self {
        let email = format!("{name}@example.test");
        let user = server.post("/users", json!({"name": name, "email": email}));
        let (_page, code) = user["inviteUrl"].str().split_once('#').unwrap();

        let browser = server.signed_in(json!({"link": code, "password": PASSWORD}));
        let issued = browser.post("/me/tokens", json!({"name": "Walk"}));
        Self {
            id: user.id(),
            email,
            client: server.with_token(issued["token"].str()),
            browser,
        }
    }

    pub fn credential(&self) -> Value {
        json!({"email": self.email, "password": PASSWORD})
    }
}

pub struct Team {
    pub world: World,
    /// Owns a workspace of their own, and is in none of the team's.
    pub outsider: Person,
    /// In the order of [`Role::ALL`].
    members: [Person; 4],
}

impl Team {
    pub fn new() -> Self {
        let world = World::new();
        let token = Reply::json(json!({"access_token": "fake-issued-token"}));
        world.api.on("/token", token);
        let with_cookie = Reply::bytes("").header("Set-Cookie", "visit=1");
        world.api.on("/x", with_cookie);

        let outsider = Person::join(&world, "outsider");
        outsider.client.create_named("/workspaces", "Elsewhere");
        let members = Role::ALL.map(|role| Person::join(&world, role.name()));
        let team = Self {
            world,
            outsider,
            members,
        };
        team.join_all(&team.world.workspace);
        team
    }

    pub fn member(&self, role: Role) -> &Person {
        &self.members[role as usize]
    }

    pub fn join(&self, workspace: &str, user: &str, role: Role) {
        let line = format!("PUT /workspaces/{workspace}/members/{user}");
        self.world.call(&line, json!({"role": role.name()}), 200);
    }

    fn join_all(&self, workspace: &str) {
        for role in Role::ALL {
            self.join(workspace, &self.member(role).id, role);
        }
    }

    /// Makes a thing of the kind that a route's first segment names, and returns its id.
    pub fn new_thing(&self, kind: &str) -> String {
        let world = &self.world;
        match kind {
            "workspaces" => {
                let workspace = world.create_named("/workspaces", "New");
                self.join_all(&workspace);
                workspace
            }
            "projects" | "scopes" => world.create_named(&world.in_workspace("projects"), "New"),
            "libraries" => world.create_named(&world.in_workspace("libraries"), "New"),
            "environments" | "folders" => world.create_named(&world.at(kind), "New"),
            "requests" => self.new_request(&world.project),
            "variables" => world.secret(&self.new_thing("folders"), "key", CANARY),
            "executions" => world.execute(&self.new_thing("requests"), json!({})).id(),
            "approvals" => {
                let agent = world.limited(json!({"approval": "all"}));
                let blocked = agent.execute(&self.new_thing("requests"), json!({}));
                blocked["approvalId"].str().to_owned()
            }
            "gateways" => world.gateway(json!({})),
            "runs" => world
                .run(json!({"only": [self.new_thing("requests")]}))
                .id(),
            "releases" => {
                let fields = json!({"version": uuid::Uuid::now_v7()});
                world.post(&world.at("releases"), fields).id()
            }
            "uploads" => world.post(&world.at("uploads?name=a"), json!("text")).id(),
            "tokens" => {
                let fields = json!({"name": "New", "role": "viewer"});
                world.post(&world.in_workspace("tokens"), fields).id()
            }
            "secret-stores" => {
                let path = format!("/workspaces/{}/secret-stores", self.new_thing("workspaces"));
                world.post(&path, secret_store()).id()
            }
            "bin" => {
                let request = self.new_thing("requests");
                world.delete(&format!("/requests/{request}"));
                request
            }
            "users" => world.post("/users", new_user()).id(),
            _ => panic!("the walk cannot make a thing for /{kind}"),
        }
    }

    /// A request whose response sets a cookie.
    pub fn new_request(&self, project: &str) -> String {
        let path = format!("/projects/{project}/requests");
        let fields = json!({"name": "New", "url": "{{base}}/x"});
        self.world.post(&path, fields).id()
    }
}

pub fn secret_store() -> Value {
    json!({"kind": "vault", "url": CLOSED, "token": "fake-token"})
}

pub fn new_user() -> Value {
    let email = format!("{}@example.test", uuid::Uuid::now_v7());
    json!({"name": "New", "email": email})
}
