//! Finds and respells placeholders as other tools write them, with any text between the braces.

use std::sync::LazyLock;

use regex::Regex;

use crate::model::{Auth, Body, Fields, Request, Row, Scripts};

static BRACES: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\{\{[^{}]+\}\}").expect("a valid pattern"));

/// What stands between each pair of double braces.
pub fn names(text: &str) -> impl Iterator<Item = &str> {
    BRACES
        .find_iter(text)
        .map(|found| &text[found.start() + 2..found.end() - 2])
}

/// Puts another name between the braces wherever `rename` gives one.
pub fn rewrite<S: AsRef<str>>(text: &mut String, rename: impl Fn(&str) -> Option<S>) {
    let (mut out, mut done) = (String::new(), 0);
    for found in BRACES.find_iter(text) {
        let inside = found.start() + 2..found.end() - 2;
        if let Some(name) = rename(&text[inside.clone()]) {
            out.extend([&text[done..inside.start], name.as_ref()]);
            done = inside.end;
        }
    }
    if done > 0 {
        *text = out + &text[done..];
    }
}

/// The first `mark` that is not part of a placeholder.
pub fn find_between(text: &str, mark: char) -> Option<usize> {
    let mut braces = BRACES.find_iter(text).peekable();
    text.match_indices(mark).map(|(at, _)| at).find(|at| {
        while braces.next_if(|found| found.end() <= *at).is_some() {}
        braces.peek().is_none_or(|found| *at < found.start())
    })
}

/// Passes the text around placeholders through `map`.
pub fn map_between(text: &str, map: impl Fn(&str) -> String) -> String {
    let (mut out, mut done) = (String::new(), 0);
    for found in BRACES.find_iter(text) {
        out.extend([&map(&text[done..found.start()]), found.as_str()]);
        done = found.end();
    }
    out + &map(&text[done..])
}

pub fn scripts_mut(fields: &mut Fields) -> Vec<&mut String> {
    let Scripts { pre, post } = match fields {
        Fields::Project(project) => &mut project.scripts,
        Fields::Folder(folder) => &mut folder.scripts,
        Fields::Request(request) => &mut request.scripts,
        _ => return Vec::new(),
    };
    vec![pre, post]
}

/// Every text of a scope in which placeholders are resolved, apart from its variables.
pub fn texts_mut(fields: &mut Fields) -> Vec<&mut String> {
    let Fields::Request(request) = fields else {
        return fields.auth_mut().map(in_auth).unwrap_or_default();
    };
    let Request {
        url,
        path,
        query,
        headers,
        body,
        auth,
        assertions,
        client_certificate,
        ..
    } = &mut **request;
    let mut texts = vec![url];
    texts.extend(path.iter_mut().map(|row| &mut row.value));
    texts.extend(
        in_rows(query)
            .chain(in_rows(headers))
            .chain(in_body(body))
            .chain(in_auth(auth)),
    );
    texts.extend(
        client_certificate
            .iter_mut()
            .flat_map(|pair| [&mut pair.certificate, &mut pair.key]),
    );
    for assertion in assertions {
        texts.push(&mut assertion.expr);
        in_json(&mut assertion.value, &mut texts);
    }
    texts
}

fn in_rows(rows: &mut [Row]) -> impl Iterator<Item = &mut String> {
    rows.iter_mut()
        .flat_map(|row| [&mut row.name, &mut row.value])
}

fn in_json<'a>(value: &'a mut serde_json::Value, texts: &mut Vec<&'a mut String>) {
    match value {
        serde_json::Value::String(text) => texts.push(text),
        serde_json::Value::Array(items) => items.iter_mut().for_each(|item| in_json(item, texts)),
        serde_json::Value::Object(members) => members
            .values_mut()
            .for_each(|member| in_json(member, texts)),
        _ => {}
    }
}

fn in_body(body: &mut Body) -> Vec<&mut String> {
    match body {
        Body::None {} => Vec::new(),
        Body::Json(body) | Body::Text(body) => [&mut body.text]
            .into_iter()
            .chain(&mut body.content_type)
            .collect(),
        Body::Form { fields } => in_rows(fields).collect(),
        Body::Multipart { fields } => fields
            .iter_mut()
            .flat_map(|part| {
                [
                    Some(&mut part.name),
                    Some(&mut part.value),
                    part.file_name.as_mut(),
                    part.content_type.as_mut(),
                ]
            })
            .flatten()
            .collect(),
        Body::Graphql { query, variables } => {
            let mut texts = vec![query];
            in_json(variables, &mut texts);
            texts
        }
        Body::File(file) => file.content_type.iter_mut().collect(),
    }
}

fn in_auth(auth: &mut Auth) -> Vec<&mut String> {
    match auth {
        Auth::Inherit {} | Auth::None {} => Vec::new(),
        Auth::Bearer { token } => vec![token],
        Auth::Basic(login) | Auth::Digest(login) => vec![&mut login.username, &mut login.password],
        Auth::ApiKey(key) => vec![&mut key.name, &mut key.value],
        Auth::Oauth2(it) => vec![
            &mut it.token_url,
            &mut it.auth_url,
            &mut it.client_id,
            &mut it.client_secret,
            &mut it.scope,
            &mut it.audience,
            &mut it.username,
            &mut it.password,
        ],
        Auth::AwsSigV4(it) => {
            vec![
                &mut it.access_key,
                &mut it.secret_key,
                &mut it.session_token,
                &mut it.region,
                &mut it.service,
            ]
        }
    }
}
