//! Reads a response's body, unpacking it as it arrives so that the limit also stops a compression bomb.

use std::{io, pin::Pin};

use async_compression::tokio::bufread::{
    BrotliDecoder, DeflateDecoder, GzipDecoder, ZlibDecoder, ZstdDecoder,
};
use futures_util::TryStreamExt;
use http::header::CONTENT_ENCODING;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio_util::io::StreamReader;

use super::{Head, root};
use crate::model::{Code, Notice};

type Reader = Pin<Box<dyn AsyncBufRead + Send>>;

/// Each coding has a decoder's window to pay for.
const MOST_CODINGS: usize = 4;

impl Head {
    /// Stops after `limit` unpacked bytes.
    pub async fn read(self, limit: usize) -> Result<Vec<u8>, Notice> {
        let failure = |error| {
            format!(
                "The response's body could not be read to its end: {}.",
                root(&error)
            )
        };
        self.unpack(limit)
            .await
            .map_err(|error| Notice::new(Code::Protocol, failure(error)))
    }

    async fn unpack(self, limit: usize) -> io::Result<Vec<u8>> {
        let values = self
            .headers()
            .get_all(CONTENT_ENCODING)
            .iter()
            .filter_map(|value| value.to_str().ok());
        let codings: Vec<_> = values
            .flat_map(|value| value.split(','))
            .map(|it| it.trim().to_ascii_lowercase())
            .collect();
        if codings.len() > MOST_CODINGS {
            return Err(io::Error::other("it is compressed too many times over"));
        }
        // A length is only a claim, but memory that is never written costs nothing.
        let mut body = Vec::with_capacity(
            self.0
                .content_length()
                .map_or(0, |length| limit.min(length as usize)),
        );
        let stream = self
            .0
            .bytes_stream()
            .map_err(|error| io::Error::other(error.without_url()));
        let mut reader: Reader = Box::pin(StreamReader::new(stream));
        for coding in codings.iter().rev() {
            // A reply to HEAD names a coding and has no body.
            let Some(&first) = reader.fill_buf().await?.first() else {
                break;
            };
            reader = match coding.as_str() {
                "gzip" | "x-gzip" => {
                    let mut decoder = GzipDecoder::new(reader);
                    decoder.multiple_members(true);
                    buffered(decoder)
                }
                // The standard says zlib, whose first byte ends in 8. Some servers send the bare stream.
                "deflate" if first & 0x0F == 8 => buffered(ZlibDecoder::new(reader)),
                "deflate" => buffered(DeflateDecoder::new(reader)),
                "br" => buffered(BrotliDecoder::new(reader)),
                "zstd" => buffered(ZstdDecoder::new(reader)),
                _ => reader,
            };
        }
        reader.take(limit as u64).read_to_end(&mut body).await?;
        Ok(body)
    }
}

fn buffered(decoder: impl AsyncRead + Send + 'static) -> Reader {
    Box::pin(BufReader::new(decoder))
}
