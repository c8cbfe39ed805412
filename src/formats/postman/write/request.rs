//! A request, written so that Postman sends the same.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::{auth, object};
use crate::{
    formats::{
        placeholders,
        postman::{body::LANGUAGES, url},
        reading::text,
        wire,
    },
    model::{Auth, Body, Part, Request, Row, TextBody, Uuid},
};

type Uploads<'a> = HashMap<Uuid, &'a str>;

pub fn write(request: &Request, inherited: &Auth, uploads: &Uploads) -> Value {
    let typed = |name: &str| {
        request
            .headers
            .iter()
            .any(|row| row.enabled && row.name.trim().eq_ignore_ascii_case(name))
    };
    let mut headers: Vec<_> = request
        .headers
        .iter()
        .map(|row| entry(row, row.value.as_str().into()))
        .collect();
    let (body, content_type) = body(&request.body, uploads);
    let content_type = content_type.filter(|it| !it.is_empty() && !typed("content-type"));
    headers.extend(content_type.map(|it| json!({"key": "Content-Type", "value": it})));
    // A typed header beats the auth here, and loses to it in Postman.
    let replaced = match if request.auth == (Auth::Inherit {}) {
        inherited
    } else {
        &request.auth
    } {
        Auth::Inherit {} | Auth::None {} => false,
        Auth::ApiKey(key) => key.place == crate::model::KeyPlace::Header && typed(&key.name),
        _ => typed("authorization"),
    };
    let auth = auth::write(if replaced {
        &Auth::None {}
    } else {
        &request.auth
    });
    object(
        [
            ("method", request.method.as_str().into()),
            ("url", address(request)),
            ("header", headers.into()),
        ],
        json!({"body": body, "auth": auth, "description": request.description}),
    )
}

fn entry(row: &Row, value: Value) -> Value {
    let rest = json!({"disabled": !row.enabled, "description": row.description});
    object([("key", row.name.as_str().into()), ("value", value)], rest)
}

/// Postman encodes next to nothing in a URL.
fn encoded(text: &str, encode: bool) -> String {
    if encode {
        placeholders::map_between(text, wire::encode)
    } else {
        text.into()
    }
}

/// A row as it stands in the query, with whether it has an `=`.
fn as_typed(row: &Row) -> (Row, bool) {
    let (mut name, value) = (
        encoded(&row.name, row.encode),
        encoded(&row.value, row.encode),
    );
    let valued = row.encode || !value.is_empty() || (name.ends_with('=') && name.pop().is_some());
    (
        Row {
            name,
            value,
            ..row.clone()
        },
        valued,
    )
}

fn address(request: &Request) -> Value {
    let (base, typed) = url::split(request.url.trim());
    let rows = request
        .query
        .iter()
        .filter(|row| row.is_live() || !row.enabled)
        .map(as_typed);
    let query: Vec<_> = url::pairs(typed).chain(rows).collect();
    let live = query.iter().filter(|(row, _)| row.enabled);
    let pairs: Vec<_> = live
        .map(|(row, valued)| {
            [
                row.name.as_str(),
                if *valued { "=" } else { "" },
                &row.value,
            ]
            .concat()
        })
        .collect();
    let raw = if pairs.is_empty() {
        base.into()
    } else {
        format!("{base}?{}", pairs.join("&"))
    };

    let (protocol, rest) = base
        .split_once("://")
        .filter(|(scheme, _)| !scheme.contains('/'))
        .unwrap_or(("", base));
    let (authority, path) = rest
        .split_once('/')
        .map_or((rest, None), |(authority, path)| (authority, Some(path)));
    let (login, host) = authority.rsplit_once('@').unwrap_or(("", authority));
    let (user, password) = login.split_once(':').unwrap_or((login, ""));
    let (host, port) = host
        .rsplit_once(':')
        .filter(|(_, port)| !port.contains(']'))
        .unwrap_or((host, ""));
    let host: Value = if host.contains("{{") {
        json!([host])
    } else {
        host.split_terminator('.').collect()
    };

    let pair =
        |(row, valued): &(Row, bool)| entry(row, valued.then_some(row.value.as_str()).into());
    let variable = |row: &Row| {
        let named = Row {
            name: row.name.trim_start_matches(':').into(),
            ..row.clone()
        };
        entry(
            &named,
            if row.enabled {
                encoded(&row.value, row.encode)
            } else {
                row.value.clone()
            }
            .into(),
        )
    };
    let parts = json!({
        "protocol": protocol,
        "auth": object([], json!({"user": user, "password": password})),
        "host": host,
        "port": port,
        "path": path.map(|path| path.split('/').collect::<Value>()),
        "query": query.iter().map(pair).collect::<Value>(),
        "variable": request.path.iter().map(variable).collect::<Value>(),
    });
    object([("raw", raw.into())], parts)
}

/// With the content type, if Postman would not choose that one itself.
fn body<'a>(body: &'a Body, uploads: &Uploads) -> (Value, Option<&'a str>) {
    let raw = |body: &'a TextBody, json: bool| {
        let given = body.content_type.as_deref();
        let known = LANGUAGES.iter().find(|(language, media)| {
            if json {
                *language == "json"
            } else {
                Some(*media) == given
            }
        });
        let (language, media) = known.unwrap_or(&LANGUAGES[0]);
        let body =
            json!({"mode": "raw", "raw": body.text, "options": {"raw": {"language": language}}});
        (body, given.filter(|given| given != media))
    };
    let source = |id: Option<Uuid>, name: &Option<String>| {
        name.clone()
            .or_else(|| Some(uploads.get(&id?)?.to_string()))
    };
    let part = |part: &Part| {
        let (kind, content) = match part.is_file() {
            true => (
                "file",
                ("src", source(part.file_id, &part.file_name).into()),
            ),
            false => ("text", ("value", part.value.as_str().into())),
        };
        let rest = json!({"contentType": part.content_type, "disabled": !part.enabled, "description": part.description});
        object(
            [
                ("key", part.name.as_str().into()),
                content,
                ("type", kind.into()),
            ],
            rest,
        )
    };
    // Postman encodes every form field, so one that is encoded already must be decoded first.
    let field = |row: &Row| {
        let decode = |text: &str| {
            percent_encoding::percent_decode_str(&text.replace('+', " "))
                .decode_utf8_lossy()
                .into_owned()
        };
        let [name, value] =
            [&row.name, &row.value].map(|it| if row.encode { it.clone() } else { decode(it) });
        entry(
            &Row {
                name,
                ..row.clone()
            },
            value.into(),
        )
    };
    match body {
        Body::None {} => (Value::Null, None),
        Body::Json(body) => raw(body, true),
        Body::Text(body) => raw(body, false),
        Body::Form { fields } => (
            json!({"mode": "urlencoded", "urlencoded": fields.iter().map(field).collect::<Value>()}),
            None,
        ),
        Body::Multipart { fields } => (
            json!({"mode": "formdata", "formdata": fields.iter().map(part).collect::<Value>()}),
            None,
        ),
        Body::Graphql { query, variables } => (
            json!({"mode": "graphql", "graphql": {"query": query, "variables": text(variables)}}),
            None,
        ),
        Body::File(file) => (
            json!({"mode": "file", "file": {"src": source(file.file_id, &file.file_name)}}),
            file.content_type.as_deref(),
        ),
    }
}
