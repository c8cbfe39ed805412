//! Masks what comes back, by searching it for every secret in reach, in every form that it may take.
//!
//! ```text
//! KnownSecrets ─┬─ BoundMask ─ screen ─ a response that captures, assertions and scripts may read
//!               └─ Mask ────┬─ record ─ Redacted, for history and for the caller
//!                           └─ live ─── Redacted, for a caller who follows the events
//! ```
//!
//! A mask must confirm nothing but a whole guess. If all secrets were looked for together, an editor
//! could save `MARKERz` as a secret, send `MARKER{{key}}`, and learn from the mask whether the key
//! starts with `z`. So the search goes in passes, from the texts that an editor cannot choose to
//! those that they can. Each pass reads only what the one before has left, and its own needles are
//! masked by the earlier passes too.

mod bound;
mod decode;
mod find;
mod growing;
mod known;
mod live;
mod mask;
mod needles;
mod pieces;
mod record;
mod redacted;
mod relayed;
mod replace;
mod response;
mod screen;
mod stream;
#[cfg(test)]
mod tests;
mod tokens;

pub use self::{
    bound::Pass,
    decode::Escapes,
    known::KnownSecrets,
    live::LiveMask,
    mask::{LastMask, Mask},
    needles::SHORT,
    pieces::{PieceEnd, PieceMask},
    record::{Redactor, Unredacted},
    redacted::{Record, Redacted},
    relayed::{RelayedHead, RelayedReply},
    screen::screen,
    stream::StreamMask,
};

/// Who a text is shown to.
#[derive(Clone, Copy, PartialEq)]
pub enum View {
    /// For the caller, who knows their own overrides.
    Reply,
    /// For history, which shows `{{name}}` where an override stood.
    Stored,
    /// For the reports of a file's run: as history, but with plain overrides as they were sent.
    Report,
    /// For a script: real text, but a bound secret's placeholder.
    Script,
    /// For an export: placeholders for secrets and other credentials, and never a mask.
    Portable,
}
