//! Responses in `Content-Encoding: zstd`.

use ruzstd::encoding::{CompressionLevel, compress_to_vec};

use crate::support::*;

const FRAME_MAGIC: [u8; 4] = [0x28, 0xB5, 0x2F, 0xFD];

fn frame(text: &str) -> Vec<u8> {
    compress_to_vec(text.as_bytes(), CompressionLevel::Fastest)
}

fn serve_zstd(world: &World, body: Vec<u8>) {
    let reply = Reply::bytes(body).header("Content-Encoding", "zstd");
    world.api.on("/x", reply);
}

#[test]
fn every_frame_is_unpacked_before_redaction() {
    let world = World::new();
    world.secret(&world.staging, "key", CANARY);
    let skippable_frame = vec![0x50, 0x2A, 0x4D, 0x18, 2, 0, 0, 0, b'h', b'i'];
    let frames = [frame("the key is "), skippable_frame, frame(CANARY)];
    serve_zstd(&world, frames.concat());

    let execution = world.send(json!({}));

    assert_eq!(execution["response"]["body"], "the key is ********");
}

#[test]
fn a_bomb_is_cut_at_the_limit() {
    let world = World::with(&["--max-response", "1KiB"], &[]);
    // The header asks for a window of 8 MiB. Each block is 128 KiB of the letter a: 12 GiB in all.
    let header = [FRAME_MAGIC.as_slice(), &[0x00, 0x68]].concat();
    let blocks = [0x02, 0x00, 0x10, b'a'].repeat(100_000);
    serve_zstd(&world, [header, blocks].concat());

    let execution = world.send(json!({}));

    assert_eq!(execution["response"]["body"], "a".repeat(1024));
    assert_eq!(execution["response"]["truncated"], true);
}

#[test]
fn a_window_of_more_than_8_mib_is_refused() {
    let world = World::new();
    // The header asks for a window of 16 MiB, and the only block is the letter a.
    let header_and_block = [0x00, 0x70, 0x09, 0x00, 0x00, b'a'];
    serve_zstd(&world, [FRAME_MAGIC.as_slice(), &header_and_block].concat());

    let execution = world.attempt(json!({}));

    assert_eq!(execution["error"]["code"], "protocol");
}

#[test]
fn a_frame_with_a_wrong_checksum_fails() {
    let world = World::new();
    let mut damaged = frame("some text");
    *damaged.last_mut().unwrap() ^= 1;
    serve_zstd(&world, damaged);

    let execution = world.attempt(json!({}));

    assert_eq!(
        execution["error"]["message"],
        "The response's body could not be read to its end: its checksum is wrong."
    );
}
