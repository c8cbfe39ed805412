//! Takes the content codings off a body as it arrives, so that the size limit also stops a
//! compression bomb.

use std::{io, pin::Pin};

use async_compression::tokio::bufread::{BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder};
use encoding_rs::Encoding;
use http::{
    HeaderMap,
    header::{CONTENT_ENCODING, TRANSFER_ENCODING},
};
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, BufReader};

use super::zstd;
use crate::load;

pub type Reader = Pin<Box<dyn AsyncBufRead + Send>>;

/// Each coding costs the memory of a decoder's window.
const MOST_CODINGS: usize = 4;

/// The bytes by which a body is told from plain text.
const SHORTEST_SAMPLE: usize = 9;
const LONGEST_SAMPLE: usize = 32;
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

/// How the bytes relate to the response's `Content-Encoding`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unpacking {
    Done,
    /// They are still in a coding that is not known here.
    UnknownCoding,
    /// They are not in the coding that it names, and are left as they came.
    WrongLabel,
}

/// Puts a decoder for each coding in front of `reader`.
pub async fn unpack(
    reader: &mut Reader,
    codings: &[String],
    limit: usize,
) -> io::Result<Unpacking> {
    if codings.len() > MOST_CODINGS {
        return Err(io::Error::other("it is compressed too many times over"));
    }

    // Codings are listed in the order in which they were applied.
    for name in codings.iter().rev() {
        let start = reader.fill_buf().await?;
        // A reply to HEAD names a coding and has no body.
        let Some(&first_byte) = start.first() else {
            break;
        };
        let Some(coding) = Compression::named(name, first_byte) else {
            return Ok(Unpacking::UnknownCoding);
        };
        if !coding.could_start_with(start) {
            return Ok(Unpacking::WrongLabel);
        }

        let packed = std::mem::replace(reader, Box::pin(tokio::io::empty()));
        *reader = coding.decoder(packed, limit).await?;
    }
    Ok(Unpacking::Done)
}

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zlib,
    BareDeflate,
    Brotli,
    Zstd,
}

impl Compression {
    fn named(name: &str, first_byte: u8) -> Option<Self> {
        let has_zlib_header = first_byte & 0x0F == 8;
        match name {
            "gzip" | "x-gzip" => Some(Self::Gzip),
            // The standard says that it is wrapped in zlib, but some servers send the bare stream.
            "deflate" if has_zlib_header => Some(Self::Zlib),
            "deflate" => Some(Self::BareDeflate),
            "br" => Some(Self::Brotli),
            "zstd" => Some(Self::Zstd),
            _ => None,
        }
    }

    /// An error page often keeps the label of the reply that it stands in for.
    fn could_start_with(self, start: &[u8]) -> bool {
        match self {
            Self::Gzip => start[0] == 0x1F,
            // A frame of content, or one of metadata.
            Self::Zstd => matches!(start[0], 0x28 | 0x50..=0x5F) && !reads_as_text(start),
            Self::Zlib | Self::BareDeflate | Self::Brotli => !reads_as_text(start),
        }
    }

    async fn decoder(self, packed: Reader, limit: usize) -> io::Result<Reader> {
        Ok(match self {
            Self::Gzip => {
                let mut decoder = GzipDecoder::new(packed);
                decoder.multiple_members(true);
                buffered(decoder)
            }
            Self::Zlib => buffered(ZlibDecoder::new(packed)),
            Self::BareDeflate => buffered(DeflateDecoder::new(packed)),
            Self::Brotli => buffered(BrotliDecoder::new(packed)),
            Self::Zstd => {
                load::wait_for_memory(limit * ZSTD_COPIES).await.keep();
                Box::pin(io::Cursor::new(zstd::unpack(packed, limit).await?))
            }
        })
    }
}

/// Compressed bytes are not this many printable characters in a row, from their very start.
fn reads_as_text(start: &[u8]) -> bool {
    let is_printable = |byte: &u8| byte.is_ascii_graphic() || byte.is_ascii_whitespace();
    let sample = &start[..start.len().min(LONGEST_SAMPLE)];
    sample.len() >= SHORTEST_SAMPLE && sample.iter().all(is_printable)
}

/// The names in `Content-Encoding` and `Transfer-Encoding` that stand for compression, in lower case.
pub fn content_codings(headers: &HeaderMap) -> Vec<String> {
    let mut codings = Vec::new();
    let of_content = headers.get_all(CONTENT_ENCODING).into_iter();
    for value in of_content.chain(headers.get_all(TRANSFER_ENCODING)) {
        for name in String::from_utf8_lossy(value.as_bytes()).split(',') {
            codings.push(name.trim().to_ascii_lowercase());
        }
    }
    codings.retain(|name| !is_not_compression(name));
    codings
}

/// Servers also mistake the header for the place of a charset or a media type.
fn is_not_compression(name: &str) -> bool {
    let charset = name.strip_prefix("charset=").unwrap_or(name);
    let is_charset = Encoding::for_label(charset.as_bytes()).is_some();
    let is_media_type = name.starts_with("text/") || name.starts_with("application/json");
    NOT_COMPRESSED.contains(&name) || is_charset || is_media_type
}

fn buffered(decoder: impl AsyncRead + Send + 'static) -> Reader {
    Box::pin(BufReader::new(decoder))
}

#[cfg(test)]
mod tests {
    use super::*;

    async fn unpacking_of(coding: &str, body: &'static [u8]) -> Unpacking {
        let value = http::HeaderValue::from_bytes(coding.as_bytes()).unwrap();
        let codings = content_codings(&HeaderMap::from_iter([(CONTENT_ENCODING, value)]));
        let mut reader: Reader = Box::pin(body);

        let unpacking = unpack(&mut reader, &codings, 1024).await.unwrap();

        assert_eq!(reader.fill_buf().await.unwrap(), body, "{coding}");
        unpacking
    }

    #[tokio::test]
    async fn a_body_in_an_unknown_coding_is_kept_and_marked() {
        for coding in ["compress", "lz4", "gzip, lz4", "lz4, identity", "zöpfli"] {
            assert_eq!(
                unpacking_of(coding, b"packed").await,
                Unpacking::UnknownCoding,
                "{coding}"
            );
        }
    }

    #[tokio::test]
    async fn plain_text_under_the_label_of_a_coding_is_kept_and_marked() {
        for coding in ["gzip", "deflate", "br", "zstd"] {
            assert_eq!(
                unpacking_of(coding, b"Unauthorized").await,
                Unpacking::WrongLabel,
                "{coding}"
            );
        }
    }

    #[tokio::test]
    async fn an_empty_body_is_in_no_coding() {
        assert_eq!(unpacking_of("lz4", b"").await, Unpacking::Done);
    }

    #[tokio::test]
    async fn a_label_that_is_no_compression_is_ignored() {
        for coding in ["identity", "", "None", "UTF-8", "charset=utf8", "text/html"] {
            assert_eq!(
                unpacking_of(coding, b"plain").await,
                Unpacking::Done,
                "{coding}"
            );
        }
    }
}
