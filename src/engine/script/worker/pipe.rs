//! The worker's side of the lines that it exchanges with the server.
//!
//! Arguments and reports are JSON text already, so they are put into a line without being parsed.

use std::io::{self, BufRead, Write};

/// `None` once the server has closed the pipe.
pub fn read_line() -> io::Result<Option<String>> {
    io::stdin().lock().lines().next().transpose()
}

pub fn write_call(name: &str, arguments: &str) -> io::Result<()> {
    let name = serde_json::Value::from(name);
    write(&format!("{{\"call\":{name},\"args\":{arguments}}}\n"))
}

pub fn write_done(report: &str) -> io::Result<()> {
    write(&format!("{{\"done\":{report}}}\n"))
}

fn write(line: &str) -> io::Result<()> {
    io::stdout().lock().write_all(line.as_bytes())
}
