//! A seeded property: however the wire cuts a stream, each message is passed on whole and masked,
//! and before the next one is sent.

use std::io::Write;

use async_compression::tokio::write::{BrotliEncoder, GzipEncoder};
use base64::prelude::*;
use tokio::io::AsyncWriteExt;
use tokio_tungstenite::tungstenite::protocol::frame::{
    Frame,
    coding::{Data, OpCode},
};

use crate::support::*;

const ROUNDS: usize = 6;
const MESSAGES: usize = 5;

/// A bound secret and an unbound one, which different passes mask.
const SECRETS: [&str; 2] = ["fake-bound-Canary4Hq72Xe-é", "fake/Canary4Hq72Xe+loose"];

fn world() -> World {
    let world = World::new();
    world.bound_secret(&world.staging, "bound", SECRETS[0], world.api.authority());
    world.secret(&world.staging, "loose", SECRETS[1]);
    world
}

struct Sample {
    sent: String,
    shown: String,
}

fn sample(dice: &mut Dice) -> Sample {
    let secret = dice.pick(&SECRETS);
    let percent_encoded = url::form_urlencoded::byte_serialize(secret.as_bytes()).collect();
    let form = dice.pick(&[
        secret.to_owned(),
        BASE64_STANDARD.encode(secret),
        percent_encoded,
    ]);
    let before = "ü".repeat(dice.within(0..20));
    Sample {
        sent: format!("{before} {form} end"),
        shown: format!("{before} {MASK} end"),
    }
}

fn pieces<'a>(mut bytes: &'a [u8], dice: &mut Dice) -> Vec<&'a [u8]> {
    let mut pieces = Vec::new();
    while !bytes.is_empty() {
        let (piece, rest) = bytes.split_at(dice.within(1..12).min(bytes.len()));
        pieces.push(piece);
        bytes = rest;
    }
    pieces
}

/// Ends a block of compression after each piece.
enum Packer {
    Identity,
    Gzip(GzipEncoder<Vec<u8>>),
    Brotli(Box<BrotliEncoder<Vec<u8>>>),
}

impl Packer {
    fn new(coding: &str) -> Self {
        match coding {
            "gzip" => Self::Gzip(GzipEncoder::new(Vec::new())),
            "br" => Self::Brotli(Box::new(BrotliEncoder::new(Vec::new()))),
            _ => Self::Identity,
        }
    }

    async fn pack(&mut self, piece: &[u8]) -> Vec<u8> {
        match self {
            Self::Identity => piece.to_vec(),
            Self::Gzip(encoder) => {
                encoder.write_all(piece).await.unwrap();
                encoder.flush().await.unwrap();
                std::mem::take(encoder.get_mut())
            }
            Self::Brotli(encoder) => {
                encoder.write_all(piece).await.unwrap();
                encoder.flush().await.unwrap();
                std::mem::take(encoder.get_mut())
            }
        }
    }
}

#[test]
fn a_secret_across_chunks_and_blocks_of_compression_is_masked() {
    let world = world();
    let calls = world.api.by_hand("/x");
    let request = world.request(json!({"settings": {"closeAfter": MESSAGES}}));
    let mut dice = Dice::seeded();

    for coding in ["identity", "gzip", "br"].repeat(ROUNDS) {
        let is_sse = dice.coin();
        let media = if is_sse {
            "text/event-stream"
        } else {
            "application/x-ndjson"
        };
        let mut live = world.execute_live(&request, json!({}));
        let headers = [
            format!("Content-Type: {media}"),
            format!("Content-Encoding: {coding}"),
        ];
        let mut feed = calls.next().head(&[&headers[0], &headers[1]]);
        let mut packer = Packer::new(coding);
        live.expect("head");

        for _ in 0..MESSAGES {
            let Sample { sent, shown } = sample(&mut dice);
            let framed = if is_sse {
                format!("data: {sent}\n\n")
            } else {
                format!("{sent}\n")
            };
            for piece in pieces(framed.as_bytes(), &mut dice) {
                for chunk in pieces(&block_on(packer.pack(piece)), &mut dice) {
                    feed.send(chunk);
                }
            }
            assert_eq!(live.expect("message")["data"], shown, "{media} in {coding}");
        }
        assert_eq!(live.expect("finished").ending(), ("completed", ""));
    }
    world.assert_nowhere(CANARY);
}

#[test]
fn a_secret_across_fragments_of_a_websocket_is_masked() {
    let world = world();
    let calls = world.api.by_hand("/x");
    let request =
        world.request(json!({"url": world.api.socket_url("/x"), "settings": {"closeAfter": 40}}));
    let mut live = world.execute_live(&request, json!({}));
    let mut socket = calls.next_socket();
    let mut dice = Dice::seeded();
    live.expect("head");

    for _ in 0..40 {
        let Sample { sent, shown } = sample(&mut dice);
        let fragments = pieces(sent.as_bytes(), &mut dice);
        let mut frames = Vec::new();
        for (index, fragment) in fragments.iter().enumerate() {
            let kind = if index == 0 {
                Data::Text
            } else {
                Data::Continue
            };
            let is_last = index + 1 == fragments.len();
            let frame = Frame::message(fragment.to_vec(), OpCode::Data(kind), is_last);
            frame.format(&mut frames).unwrap();
        }
        for piece in pieces(&frames, &mut dice) {
            socket.get_mut().write_all(piece).unwrap();
        }
        assert_eq!(live.expect("message")["data"], shown);
    }

    assert_eq!(live.expect("finished").ending(), ("completed", ""));
    world.assert_nowhere(CANARY);
}
