//! Bodies that are not what their headers say, and downloads.

use async_compression::tokio::bufread::GzipEncoder;
use tokio::io::AsyncReadExt;

use crate::support::*;

fn serve(world: &World, media: &str, body: &[u8]) {
    world
        .api
        .on("/x", Reply::bytes(body).header("Content-Type", media));
}

#[test]
fn plain_text_under_a_label_of_compression_is_shown_and_searched() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);

    for coding in ["gzip", "br", "deflate", "zstd"] {
        let reply = Reply::bytes(format!("Unauthorized: {CANARY}")).status(401);
        world.api.on("/x", reply.header("Content-Encoding", coding));

        let execution = world.send(json!({}));

        assert_eq!(
            execution["response"]["body"], "Unauthorized: ********",
            "{coding}"
        );
        assert_has(
            execution["warnings"][0]["message"].str(),
            "is not compressed as",
        );
    }
}

#[test]
fn other_compression_under_the_label_gzip_is_not_shown() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let zlib = Reply::bytes([0x78, 0x9c, 0x4b, 0x04, 0x00]).header("Content-Type", "text/plain");
    world.api.on("/x", zlib.header("Content-Encoding", "gzip"));

    let execution = world.send(json!({}));

    assert_eq!(execution["response"]["body"], "");
    assert_has(&execution["warnings"].to_string(), "body_withheld");
}

#[test]
fn gzip_as_a_transfer_coding_is_unpacked_and_unlabelled_gzip_is_not_shown() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let mut packed = Vec::new();
    block_on(GzipEncoder::new(CANARY.as_bytes()).read_to_end(&mut packed)).unwrap();

    let head = format!(
        "HTTP/1.1 200 OK\r\nTransfer-Encoding: gzip, chunked\r\n\r\n{:x}\r\n",
        packed.len()
    );
    world
        .api
        .on_raw("/x", [head.as_bytes(), &packed, b"\r\n0\r\n\r\n"].concat());
    assert_eq!(world.send(json!({}))["response"]["body"], MASK);

    serve(&world, "application/json", &packed);
    assert_eq!(
        world.send(json!({}))["warnings"].each("code"),
        json!(["body_withheld"])
    );
}

#[test]
fn text_that_is_not_utf_8_reads_as_latin_1_with_a_warning() {
    let world = World::new();

    for media in ["text/html", "application/json", "text/plain; charset=bogus"] {
        serve(&world, media, b"caf\xe9");
        let execution = world.send(json!({}));

        assert_eq!(execution["response"]["body"], "café", "{media}");
        assert_has(&execution["warnings"].to_string(), "read as Latin-1");
    }

    serve(&world, "application/octet-stream", b"caf\xe9");
    assert_eq!(world.send(json!({}))["response"]["bodyEncoding"], "base64");
}

#[test]
fn a_download_has_the_bytes_that_came() {
    let world = World::new();
    let cases = vec![
        case(
            "a BOM",
            "text/csv; charset=utf-8",
            b"\xef\xbb\xbfa,b".to_vec(),
        ),
        case(
            "UTF-16",
            "text/xml; charset=utf-16",
            b"\xff\xfea\x00\xe9\x00".to_vec(),
        ),
        case(
            "Latin-1",
            "text/xml; charset=iso-8859-1",
            b"caf\xe9".to_vec(),
        ),
    ];
    check_cases(cases, |media, bytes| {
        serve(&world, media, &bytes);
        assert_eq!(world.stored_body(&world.send(json!({}))).body, bytes);
    });
}

#[test]
fn a_download_in_which_anything_was_masked_is_the_masked_text() {
    let world = World::new();
    let latin_1 = [b"caf\xe9 ", CANARY.as_bytes()].concat();
    serve(&world, "text/plain; charset=iso-8859-1", &latin_1);
    let download = |call| {
        world
            .stored_body(&world.execute(&world.request(json!({})), call))
            .text()
    };

    let overridden = download(json!({"overrides": [{"name": "given", "value": CANARY}]}));
    let secret = world.secret(&world.staging, "key", CANARY);
    let loose = download(json!({}));
    world.patch(
        &format!("/variables/{secret}"),
        json!({"hosts": ["a.test"]}),
    );
    let bound = download(json!({}));

    assert_eq!(
        [overridden, loose, bound],
        ["café {{given}}", "café ********", "café ********"]
    );
}

#[test]
fn a_mask_in_the_head_leaves_the_download_as_it_came() {
    let world = World::new();
    world.bound_secret(&world.staging, "key", CANARY, world.api.authority());
    let reply = Reply::bytes(b"caf\xe9").header("Content-Type", "text/plain; charset=latin1");
    world.api.on("/x", reply.header("X-Echo", CANARY));

    assert_eq!(world.stored_body(&world.send(json!({}))).body, b"caf\xe9");
}

#[test]
fn a_download_has_the_name_that_was_given() {
    let world = World::new();
    let given = "attachment; filename*=UTF-8''b%C3%B8r%22.xlsx";
    world.api.on(
        "/x",
        Reply::bytes("PK").header("Content-Disposition", given),
    );

    let answer = world.stored_body(&world.send(json!({})));

    assert_eq!(
        answer.header("Content-Disposition"),
        "attachment; filename=\"b_r_.xlsx\"; filename*=UTF-8''b%C3%B8r%22.xlsx"
    );
}
