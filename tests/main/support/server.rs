//! A `hushpost serve` process, which ends with its test.

use std::{fs, ops::Deref, path::PathBuf, process::Child, sync::Arc};

use super::{ADMIN, Client, Home, eventually};

/// Derefs to the administrator's client.
pub struct Server {
    pub home: Arc<Home>,
    pub client: Client,
    pub process: Child,
    log_file: PathBuf,
}

impl Server {
    /// Returns once the server listens.
    pub fn start(home: &Arc<Home>, flags: &[&str], env: &[(&str, &str)]) -> Self {
        let log_file = home.path(&format!("{}.log", uuid::Uuid::now_v7()));
        let process = home
            .command(&["serve"], &[("HUSHPOST_LISTEN", "127.0.0.1:0")])
            .args(flags)
            .envs(env.iter().copied())
            .stderr(fs::File::create(&log_file).unwrap())
            .spawn()
            .unwrap();
        let mut server = Self {
            home: home.clone(),
            client: Client::new("", ADMIN),
            process,
            log_file,
        };

        // In a JSON log, the address is followed by a quote.
        let address = server.wait_for_log("listening on ");
        server.client.url = address.split('"').next().unwrap().to_owned();
        server
    }

    pub fn log(&self) -> String {
        fs::read_to_string(&self.log_file).unwrap()
    }

    /// Waits for a whole line of the log that holds `marker`, and returns what follows the marker.
    pub fn wait_for_log(&mut self, marker: &str) -> String {
        let mut rest = None;
        eventually(|| {
            let exit = self.process.try_wait().unwrap();
            assert!(exit.is_none(), "the server stopped: {}", self.log());
            rest = rest_of_line(&self.log(), marker);
            rest.is_some()
        });
        rest.unwrap()
    }

    /// Waits for a whole line of the log that holds `part`, and returns it.
    #[track_caller]
    pub fn logged_line(&self, part: &str) -> String {
        let mut found = None;
        eventually(|| {
            let log = self.log();
            let mut lines = log.split_inclusive('\n');
            let line = lines.find(|line| line.contains(part) && line.ends_with('\n'));
            found = line.map(str::to_owned);
            found.is_some()
        });
        found.unwrap()
    }

    pub fn metrics(&self) -> String {
        let answer = self.raw("GET /metrics", &[], "");
        assert_eq!(answer.status, 200);
        answer.text()
    }

    /// The value of one series, such as `hushpost_script_workers{state="busy"}`.
    #[track_caller]
    pub fn metric(&self, series: &str) -> f64 {
        let metrics = self.metrics();
        let Some(value) = rest_of_line(&metrics, &format!("\n{series} ")) else {
            panic!("no {series} in:\n{metrics}");
        };
        value.parse().unwrap()
    }

    pub fn kill(&mut self) {
        self.process.kill().unwrap();
        self.process.wait().unwrap();
    }
}

fn rest_of_line(text: &str, marker: &str) -> Option<String> {
    let (_before, after) = text.split_once(marker)?;
    let (rest, _later_lines) = after.split_once('\n')?;
    Some(rest.to_owned())
}

impl Drop for Server {
    /// An internal error fails the test, even if every reply looked right.
    fn drop(&mut self) {
        self.kill();
        if !std::thread::panicking() {
            let log = self.log();
            assert!(!log.contains("internal error"), "{log}");
        }
    }
}

impl Deref for Server {
    type Target = Client;

    fn deref(&self) -> &Client {
        &self.client
    }
}
