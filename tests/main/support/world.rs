//! What most tests start from.

use std::ops::Deref;

use super::{ADMIN, Client, Home, Json, Mock, Ran, Server, Value, holds, json, merged};

/// A server with a workspace, a project and an environment in each. The workspace's variable
/// `base` is the URL of `api`. It derefs to the server, and so to the administrator's client.
pub struct World {
    pub server: Server,
    pub api: Mock,
    /// The id of the workspace Acme.
    pub workspace: String,
    /// The id of its project Shop.
    pub project: String,
    /// The id of the workspace's environment Shared.
    pub shared: String,
    /// The id of the project's environment Staging.
    pub staging: String,
}

pub struct Person {
    /// Calls with a personal token.
    pub client: Client,
    /// Calls with the cookie of a session.
    pub browser: Client,
    /// The path of their membership.
    pub membership: String,
}

impl World {
    pub fn new() -> Self {
        Self::with(&[], &[])
    }

    pub fn with(flags: &[&str], env: &[(&str, &str)]) -> Self {
        Self::on(Server::start(&Home::new(), flags, env))
    }

    pub fn on(server: Server) -> Self {
        let workspace = server.create_named("/workspaces", "Acme");
        let in_workspace = format!("/workspaces/{workspace}");
        let project = server.create_named(&format!("{in_workspace}/projects"), "Shop");
        let shared = server.create_named(&format!("{in_workspace}/environments"), "Shared");
        let staging = server.create_named(&format!("/projects/{project}/environments"), "Staging");

        let api = Mock::start();
        server.var(&workspace, "base", &api.url);
        Self {
            server,
            api,
            workspace,
            project,
            shared,
            staging,
        }
    }

    /// A path under the project.
    pub fn at(&self, rest: &str) -> String {
        format!("/projects/{}/{rest}", self.project)
    }

    /// A path under the workspace.
    pub fn in_workspace(&self, rest: &str) -> String {
        format!("/workspaces/{}/{rest}", self.workspace)
    }

    /// The fields, with both environments selected unless the fields choose otherwise.
    pub fn in_environments(&self, fields: Value) -> Value {
        let environments = json!({
            "workspaceEnvironmentId": self.shared,
            "projectEnvironmentId": self.staging,
        });
        merged(environments, fields)
    }

    /// Saves a request, by default to `{{base}}/x` under both environments.
    #[track_caller]
    pub fn request(&self, fields: Value) -> String {
        let defaults = self.in_environments(json!({"name": "R", "url": "{{base}}/x"}));
        let request = self.post(&self.at("requests"), merged(defaults, fields));
        request.id()
    }

    /// Makes a gateway, by default to `{{base}}` under both environments.
    #[track_caller]
    pub fn gateway(&self, fields: Value) -> String {
        let defaults = self.in_environments(json!({"name": "G", "url": "{{base}}"}));
        self.post(&self.at("gateways"), merged(defaults, fields))
            .id()
    }

    #[track_caller]
    pub fn folder(&self, fields: Value) -> String {
        self.post(&self.at("folders"), fields).id()
    }

    #[track_caller]
    pub fn edit_project(&self, changes: Value) {
        self.patch(&format!("/projects/{}", self.project), changes);
    }

    #[track_caller]
    pub fn edit_staging(&self, changes: Value) {
        self.patch(&format!("/environments/{}", self.staging), changes);
    }

    /// Saves and executes a request.
    #[track_caller]
    pub fn attempt(&self, fields: Value) -> Value {
        self.execute(&self.request(fields), json!({}))
    }

    /// Saves and executes a request that must complete.
    #[track_caller]
    pub fn send(&self, fields: Value) -> Value {
        let execution = self.attempt(fields);
        assert_eq!(execution["outcome"], "completed", "{}", execution["error"]);
        execution
    }

    /// A service account with this role in the workspace. It is named after the role.
    pub fn member(&self, role: &str) -> Client {
        let fields = json!({"name": role, "role": role});
        let issued = self.post(&self.in_workspace("tokens"), fields);
        self.with_token(issued["token"].str())
    }

    /// A service account named agent, which is a runner with these limits.
    #[track_caller]
    pub fn limited(&self, limits: Value) -> Client {
        let fields = json!({"name": "agent", "role": "runner", "limits": limits});
        let issued = self.post(&self.in_workspace("tokens"), fields);
        self.with_token(issued["token"].str())
    }

    /// A user with this role in the workspace, and a personal token.
    pub fn person(&self, name: &str, role: &str) -> Person {
        let email = format!("{name}@example.test");
        let user = self.post("/users", json!({"name": name, "email": email}));
        let membership = format!("{}/{}", self.in_workspace("members"), user.id());
        self.call(&format!("PUT {membership}"), json!({"role": role}), 200);

        let (_page, link) = user["inviteUrl"].str().split_once('#').unwrap();
        let login = json!({"link": link, "password": "fake-password-1"});
        let browser = self.signed_in(login);
        let token = browser.post("/me/tokens", json!({"name": "T"}));
        Person {
            client: self.with_token(token["token"].str()),
            browser,
            membership,
        }
    }

    #[track_caller]
    pub fn import(&self, query: &str, file: impl Into<Vec<u8>>) -> Value {
        let path = self.in_workspace("import");
        let answer = self.answer(&format!("POST {path}?{query}"), file);
        assert_eq!(answer.status, 201, "{}", answer.text());
        answer.json()
    }

    /// Starts a run of the project and waits for its end.
    #[track_caller]
    pub fn run(&self, body: Value) -> Value {
        let started = self.post(&self.at("runs"), body);
        self.ended_run(&started.id())
    }

    /// Runs a command against this server. What it prints joins the transcript.
    pub fn cli(&self, line: &str, env: &[(&str, &str)]) -> Ran {
        let mut settings = vec![("HUSHPOST_URL", &*self.url), ("HUSHPOST_TOKEN", ADMIN)];
        settings.extend(env);
        let ran = self.home.cli(line, &settings);

        let mut transcript = self.transcript.lock().unwrap();
        transcript.extend(ran.out.bytes());
        transcript.extend(ran.err.bytes());
        ran
    }

    /// The text is in no reply so far, no metric, nowhere in the project's history, and in nothing
    /// on disk.
    #[track_caller]
    pub fn assert_nowhere(&self, text: &str) {
        // Reading an execution puts it in the transcript.
        for execution in self.items(&self.at("executions")).list() {
            self.stored(execution);
        }
        self.metrics();

        // The log is written in order, so all earlier lines are there once this one is.
        let last_call = self.answer("GET /me", "");
        self.logged_line(last_call.header("X-Request-Id"));

        let in_a_reply = holds(&self.transcript.lock().unwrap(), text);
        assert!(!in_a_reply, "{text} is in a reply");
        assert!(!holds(&self.home.disk(), text), "{text} is on disk");
    }
}

impl Deref for World {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}
