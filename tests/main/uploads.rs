//! Multipart, file and GraphQL bodies.

use crate::support::*;

fn upload(w: &World, name: &str, content: &[u8]) -> String {
    let line = format!(
        "POST /api/v1{}?name={name}&contentType=application/pdf",
        w.at("uploads")
    );
    w.raw(&line, &[], content).json().id()
}

#[test]
fn parts_keep_their_names_and_order_and_a_typed_type_gets_its_boundary() {
    let w = World::new();
    w.var(&w.project, "note", "a\r\nb");
    let file = upload(&w, "b%C3%B8r.pdf", b"%PDF");
    let fields = json!([{"name": "a", "value": "{{note}}"}, {"name": "f\"", "fileId": file}, {"name": "a", "value": "2"}]);
    let headers = rows(&[("Content-Type", "multipart/form-data")]);
    w.send(json!({"method": "POST", "headers": headers, "body": {"type": "multipart", "fields": fields}}));
    let seen = w.api.last();
    let boundary = seen
        .header("Content-Type")
        .strip_prefix("multipart/form-data; boundary=")
        .unwrap();
    let want = "--B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\na\r\nb\r\n\
        --B\r\nContent-Disposition: form-data; name=\"f%22\"; filename=\"bør.pdf\"\r\nContent-Type: application/pdf\r\n\r\n%PDF\r\n\
        --B\r\nContent-Disposition: form-data; name=\"a\"\r\n\r\n2\r\n--B--\r\n";
    assert_eq!(seen.text().replace(boundary, "B"), want);
}

#[test]
fn a_file_body_arrives_whole_from_a_copy_too_and_no_path_is_read() {
    let w = World::new();
    let bytes: Vec<u8> = (0..=255).collect();
    let file = upload(&w, "all.pdf", &bytes);
    let request = w.request(json!({"method": "PUT", "body": {"type": "file", "fileId": file}}));
    let copy = w.post(&w.at("duplicate"), json!({})).id();
    w.delete(&format!("/uploads/{file}"));
    assert_eq!(
        w.execute(&request, json!({})).ending(),
        ("blocked", "missing_file")
    );
    w.execute(
        &w.items(&format!("/projects/{copy}/requests"))[0].id(),
        json!({}),
    );
    assert_eq!(w.api.last().body, bytes);

    w.home.write("local.txt", "on the server's disk");
    let by_path =
        json!({"method": "PUT", "body": {"type": "file", "fileName": w.home.path("local.txt")}});
    assert_eq!(w.attempt(by_path).ending(), ("blocked", "missing_file"));
}

#[test]
fn graphql_becomes_json() {
    let w = World::new();
    w.var(&w.project, "size", "27\" wide");
    let body = json!({"type": "graphql", "query": "{\n a(b: \"c\") }", "variables": "{\"size\": \"{{size}}\"}"});
    w.send(json!({"method": "POST", "body": body}));
    let sent: Value = serde_json::from_slice(&w.api.last().body).unwrap();
    assert_eq!(
        sent,
        json!({"query": "{\n a(b: \"c\") }", "variables": {"size": "27\" wide"}})
    );
}
