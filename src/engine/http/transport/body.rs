//! Reads a response's body. It is unpacked as it arrives, so that the size limit also stops a
//! compression bomb.

use std::{io, pin::Pin};

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder};
use encoding_rs::Encoding;
use futures_util::TryStreamExt;
use http::{HeaderMap, header::CONTENT_ENCODING};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio_util::io::StreamReader;

use super::{Head, failure::root_cause, zstd};
use crate::{
    load::{self, BodyMeter},
    model::{Code, Notice},
};

type Reader = Pin<Box<dyn AsyncBufRead + Send>>;

/// Each coding costs the memory of a decoder's window.
const MOST_CODINGS: usize = 4;

/// A body is in memory as text, redacted for history, redacted for the caller, and as the reply.
const COPIES_OF_A_BODY: usize = 4;
/// That decoder holds its whole input and its whole output.
const ZSTD_COPIES: usize = 2;

/// What servers put in `Content-Encoding` for a body that is not compressed.
const NOT_COMPRESSED: &[&str] = &[
    "",
    "identity",
    "none",
    "null",
    "binary",
    "7bit",
    "8bit",
    "text",
    "plain",
    "chunked",
    "aws-chunked",
];

pub struct ReadBody {
    pub bytes: Vec<u8>,
    /// The bytes are still in a content coding that is not known here, so a search for secrets
    /// cannot see into them.
    pub undecoded: bool,
}

impl Head {
    /// Stops after `limit` unpacked bytes.
    pub async fn read(self, limit: usize) -> Result<ReadBody, Notice> {
        self.unpack(limit).await.map_err(|error| {
            let cause = root_cause(&error);
            let message = format!("The response's body could not be read to its end: {cause}.");
            Notice::new(Code::Protocol, message)
        })
    }

    async fn unpack(self, limit: usize) -> io::Result<ReadBody> {
        let codings = content_codings(self.headers());
        if codings.len() > MOST_CODINGS {
            return Err(io::Error::other("it is compressed too many times over"));
        }

        let claimed_length = self.0.content_length().filter(|_| codings.is_empty());
        let claimed_length = claimed_length.map(|length| length as usize);

        let mut reader = self.into_reader();
        let mut undecoded = false;
        // Codings are listed in the order in which they were applied.
        for coding in codings.iter().rev() {
            // A reply to HEAD names a coding and has no body.
            let Some(&first_byte) = reader.fill_buf().await?.first() else {
                break;
            };
            reader = match coding.as_str() {
                "gzip" | "x-gzip" => gzip(reader),
                "deflate" => deflate(reader, first_byte),
                "br" => buffered(BrotliDecoder::new(reader)),
                "zstd" => {
                    load::wait_for_memory(limit * ZSTD_COPIES).await.keep();
                    Box::pin(io::Cursor::new(zstd::unpack(reader, limit).await?))
                }
                name if is_not_compression(name) => reader,
                _ => {
                    undecoded = true;
                    break;
                }
            };
        }

        let bytes = read_within_budget(reader, claimed_length, limit).await?;
        Ok(ReadBody { bytes, undecoded })
    }

    fn into_reader(self) -> Reader {
        let chunks = self.0.bytes_stream();
        // The URL may hold a secret.
        let chunks = chunks.map_err(|error| io::Error::other(error.without_url()));
        Box::pin(StreamReader::new(chunks))
    }
}

async fn read_within_budget(
    reader: Reader,
    claimed_length: Option<usize>,
    limit: usize,
) -> io::Result<Vec<u8>> {
    let mut reader = reader.take(limit as u64);
    let mut meter = BodyMeter::new(claimed_length, limit, COPIES_OF_A_BODY);
    let mut bytes = BodyMeter::empty_body(claimed_length);
    loop {
        let chunk = reader.fill_buf().await?;
        if chunk.is_empty() {
            return Ok(bytes);
        }

        let length = chunk.len();
        meter.wait_for_room(&mut bytes, length).await;
        bytes.extend_from_slice(chunk);
        reader.consume(length);
    }
}

/// The names in `Content-Encoding`, in lower case.
fn content_codings(headers: &HeaderMap) -> Vec<String> {
    let mut codings = Vec::new();
    for value in headers.get_all(CONTENT_ENCODING) {
        for name in String::from_utf8_lossy(value.as_bytes()).split(',') {
            codings.push(name.trim().to_ascii_lowercase());
        }
    }
    codings
}

/// Servers also mistake the header for the place of a charset or a media type.
fn is_not_compression(name: &str) -> bool {
    let charset = name.strip_prefix("charset=").unwrap_or(name);
    let is_charset = Encoding::for_label(charset.as_bytes()).is_some();
    let is_media_type = name.starts_with("text/") || name.starts_with("application/json");
    NOT_COMPRESSED.contains(&name) || is_charset || is_media_type
}

fn gzip(reader: Reader) -> Reader {
    let mut decoder = GzipDecoder::new(reader);
    decoder.multiple_members(true);
    buffered(decoder)
}

/// The standard says that `deflate` is wrapped in zlib, but some servers send the bare stream.
fn deflate(reader: Reader, first_byte: u8) -> Reader {
    let has_zlib_header = first_byte & 0x0F == 8;
    if has_zlib_header {
        buffered(ZlibDecoder::new(reader))
    } else {
        buffered(DeflateDecoder::new(reader))
    }
}

fn buffered(decoder: impl AsyncRead + Send + 'static) -> Reader {
    Box::pin(BufReader::new(decoder))
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn read(coding: &str, body: &'static str) -> ReadBody {
        let response = http::Response::builder().header(CONTENT_ENCODING, coding.as_bytes());
        let head = Head(response.body(body).unwrap().into());
        head.read(1024).await.unwrap()
    }

    #[tokio::test]
    async fn a_body_in_an_unknown_coding_is_kept_and_marked() {
        for coding in ["compress", "lz4", "gzip, lz4", "lz4, identity", "zöpfli"] {
            let body = read(coding, "packed").await;

            assert_eq!(body.bytes, b"packed", "{coding}");
            assert!(body.undecoded, "{coding}");
        }
    }

    #[tokio::test]
    async fn an_empty_body_is_in_no_coding() {
        assert!(!read("lz4", "").await.undecoded);
    }

    #[tokio::test]
    async fn a_label_that_is_no_compression_is_ignored() {
        for coding in ["identity", "", "None", "UTF-8", "charset=utf8", "text/html"] {
            let body = read(coding, "plain").await;

            assert_eq!(body.bytes, b"plain", "{coding}");
            assert!(!body.undecoded, "{coding}");
        }
    }
}
