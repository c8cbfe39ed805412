//! A request as it reached a mock.

use std::{
    io::{BufRead, BufReader, Read},
    net::TcpStream,
};

use super::{Value, json};

#[derive(Clone, Debug)]
pub struct Seen {
    pub method: String,
    /// The path and the query.
    pub target: String,
    /// Names and values, in their order.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Seen {
    /// Gives `None` if the client hangs up early or does not speak HTTP.
    pub(super) fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut lines = reader.by_ref().lines();

        let request_line = lines.next()?.ok()?;
        let mut words = request_line.split(' ');
        let mut seen = Self {
            method: words.next()?.to_owned(),
            target: words.next()?.to_owned(),
            headers: Vec::new(),
            body: Vec::new(),
        };

        // The empty line that ends the head has no colon.
        while let Some((name, value)) = lines.next()?.ok()?.split_once(':') {
            seen.headers.push((name.into(), value.trim().into()));
        }

        let length = seen.header("Content-Length").parse().unwrap_or(0);
        seen.body = vec![0; length];
        reader.read_exact(&mut seen.body).ok()?;
        Some(seen)
    }

    pub fn path(&self) -> &str {
        match self.target.split_once('?') {
            Some((path, _query)) => path,
            None => &self.target,
        }
    }

    /// The first value of a header, or empty text.
    pub fn header(&self, name: &str) -> &str {
        self.all(name).first().copied().unwrap_or_default()
    }

    /// Every value of a header.
    pub fn all(&self, name: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for (candidate, value) in &self.headers {
            if candidate.eq_ignore_ascii_case(name) {
                values.push(value.as_str());
            }
        }
        values
    }

    /// The body as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// The query, decoded, as a list of `[name, value]`.
    pub fn query(&self) -> Value {
        let (_path, query) = self.target.split_once('?').unwrap_or_default();
        decode_pairs(query.as_bytes())
    }

    /// A form body, decoded, as a list of `[name, value]`.
    pub fn form(&self) -> Value {
        decode_pairs(&self.body)
    }

    /// The target, the headers and the body in one text.
    pub fn whole(&self) -> String {
        format!("{} {:?} {}", self.target, self.headers, self.text())
    }
}

fn decode_pairs(text: &[u8]) -> Value {
    let pairs: Vec<_> = url::form_urlencoded::parse(text).collect();
    json!(pairs)
}
