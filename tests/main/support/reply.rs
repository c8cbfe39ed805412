//! What a mock answers.

use std::{io::Write, net::TcpStream};

use super::Value;

/// The status is 200 unless it is set.
#[derive(Clone)]
pub struct Reply {
    status: u16,
    header_lines: String,
    body: Vec<u8>,
}

impl Reply {
    pub fn bytes(body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            header_lines: String::new(),
            body: body.into(),
        }
    }

    pub fn json(body: Value) -> Self {
        Self::bytes(body.to_string()).header("Content-Type", "application/json")
    }

    pub fn redirect(status: u16, location: &str) -> Self {
        Self::bytes("").status(status).header("Location", location)
    }

    pub fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.header_lines += &format!("{name}: {value}\r\n");
        self
    }

    pub(super) fn write(&self, stream: &mut TcpStream) {
        let head = format!(
            "HTTP/1.1 {} X\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n",
            self.status,
            self.header_lines,
            self.body.len()
        );
        let message = [head.as_bytes(), &self.body].concat();

        // The client may have hung up, as it does at its response limit.
        stream.write_all(&message).ok();
    }
}
