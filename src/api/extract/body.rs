//! Reads a call's body, within its limit, its time and the memory budget.

use std::time::Duration;

use axum::body::{Body, BodyDataStream, Bytes, HttpBody};
use futures_util::StreamExt;
use tokio::time::{Instant, timeout, timeout_at};
use zeroize::Zeroizing;

use crate::{
    load::{self, BodyMeter},
    model::{Error, JsonSize, Result},
};

/// Each so many bytes of a body must arrive in this time, since it holds memory meanwhile.
const STRETCH_BYTES: usize = 512 << 10;
const STRETCH_TIME: Duration = Duration::from_secs(45);

/// Enough of a body to tell its limit, and how long a refusal may wait for that.
const START_BYTES: usize = 256;
const START_TIME: Duration = Duration::from_secs(3);

const DISCARD_TIME: Duration = Duration::from_secs(5);

/// Beside its parsed form, JSON is in memory as typed fields, as a row and as the reply.
const COPIES_OF_JSON: usize = 3;

/// Reads a whole body of at most `limit` bytes.
pub async fn read(body: Body, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
    BodyReader::new(body).read_rest(limit).await
}

/// The same, and it reserves the memory that working with it as JSON will take.
pub async fn read_json(body: Body, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
    let bytes = read(body, limit).await?;
    let parsed = JsonSize::of(&bytes).parsed_bytes();
    load::reserve(parsed + bytes.len() * COPIES_OF_JSON).await?;
    Ok(bytes)
}

/// Reads a whole file, whose limit depends on how it starts.
pub async fn read_file(body: Body, limit_of: fn(&[u8]) -> usize) -> Result<Zeroizing<Vec<u8>>> {
    let mut reader = BodyReader::new(body);
    if let Ok(started) = timeout(START_TIME, reader.read_start()).await {
        started?;
    }
    let limit = limit_of(&reader.bytes);
    reader.read_rest(limit).await
}

struct BodyReader {
    stream: BodyDataStream,
    announced: Option<usize>,
    bytes: Zeroizing<Vec<u8>>,
}

impl BodyReader {
    fn new(body: Body) -> Self {
        let announced = body.size_hint().exact().map(|length| length as usize);
        Self {
            stream: body.into_data_stream(),
            announced,
            bytes: Zeroizing::new(BodyMeter::empty_body(announced)),
        }
    }

    async fn read_start(&mut self) -> Result<()> {
        while self.bytes.len() < START_BYTES
            && let Some(chunk) = self.next_chunk().await?
        {
            self.bytes.extend_from_slice(&chunk);
        }
        Ok(())
    }

    async fn read_rest(mut self, limit: usize) -> Result<Zeroizing<Vec<u8>>> {
        if let Err(error) = self.fill(limit).await {
            tokio::spawn(timeout(DISCARD_TIME, discard(self.stream)));
            return Err(error);
        }
        Ok(self.bytes)
    }

    async fn fill(&mut self, limit: usize) -> Result<()> {
        if self.announced.is_some_and(|length| length > limit) {
            return Err(Error::TooLarge(limit));
        }

        let mut meter = BodyMeter::new(self.announced, limit, 1);
        let mut stretch = Stretch::starting_at(0);
        loop {
            let in_time = timeout_at(stretch.deadline, self.next_chunk()).await;
            let Some(chunk) = in_time.map_err(|_| Error::TooSlow)?? else {
                return Ok(());
            };
            if self.bytes.len() + chunk.len() > limit {
                return Err(Error::TooLarge(limit));
            }

            meter.make_room(&mut self.bytes, chunk.len()).await?;
            self.bytes.extend_from_slice(&chunk);
            if self.bytes.len() > stretch.end {
                stretch = Stretch::starting_at(self.bytes.len());
            }
        }
    }

    async fn next_chunk(&mut self) -> Result<Option<Bytes>> {
        let chunk = self.stream.next().await.transpose();
        chunk.map_err(|_| Error::Invalid("The body ended before its announced length.".into()))
    }
}

/// A part of the body that has a deadline.
struct Stretch {
    end: usize,
    deadline: Instant,
}

impl Stretch {
    fn starting_at(start: usize) -> Self {
        Self {
            end: start + STRETCH_BYTES,
            deadline: Instant::now() + STRETCH_TIME,
        }
    }
}

/// Many clients read no reply until they have sent everything. If the rest of the body were left
/// unread, they would see only a reset connection.
async fn discard(mut stream: BodyDataStream) {
    while let Some(Ok(_chunk)) = stream.next().await {}
}

#[cfg(test)]
mod tests {
    use futures_util::stream;

    use super::*;

    /// A body of ten such chunks, with 20 s before each.
    fn slow_body(chunk_bytes: usize) -> Body {
        let chunks = stream::iter(0..10).then(move |_| async move {
            tokio::time::sleep(Duration::from_secs(20)).await;
            Ok::<_, Error>(vec![b'x'; chunk_bytes])
        });
        Body::from_stream(chunks)
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_drips_is_refused() {
        let result = read(slow_body(100), usize::MAX).await;

        assert!(matches!(result, Err(Error::TooSlow)));
    }

    #[tokio::test(start_paused = true)]
    async fn a_body_that_keeps_up_may_take_minutes() {
        let bytes = read(slow_body(300_000), usize::MAX).await.unwrap();

        assert_eq!(bytes.len(), 3_000_000);
    }
}
