//! A command that goes on while the test acts, with its output in files.

use std::{
    fs::{self, File},
    path::PathBuf,
    process::{Child, Command},
};

use super::{Home, Ran, eventually};

pub struct Terminal {
    pub process: Child,
    out_file: PathBuf,
    err_file: PathBuf,
}

impl Terminal {
    pub fn start(home: &Home, command: &mut Command) -> Self {
        let id = uuid::Uuid::now_v7();
        let out_file = home.path(&format!("{id}.out"));
        let err_file = home.path(&format!("{id}.err"));
        command.stdout(File::create(&out_file).unwrap());
        command.stderr(File::create(&err_file).unwrap());
        Self {
            process: command.spawn().unwrap(),
            out_file,
            err_file,
        }
    }

    pub fn out(&self) -> String {
        fs::read_to_string(&self.out_file).unwrap()
    }

    pub fn err(&self) -> String {
        fs::read_to_string(&self.err_file).unwrap()
    }

    /// Waits until standard error holds the text, and gives all of it.
    #[track_caller]
    pub fn wait_for_err(&mut self, part: &str) -> String {
        eventually(|| {
            let has_ended = self.process.try_wait().unwrap().is_some();
            let is_there = self.err().contains(part);
            assert!(is_there || !has_ended, "it ended with: {}", self.err());
            is_there
        });
        self.err()
    }

    #[track_caller]
    pub fn ended(mut self) -> Ran {
        eventually(|| self.process.try_wait().unwrap().is_some());
        Ran {
            code: self.process.wait().unwrap().code().unwrap(),
            out: self.out(),
            err: self.err(),
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}
