//! The request that Insomnia would send.

use std::{borrow::Cow, collections::HashSet};

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{
    auth, body,
    items::{Item, Kind},
    nunjucks::Translator,
};
use crate::{
    formats::{
        lenient::{first_text, word},
        reading::{ROW_OVERHEAD, Reading},
        urls, wire,
    },
    model::{Request, Result, Row, SavedMessage, Scripts, Settings},
};

/// `inherited` holds the headers of the folders around the request, outermost first.
pub fn read(item: &Item, inherited: &[Row], translator: &mut Translator) -> Result<Request> {
    let fields = item.fields;

    let own_headers = translator.rows(&fields["headers"]);
    translator.reading.spend(inherited.iter().map(size).sum())?;
    let headers = merge_headers(inherited, own_headers);

    let query = query(item, translator);
    let settings = settings(item, &mut translator.reading);
    let method = first_text([&fields["method"]]).unwrap_or_else(|| "GET".into());
    let mut url = translator.template(&fields["url"]);
    if item.kind == Kind::WebSocket {
        url = urls::websocket_url(&url);
    }

    Ok(Request {
        name: item.name_or(&urls::label(&method, &url)),
        description: item.description(),
        method,
        url,
        path: translator.rows(&fields["pathParameters"]),
        query,
        body: body::read(item, &headers, translator),
        messages: messages(item, translator),
        headers,
        auth: auth::read(&fields["authentication"], translator),
        scripts: scripts(item, &mut translator.reading),
        settings,
        ..Request::default()
    })
}

fn messages(item: &Item, translator: &mut Translator) -> Vec<SavedMessage> {
    let payloads = item.children_of_kind(Kind::Payload);
    let texts = payloads.map(|payload| translator.template(&payload.fields["value"]));
    texts
        .filter(|text| !text.is_empty())
        .map(SavedMessage::new)
        .collect()
}

fn size(row: &Row) -> usize {
    ROW_OVERHEAD + row.name.len() + row.value.len() + row.description.len()
}

/// Of the enabled headers of one name, the nearest wins.
fn merge_headers(inherited: &[Row], own: Vec<Row>) -> Vec<Row> {
    let mut taken: HashSet<_> = own
        .iter()
        .filter(|row| row.enabled)
        .map(|row| row.name.to_lowercase())
        .collect();

    let mut headers = Vec::new();
    for row in inherited.iter().rev() {
        if row.enabled && taken.insert(row.name.to_lowercase()) {
            headers.push(row.clone());
        }
    }
    headers.reverse();
    headers.extend(own);
    headers
}

fn query(item: &Item, translator: &mut Translator) -> Vec<Row> {
    let encodes = is_on(item.field("settingEncodeUrl", "/settings/encodeUrl"));
    let mut rows = translator.rows(&item.fields["parameters"]);
    rows.retain(|row| !row.name.is_empty());

    for row in &mut rows {
        if encodes && !row.value.is_empty() {
            decode_row(row);
        } else {
            row.encode = false;
        }
    }
    rows
}

/// Insomnia leaves a `%20` in a row as it is, where hushpost would encode its `%`.
pub fn decode_row(row: &mut Row) {
    decode(&mut row.name);
    decode(&mut row.value);
}

fn decode(text: &mut String) {
    let Ok(Cow::Owned(decoded)) = percent_decode_str(text).decode_utf8() else {
        return;
    };
    *text = if text.contains("{{") {
        decoded
    } else {
        // Braces that were encoded are text.
        wire::literal(&decoded)
    };
}

fn settings(item: &Item, reading: &mut Reading) -> Settings {
    let sends_cookies = is_on(item.field("settingSendCookies", "/settings/cookies/send"));
    let stores_cookies = is_on(item.field("settingStoreCookies", "/settings/cookies/store"));
    if sends_cookies != stores_cookies {
        reading
            .warn("cookies are either both sent and stored or neither, so here they are neither.");
    }

    let redirects = item.field("settingFollowRedirects", "/settings/followRedirects");
    Settings {
        follow_redirects: is_on(redirects) && redirects != "off",
        use_cookies: sends_cookies && stores_cookies,
        ..Settings::default()
    }
}

/// A setting that is missing is on.
fn is_on(setting: &Value) -> bool {
    setting.as_bool().unwrap_or(true)
}

/// The scripts of a request or a folder.
pub fn scripts(item: &Item, reading: &mut Reading) -> Scripts {
    let pre = item.field("preRequestScript", "/scripts/preRequest");
    let post = item.field("afterResponseScript", "/scripts/afterResponse");
    Scripts {
        pre: script(word(pre), reading),
        post: script(word(post), reading),
    }
}

/// Insomnia's `insomnia` object follows Postman's `pm`.
fn script(code: &str, reading: &mut Reading) -> String {
    if code.trim().is_empty() {
        return String::new();
    }
    reading.warn(
        "its script runs with `insomnia` as a name for `pm`. What only Insomnia has will fail.",
    );
    format!("var insomnia = pm;\n{code}")
}
