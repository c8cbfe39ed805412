//! Passes a response on to a gateway's caller while it arrives.
//!
//! A short body is not passed on here. Its caller gets the finished record's copy.

use std::{pin::pin, sync::OnceLock};

use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use super::receive::{Receiver, unless_stopping};
use crate::{
    engine::{
        http::{Coding, Download, Framing, Response},
        redact::{KnownSecrets, PieceEnd, PieceMask, Redacted, RelayedHead},
    },
    load,
    model::{Code, Notice},
};

/// A body of up to this many bytes is searched whole before any of it goes on.
const LONGEST_WHOLE_BODY: usize = 512 << 10;

/// A longer message goes on in pieces, as a long body does.
const LONGEST_WHOLE_MESSAGE: usize = 1 << 20;

/// The engine's end of the way to a gateway's caller.
pub struct Relay {
    /// It is bounded, so a slow caller slows the download.
    parts: mpsc::Sender<Relayed>,
    server_stopping: CancellationToken,
    /// Set once the body is known to be short.
    coding_of_short_body: OnceLock<Coding>,
}

pub enum Relayed {
    Head(Redacted<RelayedHead>),
    Piece(Redacted<Vec<u8>>),
}

impl Relay {
    pub fn new(parts: mpsc::Sender<Relayed>, server_stopping: CancellationToken) -> Self {
        Self {
            parts,
            server_stopping,
            coding_of_short_body: OnceLock::new(),
        }
    }

    /// `None` unless a short body has arrived whole.
    pub fn coding_of_short_body(&self) -> Option<Coding> {
        self.coding_of_short_body.get().copied()
    }

    async fn send(&self, part: Relayed) -> Result<(), Notice> {
        self.parts.send(part).await.map_err(|_closed| hung_up())
    }

    /// Nobody is left to want the response once the caller has hung up.
    pub(super) async fn while_wanted<T>(
        &self,
        step: impl Future<Output = Result<T, Notice>>,
    ) -> Result<T, Notice> {
        tokio::select! {
            biased;
            result = step => result,
            () = self.parts.closed() => Err(hung_up()),
        }
    }
}

fn hung_up() -> Notice {
    Notice::new(Code::Cancelled, "The gateway's caller hung up.")
}

impl Receiver<'_> {
    pub(super) async fn relay(
        &mut self,
        relay: &Relay,
        download: &mut Download,
        response: &Response,
        secrets: &mut KnownSecrets,
    ) -> Result<(), Notice> {
        let Some(start) = self.read_start(relay, download).await? else {
            relay.coding_of_short_body.get_or_init(|| download.coding());
            return Ok(());
        };

        check_searchable(download, secrets)?;
        let mask = PieceMask::new(secrets);
        relay
            .send(Relayed::Head(mask.head(response, download.coding())))
            .await?;

        let mut cutter = PieceCutter {
            mask,
            framing: download.stream_kind().map(Framing::new),
            unfinished: Vec::new(),
        };
        let mut next = Some(start);
        loop {
            check_searchable(download, secrets)?;
            while let Some(message) = download.next_message() {
                self.log.add(message, self.clock.elapsed(), secrets).await;
            }

            let is_last = next.is_none();
            let passed = match next {
                Some(piece) => cutter.pass(piece),
                None => cutter.finish(),
            };
            self.clock.extend();
            let step = pin!(relay.while_wanted(async {
                for piece in passed.into_iter().filter(|piece| !piece.is_empty()) {
                    relay.send(Relayed::Piece(piece)).await?;
                }
                if is_last {
                    Ok(None)
                } else {
                    download.read_to_pass_on().await
                }
            }));
            let step = pin!(unless_stopping(Some(relay.server_stopping.clone()), step));
            next = self.clock.watch(step).await?;
            if is_last {
                return Ok(());
            }
        }
    }

    /// Reads as much as has to be known before the head goes on. `None` if that is the whole body.
    async fn read_start(
        &mut self,
        relay: &Relay,
        download: &mut Download,
    ) -> Result<Option<Vec<u8>>, Notice> {
        // A stream's head goes at once, unless its bytes may turn out to be compressed.
        let wanted = match download.stream_kind() {
            Some(_) => usize::from(download.names_a_coding()),
            None => LONGEST_WHOLE_BODY.min(self.limit) + 1,
        };

        let mut start = Vec::new();
        while start.len() < wanted {
            let reading = Box::pin(relay.while_wanted(download.read_to_pass_on()));
            let Some(piece) = self.clock.watch(reading).await? else {
                return Ok(None);
            };
            start.extend(piece);
        }
        Ok(Some(start))
    }
}

fn check_searchable(download: &Download, secrets: &KnownSecrets) -> Result<(), Notice> {
    if download.may_be_compressed() && secrets.has_secrets() {
        let message = "The body is left out: hushpost cannot unpack its Content-Encoding, so it \
                       cannot search it for secrets.";
        return Err(Notice::new(Code::BodyWithheld, message));
    }
    Ok(())
}

/// Cuts a body where its messages end, if it has any, and masks it.
struct PieceCutter {
    mask: PieceMask,
    framing: Option<Framing>,
    /// What has arrived of a message that has not ended.
    unfinished: Vec<u8>,
}

impl PieceCutter {
    fn pass(&mut self, piece: Vec<u8>) -> Vec<Redacted<Vec<u8>>> {
        let Some(framing) = &mut self.framing else {
            return vec![self.masked(&piece, PieceEnd::Open)];
        };
        self.unfinished.extend(piece);
        let messages = framing.take_whole_messages(&mut self.unfinished);
        let too_long = framing.take_if_longer(&mut self.unfinished, LONGEST_WHOLE_MESSAGE);

        let mut passed = Vec::new();
        if !messages.is_empty() {
            passed.push(self.masked(&messages, PieceEnd::Closed));
        }
        passed.extend(too_long.map(|start| self.masked(&start, PieceEnd::Open)));
        passed
    }

    fn finish(&mut self) -> Vec<Redacted<Vec<u8>>> {
        let rest = std::mem::take(&mut self.unfinished);
        vec![self.masked(&rest, PieceEnd::Closed)]
    }

    fn masked(&mut self, bytes: &[u8], end: PieceEnd) -> Redacted<Vec<u8>> {
        load::compute_on(self.mask.bytes_to_search(bytes.len(), end), || {
            self.mask.push(bytes, end)
        })
    }
}
