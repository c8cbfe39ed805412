//! The request that a block of an .http file sends.

use super::{
    super::{reading::Reading, wire},
    blocks::Block,
};
use crate::model::{Auth, AwsKeys, Body, Login, Part, Request, Row};

/// `block` has had its placeholders respelled, and `body` is its body's lines.
pub fn build(block: &Block, body: &[&str], reading: &mut Reading) -> Request {
    let mut headers: Vec<_> = block
        .headers
        .iter()
        .map(|(name, value)| Row::new(*name, value))
        .collect();
    take(&mut headers, "Content-Length", |_| Some(()));
    let is_graphql = take(&mut headers, "X-Request-Type", |kind| {
        kind.eq_ignore_ascii_case("GraphQL").then_some(())
    });
    let method = block.method.to_ascii_uppercase();
    let mut url = block
        .target
        .rsplit_once(" HTTP/")
        .map_or(&*block.target, |(url, _)| url)
        .trim()
        .to_owned();
    if url.starts_with('/') {
        let origin = take(&mut headers, "Host", |host| {
            let secure = host.ends_with(":443") || host.ends_with(":8443");
            Some(format!("{}{host}", if secure { "https://" } else { "" }))
        });
        // httpYac's rule.
        url.insert_str(0, origin.as_deref().unwrap_or("{{host}}"));
    }
    Request {
        url,
        auth: take(&mut headers, "Authorization", auth).unwrap_or(Auth::None {}),
        body: if is_graphql.is_some() || method == "GRAPHQL" {
            graphql(body, reading)
        } else {
            self::body(body, &headers, reading)
        },
        method: if method == "GRAPHQL" {
            "POST".into()
        } else {
            method
        },
        headers,
        ..Request::default()
    }
}

/// Removes a header if `read` makes something of its value.
fn take<T>(headers: &mut Vec<Row>, name: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let at = headers
        .iter()
        .position(|row| row.name.eq_ignore_ascii_case(name))?;
    read(&headers[at].value).inspect(|_| drop(headers.remove(at)))
}

/// The forms that the editors compute a header from. Any other value is sent as it is.
fn auth(value: &str) -> Option<Auth> {
    let words: Vec<_> = value.split_whitespace().collect();
    let (scheme, first, rest) = (
        words.first()?.to_ascii_lowercase(),
        *words.get(1)?,
        &words[2..],
    );
    let login = || {
        let joined = rest.join(" ");
        let (username, password) = if rest.is_empty() {
            first.split_once(':')?
        } else {
            (first, joined.as_str())
        };
        Some(Login {
            username: username.into(),
            password: password.into(),
        })
    };
    let named = |key: &str| {
        rest.iter()
            .find_map(|word| word.strip_prefix(key))
            .unwrap_or_default()
            .to_owned()
    };
    match scheme.as_str() {
        "basic" => login().map(Auth::Basic),
        "digest" if !first.contains('=') => login().map(Auth::Digest),
        "aws" => Some(Auth::AwsSigV4(Box::new(AwsKeys {
            access_key: first.into(),
            secret_key: (*rest.first()?).into(),
            session_token: named("token:"),
            region: named("region:"),
            service: named("service:"),
        }))),
        _ => None,
    }
}

/// The path in `< ./a.json` or `<@ ./a.json`.
fn included(line: &str) -> Option<&str> {
    let (mark, path) = line.split_once(' ')?;
    (mark == "<" || mark.starts_with("<@")).then(|| path.trim())
}

fn body(lines: &[&str], headers: &[Row], reading: &mut Reading) -> Body {
    let media = wire::header(headers, "Content-Type").unwrap_or_default();
    let (essence, has_file) = (
        wire::essence(media),
        lines.iter().any(|line| included(line).is_some()),
    );
    if let Some(fields) = has_file.then(|| parts(lines, media)).flatten() {
        reading.warn(wire::FILE_NOT_READ);
        return Body::Multipart { fields };
    }
    let text = match lines {
        [] => return Body::None {},
        [line] if let Some(path) = included(line) => {
            reading.warn(wire::FILE_NOT_READ);
            return wire::file(path, Some(""));
        }
        _ if essence == wire::FORM => {
            let joined: String = lines.iter().map(|line| line.trim()).collect();
            let tidy = |pair: &str| {
                pair.splitn(2, '=')
                    .map(str::trim)
                    .collect::<Vec<_>>()
                    .join("=")
                    .replace(' ', "%20")
            };
            joined.split('&').map(tidy).collect::<Vec<_>>().join("&")
        }
        _ if essence.starts_with("multipart/") => lines.join("\r\n") + "\r\n",
        _ if essence == "application/x-ndjson" => lines.join("\n") + "\n",
        _ => lines.join("\n"),
    };
    if has_file {
        reading.warn("an import reads no file, so a `<` line of the body stays as text.");
    }
    wire::body(text, headers, "")
}

/// The parts of a form that is written out, if it is one.
fn parts(lines: &[&str], media: &str) -> Option<Vec<Part>> {
    let boundary =
        parameter(media, "boundary").filter(|_| wire::essence(media) == "multipart/form-data")?;
    let is_boundary = |line: &&str| {
        line.trim_end()
            .strip_prefix("--")
            .and_then(|it| it.strip_prefix(&boundary))
            .is_some_and(|it| matches!(it, "" | "--"))
    };
    let sections = lines
        .split(is_boundary)
        .skip(1)
        .filter(|section| !section.is_empty());
    let part = |section: &[&str]| {
        let (head, content) =
            section.split_at(section.iter().position(|line| line.trim().is_empty())? + 1);
        let head: Vec<_> = head
            .iter()
            .filter_map(|line| line.split_once(':'))
            .map(|(name, value)| Row::new(name, value.trim()))
            .collect();
        let disposition = wire::header(&head, "Content-Disposition")?;
        let path = content.iter().find_map(|line| included(line));
        Some(Part {
            name: parameter(disposition, "name")?,
            value: if path.is_some() {
                String::new()
            } else {
                content.join("\r\n")
            },
            file_name: path.map(str::to_owned),
            content_type: wire::header(&head, "Content-Type").map(str::to_owned),
            ..Part::default()
        })
    };
    sections.map(part).collect()
}

fn parameter(value: &str, name: &str) -> Option<String> {
    let mut pairs = value.split(';').filter_map(|pair| pair.split_once('='));
    pairs
        .find(|(key, _)| key.trim().eq_ignore_ascii_case(name))
        .map(|(_, value)| value.trim().trim_matches('"').into())
}

/// A query, then perhaps a blank line and its variables as JSON.
fn graphql(lines: &[&str], reading: &mut Reading) -> Body {
    if lines.iter().any(|line| included(line).is_some()) {
        reading.warn("an import reads no file. Put the query in place of its `<` line.");
    }
    let text = lines.join("\n");
    let is_json = |at: &usize| text[at + 3..].trim_start().starts_with(['"', '}']);
    let (query, variables) =
        text.split_at(text.rfind("\n\n{").filter(is_json).unwrap_or(text.len()));
    Body::Graphql {
        query: query.trim_end().into(),
        variables: variables.trim().into(),
    }
}
