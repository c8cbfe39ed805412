//! Reads a response's body piece by piece, and keeps what has arrived whatever happens next.

use std::io;

use http::header::CONTENT_TYPE;
use mime::Mime;
use tokio::io::AsyncBufReadExt;
use tokio_util::io::StreamReader;

use super::{
    Head, RawMessage, ResponseBody,
    framing::{Framing, stream_kind},
    response_body::{Cut, FinishedBody, is_still_compressed},
    root_cause,
    unpack::{Reader, Unpacking, content_codings, unpack},
};
use crate::{
    load::BodyMeter,
    model::{Code, Notice, StreamKind},
};

/// A body is in memory as text, redacted for history, redacted for the caller, and as the reply.
const COPIES_OF_A_BODY: usize = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    More,
    Whole,
    /// Enough was read to know that it is longer than the limit.
    PastLimit,
}

/// Whether a body is still in its `Content-Encoding`.
#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Removed,
    Kept,
}

pub struct Download {
    reader: Reader,
    /// Those that are still to be put in front of the reader.
    codings: Vec<String>,
    unpacking: Unpacking,
    /// Its decoder unpacks no more than is kept.
    ends_at_limit: bool,
    media: Option<Mime>,
    framing: Option<Framing>,
    bytes: Vec<u8>,
    meter: BodyMeter,
    limit: usize,
    /// The limit and its margin.
    most: usize,
    progress: Progress,
}

impl Download {
    /// `margin` is how far past the limit to read, so that a secret across the limit is seen whole.
    pub fn new(head: Head, limit: usize, margin: usize) -> Self {
        let media = media_type(&head);
        let framing = media.as_ref().and_then(stream_kind).map(Framing::new);
        // A stream is cut between two messages, and a margin of it could take an hour to come.
        let most = limit + if framing.is_some() { 1 } else { margin };

        let codings = content_codings(head.headers());
        let claimed_length = head.claimed_length().filter(|_| codings.is_empty());
        let meter = match framing {
            // Its other copies are made only once it has ended.
            Some(_) => BodyMeter::for_stream(most, 1),
            None => BodyMeter::new(claimed_length, most, COPIES_OF_A_BODY),
        };
        Self {
            reader: Box::pin(StreamReader::new(head.into_chunks())),
            ends_at_limit: codings.iter().any(|coding| coding == "zstd"),
            codings,
            unpacking: Unpacking::Done,
            media,
            framing,
            bytes: BodyMeter::empty_body(claimed_length),
            meter,
            limit,
            most,
            progress: Progress::More,
        }
    }

    pub fn stream_kind(&self) -> Option<StreamKind> {
        self.framing.as_ref().map(|framing| framing.kind)
    }

    pub async fn read_more(&mut self) -> Result<Progress, Notice> {
        self.progress = self.read_chunk().await.map_err(unreadable)?;
        Ok(self.progress)
    }

    /// For a body that is passed on. It keeps the start as [`Self::read_more`] does, and reads on past
    /// the limit. `None` at the end.
    pub async fn read_to_pass_on(&mut self) -> Result<Option<Vec<u8>>, Notice> {
        if self.progress == Progress::More {
            let start = self.bytes.len();
            let is_whole = self.read_more().await? == Progress::Whole;
            return Ok((!is_whole).then(|| self.bytes[start..].to_vec()));
        }
        if self.ends_at_limit {
            return Err(unreadable(io::Error::other(
                "past the limit of a response, zstd cannot be unpacked",
            )));
        }

        let piece = self.reader.fill_buf().await.map_err(unreadable)?.to_vec();
        self.reader.consume(piece.len());
        Ok((!piece.is_empty()).then_some(piece))
    }

    pub fn names_a_coding(&self) -> bool {
        !self.codings.is_empty()
    }

    pub fn coding(&self) -> Coding {
        match self.unpacking {
            Unpacking::UnknownCoding => Coding::Kept,
            Unpacking::Done | Unpacking::WrongLabel => Coding::Removed,
        }
    }

    /// Whether the bytes so far may still be compressed, so that no search can see into them.
    pub fn may_be_compressed(&self) -> bool {
        is_still_compressed(&self.bytes, self.media.as_ref(), self.unpacking)
    }

    async fn read_chunk(&mut self) -> io::Result<Progress> {
        if !self.codings.is_empty() {
            let codings = std::mem::take(&mut self.codings);
            self.unpacking = Box::pin(unpack(&mut self.reader, &codings, self.most)).await?;
        }

        let chunk = self.reader.fill_buf().await?;
        if chunk.is_empty() {
            return Ok(Progress::Whole);
        }
        let length = chunk.len().min(self.most - self.bytes.len());
        self.meter.wait_for_room(&mut self.bytes, length).await;
        self.bytes.extend_from_slice(&chunk[..length]);
        self.reader.consume(length);

        if self.bytes.len() == self.most {
            return Ok(Progress::PastLimit);
        }
        Ok(Progress::More)
    }

    /// The next one that has arrived whole, within the limit.
    pub fn next_message(&mut self) -> Option<RawMessage> {
        // Bytes that may be compressed are not passed on.
        if self.unpacking != Unpacking::Done {
            return None;
        }
        let framing = self.framing.as_mut()?;
        let within_limit = &self.bytes[..self.bytes.len().min(self.limit)];

        let message = framing.next_message(within_limit);
        if message.is_none() && self.progress == Progress::Whole {
            return framing.last_message(within_limit);
        }
        message
    }

    /// For a body that is whole, or past the limit.
    pub fn into_body(self) -> FinishedBody {
        if self.progress == Progress::PastLimit && self.framing.is_some() {
            return self.into_body_up_to_message(Cut::Early);
        }
        let cut = match self.progress {
            Progress::PastLimit => Cut::BeforeOpenMargin,
            _ if self.bytes.len() > self.limit => Cut::Early,
            _ => Cut::None,
        };
        let end = self.bytes.len().min(self.limit);
        self.into_body_up_to(end, cut)
    }

    /// For a stream that has given as many messages as were wanted.
    pub fn into_closed_body(self) -> FinishedBody {
        self.into_body_up_to_message(Cut::None)
    }

    /// For a body that ended early. Its last bytes may be the start of a secret, so with a `margin`
    /// it loses its unfinished message, or else that many bytes.
    pub fn into_broken_body(self, margin: Option<usize>) -> FinishedBody {
        let length = self.bytes.len();
        let limit = self.limit;
        match margin {
            None => self.into_body_up_to(length.min(limit), Cut::Early),
            Some(_) if self.framing.is_some() => self.into_body_up_to_message(Cut::Early),
            Some(margin) => {
                let end = length.saturating_sub(margin).min(limit);
                self.into_body_up_to(end, Cut::BeforeOpenMargin)
            }
        }
    }

    fn into_body_up_to_message(mut self, cut: Cut) -> FinishedBody {
        let boundary = self.framing.as_ref().map_or(0, |framing| framing.boundary);
        self.bytes.truncate(boundary);
        self.into_body_up_to(boundary, cut)
    }

    fn into_body_up_to(self, end: usize, cut: Cut) -> FinishedBody {
        ResponseBody::finish(self.bytes, end, cut, self.media.as_ref(), self.unpacking)
    }
}

fn unreadable(error: io::Error) -> Notice {
    let cause = root_cause(&error);
    let message = format!("The response's body could not be read to its end: {cause}.");
    Notice::new(Code::Protocol, message)
}

/// Servers repeat the type after a comma, or put a space before a `;`.
fn media_type(head: &Head) -> Option<Mime> {
    let value = head.headers().get(CONTENT_TYPE)?.to_str().ok()?;
    let parts: Vec<_> = value.split(',').next()?.split(';').map(str::trim).collect();
    parts.join(";").parse().ok()
}
