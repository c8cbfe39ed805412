//! The headers that `--header` gives, and those that other options stand for.

use crate::{
    formats::{curl::options::Options, reading::Reading, wire},
    model::Row,
};

#[derive(Default)]
pub struct Headers<'a> {
    pub rows: Vec<Row>,
    /// The names that `-H 'Name:'` turns off.
    removed: Vec<&'a str>,
    cookies: Vec<&'a str>,
}

impl<'a> Headers<'a> {
    /// Takes `Name: value`, `Name:` to turn a header off, `Name;` for an empty one, or `@file`.
    pub fn add(&mut self, typed: &'a str, reading: &mut Reading) {
        if typed.starts_with('@') {
            reading.warn("an import reads no file, so its headers are left out.");
            return;
        }
        let Some((name, value)) = typed.split_once(':') else {
            match typed.trim().strip_suffix(';') {
                Some(name) => self.rows.push(Row::new(name, "")),
                None => reading.warn("a header without a `:` is left out, as curl leaves it out."),
            }
            return;
        };

        let name = name.trim();
        let value = value.trim();
        if name.is_empty() || name.eq_ignore_ascii_case("Content-Length") {
            return;
        }
        if value.is_empty() {
            self.removed.push(name);
        } else {
            self.rows.push(Row::new(name, value));
        }
    }

    /// Takes the value of `--cookie`, which is either cookies or the name of a file.
    pub fn add_cookie(&mut self, typed: &'a str, reading: &mut Reading) {
        if typed.contains('=') || typed.starts_with("{{") {
            self.cookies.push(typed);
        } else if !typed.is_empty() {
            reading.warn("the cookie file is not read. The request uses hushpost's cookie jar.");
        }
    }

    pub fn is_removed(&self, header: &str) -> bool {
        self.removed
            .iter()
            .any(|name| name.eq_ignore_ascii_case(header))
    }

    /// Adds the headers that options stand for.
    pub fn add_implied(&mut self, options: Options, reading: &mut Reading) {
        let user_agent = options.last("user-agent");
        if let Some(user_agent) = user_agent {
            self.imply("User-Agent", user_agent);
        }
        if let Some(url) = options.last("referer") {
            self.imply("Referer", url.trim_end_matches(";auto"));
        }
        if let Some(bytes) = options.last("range") {
            let open_end = if bytes.contains('-') { "" } else { "-" };
            self.imply("Range", &format!("bytes={bytes}{open_end}"));
        }
        self.imply("Cookie", &self.cookies.join(";"));
        if options.last("json").is_some() {
            self.imply("Content-Type", "application/json");
            self.imply("Accept", "application/json");
        }

        if self.is_removed("User-Agent") || user_agent == Some("") {
            warn_of_default("User-Agent", reading);
        }
        if self.is_removed("Accept") {
            warn_of_default("Accept", reading);
        }
    }

    /// Whatever `--header` says of the name wins.
    fn imply(&mut self, name: &str, value: &str) {
        let is_decided = wire::header(&self.rows, name).is_some() || self.is_removed(name);
        if !is_decided && !value.is_empty() {
            self.rows.push(Row::new(name, value));
        }
    }
}

fn warn_of_default(name: &str, reading: &mut Reading) {
    reading.warn(format!(
        "the header {name} cannot be turned off, so its default is sent."
    ));
}
