//! What one set of curl's options sends.

use std::sync::LazyLock;

use regex::Regex;

use super::{
    super::{reading::Reading, wire},
    data::{self, Data},
    options::{self, Given},
};
use crate::model::{
    Auth, AwsKeys, Body, Error, Login, Part, Request, Result, Row, Settings, json, limits, require,
};

struct Transfer<'a> {
    options: &'a [Given],
    headers: Vec<Row>,
    /// The headers that `-H 'Name:'` turns off.
    removed: Vec<&'a str>,
    cookies: Vec<&'a str>,
    data: Data,
    query: Data,
    parts: Vec<Part>,
}

/// One request for each URL.
pub fn requests(
    options: &[Given],
    input: &mut Option<String>,
    reading: &mut Reading,
) -> Result<Vec<Request>> {
    let (headers, removed, cookies, data, query, parts) = Default::default();
    let mut transfer = Transfer {
        options,
        headers,
        removed,
        cookies,
        data,
        query,
        parts,
    };
    for option in options {
        transfer.add(option, input, reading)?;
    }
    let shared = transfer.request(reading)?;
    let size = json::text(&shared).len();
    let (globs, scheme) = (!transfer.is_on("globoff"), transfer.last("proto-default"));
    let upload = transfer.last("upload-file").filter(|path| *path != "-");
    let urls: Vec<_> = options
        .iter()
        .filter(|option| option.name == "url" && !option.value.is_empty())
        .collect();
    require!(
        !urls.is_empty(),
        "{}: the curl command has no URL.",
        reading.place
    );
    let mut requests = Vec::new();
    for Given { value, .. } in urls {
        reading.spend(size + scheme.map_or(0, str::len))?;
        let mut url = if globs {
            unglobbed(value, reading)
        } else {
            value.clone()
        };
        if let Some(scheme) = scheme.filter(|_| !url.contains("://")) {
            url = format!("{scheme}://{url}");
        }
        if let Some(path) = upload {
            name_upload(&mut url, path);
        }
        if wire::is_other_protocol(&url) {
            reading.warn("a URL that is not HTTP is skipped.");
        } else {
            requests.push(Request {
                name: wire::label(&shared.method, &url),
                url,
                ..shared.clone()
            });
        }
    }
    Ok(requests)
}

impl<'a> Transfer<'a> {
    fn last(&self, name: &str) -> Option<&'a str> {
        self.options
            .iter()
            .rfind(|option| option.name == name)
            .map(|option| option.value.as_str())
    }

    /// A flag, unless a later `--no-…` takes it back.
    fn is_on(&self, flag: &str) -> bool {
        let last = self
            .options
            .iter()
            .rfind(|option| option.name.trim_start_matches("no-") == flag);
        last.is_some_and(|option| option.name == flag)
    }

    fn add(
        &mut self,
        option: &'a Given,
        input: &mut Option<String>,
        reading: &mut Reading,
    ) -> Result<()> {
        let (name, value) = (option.name.as_str(), option.value.as_str());
        match name {
            "header" => self.add_header(value, reading),
            "data" | "data-ascii" | "data-binary" | "data-raw" | "json" => {
                self.data.add(name, value, input, reading)
            }
            "data-urlencode" => self.data.add_encoded(value, reading),
            "url-query" => match value.strip_prefix('+') {
                Some(as_typed) => self.query.add("data-raw", as_typed, input, reading),
                None => self.query.add_encoded(value, reading),
            },
            "form" | "form-string" => {
                let invalid =
                    || Error::Invalid(format!("{}: --{name} takes `name=content`.", reading.place));
                let (field, content) = value.split_once('=').ok_or_else(invalid)?;
                self.parts.push(match name {
                    "form" => data::part(field, content, reading),
                    _ => Part {
                        name: field.into(),
                        value: content.into(),
                        ..Part::default()
                    },
                });
            }
            "cookie" if value.contains('=') || value.starts_with("{{") => self.cookies.push(value),
            "cookie" if value.is_empty() => {}
            "cookie" => {
                reading.warn("the cookie file is not read. The request uses hushpost's cookie jar.")
            }
            // The last of each counts, so they are looked up afterwards.
            "url" | "request" | "user" | "user-agent" | "referer" | "range" | "upload-file"
            | "oauth2-bearer" | "aws-sigv4" | "max-time" | "max-redirs" | "cookie-jar"
            | "proto-default" => {}
            "location-trusted" => {
                reading.warn("redirects are followed, but credentials never go to another origin.")
            }
            _ if matches!(
                name.trim_start_matches("no-"),
                "get" | "head" | "location" | "insecure" | "digest" | "globoff"
            ) => {}
            _ if options::is_idle(name) => {}
            _ if name.len() < 30
                && name
                    .bytes()
                    .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'.')) =>
            {
                reading.warn(format_args!("curl's option --{name} is not carried over."))
            }
            _ => reading.warn("an unknown option is left out."),
        }
        Ok(())
    }

    fn add_header(&mut self, typed: &'a str, reading: &mut Reading) {
        match typed
            .split_once(':')
            .map(|(name, value)| (name.trim(), value.trim()))
        {
            _ if typed.starts_with('@') => {
                reading.warn("an import reads no file, so its headers are left out.")
            }
            Some((name, _)) if name.is_empty() || name.eq_ignore_ascii_case("content-length") => {}
            Some((name, "")) => self.removed.push(name),
            Some((name, value)) => self.headers.push(Row::new(name, value)),
            None => match typed.trim().strip_suffix(';') {
                Some(name) => self.headers.push(Row::new(name, "")),
                None => reading.warn("a header without a `:` is left out, as curl leaves it out."),
            },
        }
    }

    fn is_removed(&self, header: &str) -> bool {
        self.removed
            .iter()
            .any(|name| name.eq_ignore_ascii_case(header))
    }

    /// Adds the headers that options stand for. One given with `-H` wins.
    fn add_implied_headers(&mut self, reading: &mut Reading) {
        let json = self.last("json").map(|_| "application/json".to_owned());
        let range = |bytes: &str| {
            format!(
                "bytes={bytes}{}",
                if bytes.contains('-') { "" } else { "-" }
            )
        };
        for (name, value) in [
            ("User-Agent", self.last("user-agent").map(str::to_owned)),
            (
                "Referer",
                self.last("referer")
                    .map(|url| url.trim_end_matches(";auto").to_owned()),
            ),
            ("Range", self.last("range").map(range)),
            ("Cookie", Some(self.cookies.join(";"))),
            ("Content-Type", json.clone()),
            ("Accept", json),
        ] {
            if wire::header(&self.headers, name).is_none() && !self.is_removed(name) {
                self.headers.extend(
                    value
                        .filter(|value| !value.is_empty())
                        .map(|value| Row::new(name, value)),
                );
            }
        }
        for name in ["User-Agent", "Accept"] {
            if self.is_removed(name)
                || (name == "User-Agent" && self.last("user-agent") == Some(""))
            {
                reading.warn(format_args!(
                    "the header {name} cannot be turned off, so its default is sent."
                ));
            }
        }
    }

    /// All but the name and the URL.
    fn request(&mut self, reading: &mut Reading) -> Result<Request> {
        self.add_implied_headers(reading);
        let in_query = self.is_on("get") && !self.data.is_empty();
        let (upload, has_data) = (self.last("upload-file"), !self.data.is_empty() && !in_query);
        if usize::from(upload.is_some())
            + usize::from(has_data)
            + usize::from(!self.parts.is_empty())
            > 1
        {
            reading.warn("curl takes only one of --upload-file, --form and --data. The first of these is kept.");
        }
        let (implied, body) = if let Some(path) = upload {
            reading.warn(wire::FILE_NOT_READ);
            ("PUT", wire::file(path, Some("")))
        } else if !self.parts.is_empty() {
            (
                "POST",
                Body::Multipart {
                    fields: std::mem::take(&mut self.parts),
                },
            )
        } else if has_data {
            let media = if self.is_removed("Content-Type") {
                ""
            } else {
                wire::FORM
            };
            ("POST", self.data.body(&self.headers, media, reading))
        } else {
            (
                if self.is_on("head") { "HEAD" } else { "GET" },
                Body::None {},
            )
        };
        let method = self.last("request").unwrap_or(implied);
        require!(
            method.parse::<http::Method>().is_ok(),
            "{}: the method must be one word.",
            reading.place
        );
        Ok(Request {
            method: method.into(),
            query: if in_query {
                self.data.rows()
            } else {
                self.query.rows()
            },
            headers: std::mem::take(&mut self.headers),
            body,
            auth: self.auth(reading),
            settings: self.settings(reading),
            ..Request::default()
        })
    }

    fn auth(&self, reading: &mut Reading) -> Auth {
        if let Some(token) = self.last("oauth2-bearer") {
            return Auth::Bearer {
                token: token.into(),
            };
        }
        let Some(user) = self.last("user") else {
            return Auth::None {};
        };
        let (username, password) = user.split_once(':').unwrap_or_else(|| {
            reading
                .warn("curl would ask for the password. Define `password`, which stands for it.");
            (user, "{{password}}")
        });
        let (username, password) = (username.to_owned(), password.to_owned());
        if let Some(provider) = self.last("aws-sigv4") {
            let [region, service] =
                [2, 3].map(|at| provider.split(':').nth(at).unwrap_or_default().to_owned());
            if service.is_empty() {
                reading.warn(
                    "curl takes the AWS region and service from the host. Set them in the auth.",
                );
            }
            let keys = AwsKeys {
                access_key: username,
                secret_key: password,
                region,
                service,
                ..AwsKeys::default()
            };
            Auth::AwsSigV4(keys.into())
        } else if self.is_on("ntlm") || self.is_on("negotiate") {
            // Basic would send in the clear a password that these schemes never send.
            Auth::None {}
        } else if self.is_on("digest") {
            Auth::Digest(Login { username, password })
        } else {
            Auth::Basic(Login { username, password })
        }
    }

    fn settings(&self, reading: &mut Reading) -> Settings {
        let mut number = |name: &str, most: f64| {
            let given = self
                .last(name)?
                .parse::<f64>()
                .ok()
                .filter(|given| (0.0..=most).contains(given));
            if given.is_none() {
                reading.warn(format_args!(
                    "--{name} is left out, as it is not a number from 0 to {most}."
                ));
            }
            given
        };
        let seconds = number("max-time", f64::from(limits::TIMEOUT_MS / 1000))
            .filter(|seconds| *seconds > 0.0);
        let is_jar = |option: &Given| {
            option.name == "cookie-jar" || (option.name == "cookie" && !option.value.contains('='))
        };
        let usual = Settings::default();
        Settings {
            timeout_ms: seconds.map_or(usual.timeout_ms, |seconds| (seconds * 1e3).ceil() as u32),
            follow_redirects: self.is_on("location") || self.is_on("location-trusted"),
            max_redirects: number("max-redirs", limits::REDIRECTS.into())
                .map_or(limits::REDIRECTS, |most| most as u8),
            verify_tls: !self.is_on("insecure"),
            use_cookies: self.options.iter().any(is_jar),
        }
    }
}

/// Takes the backslashes off the brackets that browsers escape.
fn unglobbed(url: &str, reading: &mut Reading) -> String {
    static ESCAPED: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"\\([\[\]{}])").expect("a valid pattern"));
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        Regex::new(r"[^\\{]\{[^{}]*[^\\{}]\}|[^\\]\[([0-9]+-[0-9]+|[a-zA-Z]-[a-zA-Z])(:[0-9]+)?\]")
            .expect("a valid pattern")
    });
    if PATTERN.is_match(url) {
        reading.warn("curl would expand the `{…}` or `[…]` in the URL. It is kept as text.");
    }
    match ESCAPED.replace_all(url, "$1") {
        plain if url.contains("{{") => plain.into_owned(),
        plain => wire::literal(&plain),
    }
}

/// A URL whose path names no file gets the name of the one that is uploaded.
fn name_upload(url: &mut String, file: &str) {
    let path = wire::host_and_path(url).1;
    if path.is_empty() || path.ends_with('/') {
        let name = wire::encode(file.rsplit(['/', '\\']).next().unwrap_or_default());
        let addition = if path.is_empty() {
            format!("/{name}")
        } else {
            name
        };
        url.insert_str(url.find(['?', '#']).unwrap_or(url.len()), &addition);
    }
}
