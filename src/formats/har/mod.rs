//! Reads an HTTP Archive (HAR 1.1 and 1.2): one request for each entry, as it was recorded.

mod body;
#[cfg(test)]
mod tests;

use serde_json::Value;

use crate::{
    formats::{
        draft::{Draft, Format, Node},
        lenient::{first_text, list, text, word},
        reading::Reading,
        urls,
        wire::literal,
    },
    model::{Auth, Project, Request, Result, Row, Settings, require},
};

pub fn recognises(doc: &Value) -> bool {
    doc["log"].get("entries").is_some()
}

pub fn read(doc: &Value) -> Result<Draft> {
    let entries = list(&doc["log"]["entries"]);
    require!(
        !entries.is_empty(),
        "`log.entries` must be a list with at least one entry."
    );

    let mut reading = Reading::new(Format::Har);
    let mut project = Node::new(Project {
        name: first_host(entries).unwrap_or("HAR").into(),
        ..Project::default()
    });
    for (index, entry) in entries.iter().enumerate() {
        reading.place = format!("log.entries[{index}]");
        let Some(url) = entry["request"]["url"].as_str() else {
            reading.warn("it has no request with a URL, and is skipped.");
            continue;
        };
        if urls::is_other_protocol(url) {
            reading.warn("it is not an HTTP request, and is skipped.");
            continue;
        }
        let request = request(entry, url, &mut reading);
        project.children.push(Node::new(request));
    }

    Ok(reading.into_draft(project))
}

fn first_host(entries: &[Value]) -> Option<&str> {
    let mut urls = entries.iter().map(|entry| word(&entry["request"]["url"]));
    let url = urls.find(|url| url.starts_with("http"))?;
    Some(urls::host(url))
}

fn request(entry: &Value, url: &str, reading: &mut Reading) -> Request {
    let recorded = &entry["request"];
    let method = first_text([&recorded["method"]]).unwrap_or_else(|| "GET".into());
    let headers = headers(recorded, url);

    // `queryString` repeats the URL's query, except in files that were written by hand.
    let query = if url.contains('?') {
        Vec::new()
    } else {
        rows(&recorded["queryString"])
    };

    // The hop that followed a redirect is an entry of its own.
    let status = entry["response"]["status"].as_u64();
    let was_redirected = matches!(status, Some(301..=303 | 307 | 308));

    Request {
        name: urls::label(&method, url),
        description: first_text([&recorded["comment"], &entry["comment"]]).unwrap_or_default(),
        method,
        url: literal(url),
        query,
        body: body::read(recorded, &headers, reading),
        headers,
        auth: Auth::None {},
        settings: Settings {
            follow_redirects: !was_redirected,
            ..Settings::default()
        },
        ..Request::default()
    }
}

fn headers(recorded: &Value, url: &str) -> Vec<Row> {
    let mut headers = Vec::new();
    // HTTP/2 may record each cookie as a header of its own.
    let mut cookies = Vec::new();
    let host = urls::host(url);
    for header in rows(&recorded["headers"]) {
        if header.name.eq_ignore_ascii_case("Cookie") {
            cookies.push(header.value);
        } else if !is_derived(&header, host) {
            headers.push(header);
        }
    }

    if cookies.is_empty() {
        for cookie in rows(&recorded["cookies"]) {
            cookies.push(format!("{}={}", cookie.name, cookie.value));
        }
    }
    if !cookies.is_empty() {
        headers.push(Row::new("Cookie", cookies.join("; ")));
    }
    headers
}

/// Whether a header follows from the URL or the body. If it were kept, an edit to either would
/// make the request invalid.
fn is_derived(header: &Row, host: &str) -> bool {
    match header.name.to_ascii_lowercase().as_str() {
        "content-length" | "transfer-encoding" => true,
        "host" => header.value.eq_ignore_ascii_case(host),
        name => name.starts_with(':'),
    }
}

fn rows(pairs: &Value) -> Vec<Row> {
    list(pairs).iter().map(row).collect()
}

/// Nothing in a recording is a placeholder.
fn row(pair: &Value) -> Row {
    let name = literal(&text(&pair["name"]));
    let value = literal(&text(&pair["value"]));
    Row {
        description: text(&pair["comment"]),
        ..Row::new(name, value)
    }
}
