//! A `hushpost connect` process, which ends with its test.

use std::{fs, path::PathBuf, process::Child};

use super::{Client, Home, eventually, port_of};

pub struct Connector {
    pub process: Child,
    output: PathBuf,
}

impl Connector {
    /// Returns once it is connected, as `client`. It allows the ports of these URLs.
    pub fn start(home: &Home, client: &Client, targets: &[&str]) -> Self {
        let output = home.path(&format!("{}.log", uuid::Uuid::now_v7()));
        let file = fs::File::create(&output).unwrap();
        let ports: Vec<_> = targets.iter().map(|url| port_of(url)).collect();

        let env = [
            ("HUSHPOST_URL", &*client.url),
            ("HUSHPOST_TOKEN", &*client.token),
        ];
        let process = home
            .command(&["connect", "--allow", &ports.join(",")], &env)
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .spawn()
            .unwrap();
        let connector = Self { process, output };
        connector.wait_for_connection(1);
        connector
    }

    pub fn output(&self) -> String {
        fs::read_to_string(&self.output).unwrap()
    }

    /// Waits until it has said this many times that it is connected to the server.
    #[track_caller]
    pub fn wait_for_connection(&self, times: usize) {
        eventually(|| self.output().matches("connected to http").count() >= times);
    }
}

impl Drop for Connector {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
