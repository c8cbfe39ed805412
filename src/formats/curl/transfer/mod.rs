//! Makes the requests that one set of curl's options sends.

mod auth;
mod data;
mod form;
mod headers;
mod settings;
mod url;

use std::mem;

use self::{data::Data, headers::Headers};
use super::options::{self, CurlOption, Options};
use crate::{
    formats::{reading::Reading, urls, wire},
    model::{Body, Part, Request, Result, json, require},
};

/// Of each of these only the last counts, so they are looked up where they are needed.
const LOOKED_UP: [&str; 13] = [
    "aws-sigv4",
    "cookie-jar",
    "max-redirs",
    "max-time",
    "oauth2-bearer",
    "proto-default",
    "range",
    "referer",
    "request",
    "upload-file",
    "url",
    "user",
    "user-agent",
];
/// These are looked up too, and each has a `--no-…` form.
const FLAGS: [&str; 8] = [
    "digest",
    "get",
    "globoff",
    "head",
    "http1.1",
    "http2-prior-knowledge",
    "insecure",
    "location",
];

/// Makes one request for each URL. `input` is the command's standard input.
pub fn requests(
    options: Options,
    input: &mut Option<String>,
    reading: &mut Reading,
) -> Result<Vec<Request>> {
    let mut transfer = Transfer::new(options);
    for option in options.all() {
        transfer.add(option, input, reading)?;
    }
    let shared = transfer.into_request(reading)?;

    let urls: Vec<_> = options
        .all()
        .iter()
        .filter(|option| option.name == "url" && !option.value.is_empty())
        .collect();
    require!(
        !urls.is_empty(),
        "{}: the curl command has no URL.",
        reading.place
    );

    let rules = url::Rules::of(options);
    let size = json::text(&shared).len() + rules.default_scheme.map_or(0, str::len);
    let mut requests = Vec::new();
    for typed in urls {
        reading.spend(size)?;
        let url = rules.apply(&typed.value, reading);
        if urls::is_other_protocol(&url) {
            reading.warn("a URL that is not HTTP is skipped.");
            continue;
        }
        requests.push(Request {
            name: urls::label(&shared.method, &url),
            url,
            ..shared.clone()
        });
    }
    Ok(requests)
}

/// What the options that may be repeated add up to.
struct Transfer<'a> {
    options: Options<'a>,
    headers: Headers<'a>,
    data: Data,
    query: Data,
    parts: Vec<Part>,
}

impl<'a> Transfer<'a> {
    fn new(options: Options<'a>) -> Self {
        Self {
            options,
            headers: Headers::default(),
            data: Data::default(),
            query: Data::default(),
            parts: Vec::new(),
        }
    }

    fn add(
        &mut self,
        option: &'a CurlOption,
        input: &mut Option<String>,
        reading: &mut Reading,
    ) -> Result<()> {
        let value = option.value.as_str();
        match option.name.as_str() {
            "header" => self.headers.add(value, reading),
            "cookie" => self.headers.add_cookie(value, reading),
            "data" | "data-ascii" => self.data.add_ascii(value, input, reading),
            "data-binary" => self.data.add_binary(value, input, reading),
            "data-raw" => self.data.add_raw(value),
            "data-urlencode" => self.data.add_encoded(value, reading),
            "json" => self.data.add_json(value, input, reading),
            "url-query" => match value.strip_prefix('+') {
                Some(as_typed) => self.query.add_raw(as_typed),
                None => self.query.add_encoded(value, reading),
            },
            "form" | "form-string" => self.parts.push(form::part(option, reading)?),
            "location-trusted" => {
                reading.warn("redirects are followed, but credentials never go to another origin.");
            }
            other => warn_if_left_out(other, reading),
        }
        Ok(())
    }

    /// Makes all of the request but its name and URL.
    fn into_request(mut self, reading: &mut Reading) -> Result<Request> {
        self.headers.add_implied(self.options, reading);
        if self.options.is_on("get") && !self.data.is_empty() {
            self.query = mem::take(&mut self.data);
        }

        let method = self.method();
        let body = self.take_body(reading);
        require!(
            method.parse::<http::Method>().is_ok(),
            "{}: the method must be one word.",
            reading.place
        );

        Ok(Request {
            method: method.into(),
            query: self.query.rows(),
            headers: self.headers.rows,
            body,
            auth: auth::read(self.options, reading),
            settings: settings::read(self.options, reading),
            ..Request::default()
        })
    }

    fn method(&self) -> &'a str {
        if let Some(method) = self.options.last("request") {
            method
        } else if self.options.last("upload-file").is_some() {
            "PUT"
        } else if !self.parts.is_empty() || !self.data.is_empty() {
            "POST"
        } else if self.options.is_on("head") {
            "HEAD"
        } else {
            "GET"
        }
    }

    fn take_body(&mut self, reading: &mut Reading) -> Body {
        let upload = self.options.last("upload-file");
        let has_parts = !self.parts.is_empty();
        let has_data = !self.data.is_empty();
        let sources = [upload.is_some(), has_parts, has_data];
        if sources.into_iter().filter(|given| *given).count() > 1 {
            reading.warn(
                "curl takes only one of --upload-file, --form and --data. The first of these is \
                 kept.",
            );
        }

        if let Some(path) = upload {
            reading.warn(wire::FILE_NOT_READ);
            return wire::file(path, Some(""));
        }
        if has_parts {
            let fields = mem::take(&mut self.parts);
            return Body::Multipart { fields };
        }
        if !has_data {
            return Body::None {};
        }
        let media = if self.headers.is_removed("Content-Type") {
            ""
        } else {
            wire::FORM
        };
        self.data.body(&self.headers.rows, media, reading)
    }
}

fn warn_if_left_out(name: &str, reading: &mut Reading) {
    let is_read = LOOKED_UP.contains(&name) || FLAGS.contains(&name.trim_start_matches("no-"));
    if is_read || options::is_idle(name) {
        return;
    }
    // A word that does not look like an option may be a credential, so it is not repeated.
    if looks_like_option(name) {
        reading.warn(format!("curl's option --{name} is not carried over."));
    } else {
        reading.warn("an unknown option is left out.");
    }
}

fn looks_like_option(name: &str) -> bool {
    let is_usual = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.');
    name.len() < 30 && name.bytes().all(is_usual)
}
