//! `hushpost run` as a process that a test can interrupt, and the reports that it leaves.

use std::{
    fs::File,
    process::{Child, Command},
    sync::Arc,
};

use super::*;

const ALL_REPORTS: &str = "-r cli,json,junit,html";

/// Sends a signal, such as `INT`, to a process that the test started.
pub fn signal(process: &Child, name: &str) {
    let line = format!("kill -{name} {}", process.id());
    let status = Command::new("sh").args(["-c", &line]).status().unwrap();
    assert!(status.success());
}

/// `hushpost run` with every report, going on while the test acts.
pub struct BackgroundRun {
    home: Arc<Home>,
    pub process: Child,
}

impl BackgroundRun {
    pub fn start(home: &Arc<Home>, arguments: &str, env: &[(&str, &str)]) -> Self {
        let line = format!("run {arguments} {ALL_REPORTS}");
        let words: Vec<&str> = line.split(' ').collect();
        let process = home
            .command(&words, env)
            .stdout(File::create(home.path("stdout")).unwrap())
            .stderr(File::create(home.path("stderr")).unwrap())
            .spawn()
            .unwrap();
        Self {
            home: home.clone(),
            process,
        }
    }

    pub fn on_server(world: &World, token: &str) -> Self {
        let env = [("HUSHPOST_URL", &*world.url), ("HUSHPOST_TOKEN", token)];
        Self::start(&world.home, "Acme/Shop -n 3", &env)
    }

    /// Presses Ctrl+C, and waits until the command has seen it.
    pub fn interrupt(&self) {
        signal(&self.process, "INT");
        eventually(|| self.home.read("stderr").contains("cancelling"));
    }

    #[track_caller]
    pub fn exits(mut self, code: i32) -> Reports {
        let status = self.process.wait().unwrap();
        assert_eq!(status.code(), Some(code), "{}", self.home.read("stderr"));
        Reports::read(&self.home)
    }
}

pub struct Reports {
    pub terminal: String,
    /// The `run` of the JSON report.
    pub json: Value,
    pub junit: String,
    pub html: String,
}

impl Reports {
    fn read(home: &Home) -> Self {
        let json: Value = serde_json::from_str(&home.read("hushpost-report.json")).unwrap();
        Self {
            terminal: home.read("stdout"),
            json: json["run"].clone(),
            junit: home.read("hushpost-report.xml"),
            html: home.read("hushpost-report.html"),
        }
    }

    pub fn of_project(world: &World, flags: &str, code: i32) -> Self {
        let env = [("HUSHPOST_URL", &*world.url), ("HUSHPOST_TOKEN", ADMIN)];
        BackgroundRun::start(&world.home, &format!("Acme/Shop {flags}"), &env).exits(code)
    }

    /// Every report gives the sentence, and none reads as passed.
    #[track_caller]
    pub fn assert_cancelled(&self, reason: &str, sentence: &str) {
        assert_has(&self.terminal, &format!("\n{sentence}\n\nCancelled in "));

        assert_eq!(self.json["status"], "cancelled");
        assert_eq!(self.json["reason"], reason);
        assert_eq!(self.json["error"], sentence);
        let last_failure = self.json["failures"].list().last().unwrap();
        assert_eq!(last_failure["error"]["message"], sentence);

        assert_has(&self.junit, &format!(r#"<error message="{sentence}""#));
        assert_has(&self.html, "<p class=failed>Cancelled in ");
        assert_has(&self.html, sentence);
    }

    #[track_caller]
    pub fn assert_reports_one_request(&self) {
        assert_has(&self.terminal, " s: 1 request, ");
        assert_eq!(self.json["counts"]["executions"], 1);
        assert_eq!(self.json["executions"].list().len(), 1);
    }

    /// The values of one attribute of each JUnit element of a kind.
    pub fn junit_values(&self, element: &str, attribute: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for tag in self.junit.split(&format!("<{element} ")).skip(1) {
            let (_, rest) = tag.split_once(&format!("{attribute}=\"")).unwrap();
            let (value, _) = rest.split_once('"').unwrap();
            values.push(value);
        }
        values
    }

    #[track_caller]
    pub fn assert_each_says_once(&self, text: &str) {
        assert_eq!(self.terminal.matches(text).count(), 1, "{}", self.terminal);
        assert_eq!(self.junit.matches(text).count(), 1, "{}", self.junit);
        assert_eq!(self.html.matches(text).count(), 1, "{}", self.html);
    }
}
