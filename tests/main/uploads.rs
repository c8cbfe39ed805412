//! Multipart and file bodies.

use crate::support::*;

fn upload_pdf(world: &World, name: &str, content: &[u8]) -> String {
    let path = world.at("uploads");
    let line = format!("POST {path}?name={name}&contentType=application/pdf");
    world.answer(&line, content).json().id()
}

#[test]
fn parts_keep_their_names_and_order_and_a_typed_type_gets_its_boundary() {
    let world = World::new();
    world.var(&world.project, "note", "a\r\nb");
    let file = upload_pdf(&world, "b%C3%B8r.pdf", b"%PDF");
    let fields = json!([
        {"name": "a", "value": "{{note}}"},
        {"name": "f\"", "fileId": file},
        {"name": "a", "value": "2"},
    ]);

    world.send(json!({
        "method": "POST",
        "headers": rows(&[("Content-Type", "multipart/form-data")]),
        "body": {"type": "multipart", "fields": fields},
    }));

    let seen = world.api.last();
    let (media_type, boundary) = seen
        .header("Content-Type")
        .split_once("; boundary=")
        .unwrap();
    assert_eq!(media_type, "multipart/form-data");
    let expected = r#"--BOUNDARY
Content-Disposition: form-data; name="a"

a
b
--BOUNDARY
Content-Disposition: form-data; name="f%22"; filename="bør.pdf"
Content-Type: application/pdf

%PDF
--BOUNDARY
Content-Disposition: form-data; name="a"

2
--BOUNDARY--
"#;
    let expected = expected.replace('\n', "\r\n").replace("BOUNDARY", boundary);
    assert_eq!(seen.text(), expected);
}

#[test]
fn a_deleted_file_blocks_its_request_and_a_copy_of_the_project_still_sends_it_whole() {
    let world = World::new();
    let every_byte: Vec<u8> = (0..=255).collect();
    let file = upload_pdf(&world, "all.pdf", &every_byte);
    let request = world.request(json!({"method": "PUT", "body": {"type": "file", "fileId": file}}));
    let copy = world.post(&world.at("duplicate"), json!({})).id();

    world.delete(&format!("/uploads/{file}"));

    let execution = world.execute(&request, json!({}));
    assert_eq!(execution.ending(), ("blocked", "missing_file"));
    let copied_request = world.items(&format!("/projects/{copy}/requests"))[0].id();
    world.execute(&copied_request, json!({}));
    assert_eq!(world.api.last().body, every_byte);
}

#[test]
fn a_path_on_the_server_is_never_read() {
    let world = World::new();
    world.home.write("local.txt", "on the server's disk");

    let body = json!({"type": "file", "fileName": world.home.path("local.txt")});
    let execution = world.attempt(json!({"method": "PUT", "body": body}));

    assert_eq!(execution.ending(), ("blocked", "missing_file"));
    world.api.assert_untouched();
}
