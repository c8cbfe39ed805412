//! Reads an HTTP Archive (HAR 1.1 and 1.2): one request for each entry, as it was recorded.

use serde_json::Value;

use super::{
    draft::{Draft, Node},
    reading::{Reading, first_text, list, text, word},
    wire::{self, literal},
};
use crate::model::{Auth, Body, Part, Project, Request, Result, Row, require};

pub fn recognises(doc: &Value) -> bool {
    doc["log"].get("entries").is_some()
}

pub fn read(doc: &Value) -> Result<Draft> {
    let entries = list(&doc["log"]["entries"]);
    require!(
        !entries.is_empty(),
        "`log.entries` must be a list with at least one entry."
    );
    let mut reading = Reading::new("har");
    let mut urls = entries.iter().map(|entry| word(&entry["request"]["url"]));
    let name = urls
        .find(|url| url.starts_with("http"))
        .map_or("HAR", |url| wire::host_and_path(url).0);
    let mut project = Node::new(Project {
        name: name.into(),
        ..Project::default()
    });
    for (index, entry) in entries.iter().enumerate() {
        reading.place = format!("log.entries[{index}]");
        match entry["request"]["url"].as_str() {
            None => reading.warn("it has no request with a URL, and is skipped."),
            Some(url) if wire::is_other_protocol(url) => {
                reading.warn("it is not an HTTP request, and is skipped.")
            }
            Some(url) => project
                .children
                .push(Node::new(request(entry, url, &mut reading))),
        }
    }
    Ok(Draft {
        project: Some(project),
        ..reading.draft
    })
}

fn request(entry: &Value, url: &str, reading: &mut Reading) -> Request {
    let recorded = &entry["request"];
    let method = first_text([&recorded["method"]]).unwrap_or_else(|| "GET".into());
    let headers = headers(recorded, url);
    let mut request = Request {
        name: wire::label(&method, url),
        description: first_text([&recorded["comment"], &entry["comment"]]).unwrap_or_default(),
        method,
        url: literal(url),
        // `queryString` repeats the URL's query, except in files that were written by hand.
        query: if url.contains('?') {
            Vec::new()
        } else {
            list(&recorded["queryString"]).iter().map(row).collect()
        },
        body: body(recorded, &headers, reading),
        headers,
        auth: Auth::None {},
        ..Request::default()
    };
    // The hop that followed a redirect is an entry of its own.
    request.settings.follow_redirects = !matches!(
        entry["response"]["status"].as_u64(),
        Some(301..=303 | 307 | 308)
    );
    request
}

fn row(pair: &Value) -> Row {
    let [name, value] = ["name", "value"].map(|key| literal(&text(&pair[key])));
    Row {
        description: text(&pair["comment"]),
        ..Row::new(name, value)
    }
}

/// Leaves out those that follow from the URL and the body, so that editing either still gives a valid request.
fn headers(recorded: &Value, url: &str) -> Vec<Row> {
    let host = wire::host_and_path(url).0;
    let derived = |row: &Row| match row.name.to_ascii_lowercase().as_str() {
        "content-length" | "transfer-encoding" => true,
        "host" => row.value.eq_ignore_ascii_case(host),
        name => name.starts_with(':'),
    };
    let rows = list(&recorded["headers"])
        .iter()
        .map(row)
        .filter(|row| !derived(row));
    // HTTP/2 may record each cookie as a header of its own.
    let (typed, mut headers): (Vec<_>, Vec<_>) =
        rows.partition(|row| row.name.eq_ignore_ascii_case("cookie"));
    let mut cookies: Vec<_> = typed.into_iter().map(|row| row.value).collect();
    if cookies.is_empty() {
        cookies.extend(
            list(&recorded["cookies"])
                .iter()
                .map(row)
                .map(|row| format!("{}={}", row.name, row.value)),
        );
    }
    if !cookies.is_empty() {
        headers.push(Row::new("Cookie", cookies.join("; ")));
    }
    headers
}

fn body(recorded: &Value, headers: &[Row], reading: &mut Reading) -> Body {
    let data = &recorded["postData"];
    let (media, content, params) = (
        literal(word(&data["mimeType"])),
        text(&data["text"]),
        list(&data["params"]),
    );
    let multipart = wire::essence(wire::header(headers, "Content-Type").unwrap_or(&media))
        .starts_with("multipart/");
    let has_file = params
        .iter()
        .any(|param| !word(&param["fileName"]).is_empty());
    // Browsers leave a file's bytes out of the text.
    let lacks_file = multipart && (has_file || content.contains("; filename=\""));
    if data["encoding"] == "base64" {
        reading.warn(
            "its body is binary, and is left out. Upload it as a file, and choose it in the body.",
        );
        wire::file("", Some(&media))
    } else if multipart && !params.is_empty() && (has_file || content.is_empty()) {
        Body::Multipart {
            fields: params.iter().map(|param| part(param, reading)).collect(),
        }
    } else if !content.is_empty() {
        if lacks_file {
            reading.warn("its body has a file part, whose content a recording may leave out.");
        }
        wire::body(literal(&content), headers, &media)
    } else if !params.is_empty() {
        Body::Form {
            fields: params.iter().map(row).collect(),
        }
    } else {
        if recorded["bodySize"].as_i64() > Some(0) {
            reading.warn("it had a body, which the recording does not hold.");
        }
        Body::None {}
    }
}

fn part(param: &Value, reading: &mut Reading) -> Part {
    let Row {
        name,
        value,
        description,
        ..
    } = row(param);
    let [file_name, content_type] =
        ["fileName", "contentType"].map(|key| first_text([&param[key]]).map(|it| literal(&it)));
    if file_name.is_some() {
        reading.warn("its body has a file part. Upload the file, and choose it there.");
    }
    let value = if file_name.is_some() {
        String::new()
    } else {
        value
    };
    Part {
        name,
        value,
        description,
        file_name,
        content_type,
        ..Part::default()
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::{super::testing::view, *};

    fn archive(requests: &[Value]) -> Draft {
        let entries: Vec<_> = requests
            .iter()
            .map(|request| json!({"request": request}))
            .collect();
        read(&json!({"log": {"entries": entries}})).unwrap()
    }

    #[test]
    fn an_entry_is_sent_as_recorded() {
        let pairs = [
            (":path", "/"),
            ("Host", "h.test"),
            ("cookie", "a=1"),
            ("cookie", "b=2"),
            ("content-length", "9"),
        ];
        let draft = archive(&[json!({
            "method": "POST", "url": "https://h.test/s?q=a+b", "queryString": [{"name": "q", "value": "a b"}],
            "headers": pairs.map(|(name, value)| json!({"name": name, "value": value})),
            "postData": {"mimeType": "application/json", "text": r#"{"t":"{{name}}"}"#},
        })]);
        let request = &view::requests(&draft)[0];
        assert_eq!(
            (&request["url"], &request["query"]),
            (&json!("https://h.test/s?q=a+b"), &json!([]))
        );
        assert_eq!(view::rows(&request["headers"]), ["Cookie=a=1; b=2"]);
        assert_eq!(
            request["body"],
            json!({"type": "json", "text": r#"{"t":"{{\name}}"}"#})
        );
        assert_eq!(view::warnings(&draft), "");
    }

    #[test]
    fn what_cannot_be_sent_is_a_warning() {
        let upload = json!({"mimeType": "multipart/form-data", "params": [{"name": "f", "fileName": "a.png"}]});
        let draft = archive(&[
            json!({"url": "wss://h.test"}),
            json!({"url": "http://h.test", "postData": upload}),
        ]);
        let [request] = &view::requests(&draft)[..] else {
            panic!("one request")
        };
        assert_eq!(request["body"]["fields"][0]["fileName"], "a.png");
        let warnings = view::warnings(&draft);
        assert!(
            warnings.contains("log.entries[0]: it is not")
                && warnings.contains("log.entries[1]: its body")
        );
        assert!(read(&json!({"log": {"entries": 1}})).is_err());
    }
}
