//! Starts the binary on a database of its own.

use std::{
    fs,
    ops::Deref,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::Arc,
};

use sea_orm::ConnectionTrait;
use tempfile::TempDir;

use super::{Client, Json, Mock, Value, block_on, eventually, holds, json};

pub const ADMIN: &str = "fake-admin-token-for-tests";
pub const MASTER_KEY: &str = "ZmFrZS1tYXN0ZXIta2V5LWZvci10ZXN0cy0wMDAwMDA=";

/// What servers share: a directory and a database.
pub struct Home {
    dir: TempDir,
    pub postgres: Option<String>,
}

impl Home {
    pub fn new() -> Arc<Self> {
        let postgres = std::env::var("HUSHPOST_TEST_POSTGRES").ok().map(|server| {
            let name = format!("test_{}", uuid::Uuid::now_v7().simple());
            block_on(async {
                let db = sea_orm::Database::connect(&server).await.unwrap();
                db.execute_unprepared(&format!("CREATE DATABASE {name}"))
                    .await
                    .unwrap();
            });
            url::Url::parse(&server)
                .unwrap()
                .join(&name)
                .unwrap()
                .to_string()
        });
        Arc::new(Self {
            dir: TempDir::new().unwrap(),
            postgres,
        })
    }

    pub fn sqlite() -> Arc<Self> {
        Arc::new(Self {
            dir: TempDir::new().unwrap(),
            postgres: None,
        })
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.dir.path().join(name)
    }

    /// The binary, with none of the caller's settings. An empty value in `env` unsets a default.
    pub fn command(&self, arguments: &[&str], env: &[(&str, &str)]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hushpost"));
        command
            .args(arguments)
            .current_dir(self.dir.path())
            .env_clear()
            .stdin(Stdio::null());
        command.envs(std::env::vars_os().filter(|(name, _)| name == "PATH"));
        command
            .env("HUSHPOST_DATA_DIR", self.path("data"))
            .env("HUSHPOST_ADMIN_TOKEN", ADMIN);
        if let Some(url) = &self.postgres {
            command
                .env("HUSHPOST_DATABASE_URL", url)
                .env("HUSHPOST_MASTER_KEY", MASTER_KEY);
        }
        command.envs(env.iter().copied());
        command
    }

    /// `line` is split at spaces. A `~` stands for a space within an argument.
    pub fn cli(&self, line: &str, env: &[(&str, &str)]) -> Ran {
        let words: Vec<_> = line.split(' ').map(|word| word.replace('~', " ")).collect();
        let output = self
            .command(&words.iter().map(String::as_str).collect::<Vec<_>>(), env)
            .output()
            .unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran {
            code: output.status.code().unwrap(),
            out,
            err,
        }
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn connect(&self) -> sea_orm::DatabaseConnection {
        let sqlite = || format!("sqlite://{}", self.path("data/hushpost.db").display());
        block_on(sea_orm::Database::connect(
            self.postgres.clone().unwrap_or_else(sqlite),
        ))
        .unwrap()
    }

    /// The first column of a query, which must be text.
    pub fn query(&self, sql: &str) -> Vec<String> {
        let db = self.connect();
        block_on(async move {
            let rows = db
                .query_all_raw(sea_orm::Statement::from_string(
                    db.get_database_backend(),
                    sql,
                ))
                .await
                .unwrap();
            db.close().await.unwrap();
            rows.iter()
                .map(|row| row.try_get_by_index(0).unwrap())
                .collect()
        })
    }

    pub fn tables(&self) -> Vec<String> {
        self.query(match self.postgres {
            Some(_) => {
                "SELECT tablename::text FROM pg_tables WHERE schemaname = 'public' ORDER BY 1"
            }
            None => "SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY 1",
        })
    }

    /// Every byte that servers wrote: their logs, SQLite's files, and PostgreSQL's rows.
    pub fn disk(&self) -> Vec<u8> {
        let mut bytes = files(self.dir.path());
        for table in self.postgres.iter().flat_map(|_| self.tables()) {
            bytes.extend(
                self.query(&format!("SELECT t::text FROM {table} t"))
                    .concat()
                    .bytes(),
            );
        }
        bytes
    }
}

#[derive(Debug)]
pub struct Ran {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Ran {
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}{}", self.out, self.err);
        self
    }
}

fn files(path: &Path) -> Vec<u8> {
    match fs::read_dir(path) {
        Ok(entries) => entries
            .flat_map(|entry| files(&entry.unwrap().path()))
            .collect(),
        Err(_) => fs::read(path).unwrap_or_default(),
    }
}

pub struct Server {
    pub home: Arc<Home>,
    pub client: Client,
    pub process: Child,
    log: PathBuf,
}

impl Server {
    pub fn start(home: &Arc<Home>, flags: &[&str], env: &[(&str, &str)]) -> Self {
        let log = home.path(&format!("{}.log", uuid::Uuid::now_v7()));
        let mut command = home.command(
            &[&["serve"], flags].concat(),
            &[&[("HUSHPOST_LISTEN", "127.0.0.1:0")], env].concat(),
        );
        let process = command
            .stderr(fs::File::create(&log).unwrap())
            .spawn()
            .unwrap();
        let mut server = Self {
            home: home.clone(),
            client: Client::new("", ADMIN),
            process,
            log,
        };
        eventually(|| {
            assert!(
                server.process.try_wait().unwrap().is_none(),
                "the server stopped: {}",
                server.log()
            );
            let address = server
                .log()
                .split_once("listening on ")
                .and_then(|(_, rest)| Some(rest.split_once('\n')?.0.to_owned()));
            address.map(|address| server.client.url = address).is_some()
        });
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.kill();
        assert!(
            std::thread::panicking() || !self.log().contains("internal error"),
            "{}",
            self.log()
        );
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}

/// A server with the workspace Acme, its project Shop, an environment in each, and `base` pointing at a mock.
pub struct World {
    pub server: Server,
    pub api: Mock,
    pub workspace: String,
    pub project: String,
    pub shared: String,
    pub staging: String,
}

impl World {
    pub fn new() -> Self {
        Self::with(&[], &[])
    }

    pub fn with(flags: &[&str], env: &[(&str, &str)]) -> Self {
        Self::on(Server::start(&Home::new(), flags, env))
    }

    pub fn on(server: Server) -> Self {
        let make = |path: &str, name| server.post(path, json!({"name": name})).id();
        let workspace = make("/workspaces", "Acme");
        let project = make(&format!("/workspaces/{workspace}/projects"), "Shop");
        let shared = make(&format!("/workspaces/{workspace}/environments"), "Shared");
        let staging = make(&format!("/projects/{project}/environments"), "Staging");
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

    /// Saves a request, by default to `{{base}}/x` under both environments.
    #[track_caller]
    pub fn request(&self, fields: Value) -> String {
        let mut request = json!({
            "name": "R", "url": "{{base}}/x", "workspaceEnvironmentId": self.shared, "projectEnvironmentId": self.staging,
        });
        request
            .as_object_mut()
            .unwrap()
            .extend(fields.as_object().unwrap().clone());
        self.post(&self.at("requests"), request).id()
    }

    #[track_caller]
    pub fn folder(&self, fields: Value) -> String {
        self.post(&self.at("folders"), fields).id()
    }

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

    /// A service account with this role in the workspace.
    pub fn member(&self, role: &str) -> Client {
        let token = self.post(
            &format!("/workspaces/{}/tokens", self.workspace),
            json!({"name": role, "role": role}),
        );
        self.with_token(token["token"].str())
    }

    #[track_caller]
    pub fn import(&self, query: &str, file: impl Into<Vec<u8>>) -> Value {
        let answer = self.raw(
            &format!("POST /api/v1/workspaces/{}/import?{query}", self.workspace),
            &[],
            file,
        );
        assert_eq!(answer.status, 201, "{}", answer.text());
        answer.json()
    }

    /// Starts a run and waits for its end.
    #[track_caller]
    pub fn run(&self, body: Value) -> Value {
        let run = self.get(&format!(
            "/runs/{}?waitMs=30000",
            self.post(&self.at("runs"), body).id()
        ));
        assert_ne!(run["status"], "running");
        run
    }

    /// Runs a command against this server.
    pub fn cli(&self, line: &str, env: &[(&str, &str)]) -> Ran {
        let ran = self.home.cli(
            line,
            &[
                &[("HUSHPOST_URL", &*self.url), ("HUSHPOST_TOKEN", ADMIN)],
                env,
            ]
            .concat(),
        );
        self.transcript
            .lock()
            .unwrap()
            .extend(ran.out.bytes().chain(ran.err.bytes()));
        ran
    }

    /// The text is in no reply so far, nowhere in the project's history, and in nothing on disk.
    #[track_caller]
    pub fn assert_nowhere(&self, text: &str) {
        for execution in self.items(&self.at("executions")).list() {
            self.stored(execution);
        }
        assert!(
            !holds(&self.transcript.lock().unwrap(), text),
            "{text} is in a reply"
        );
        assert!(!holds(&self.home.disk(), text), "{text} is on disk");
    }
}

impl Deref for World {
    type Target = Server;

    fn deref(&self) -> &Server {
        &self.server
    }
}
