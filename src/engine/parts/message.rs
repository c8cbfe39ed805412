//! A WebSocket's message with its values filled in.

use super::forbid_bound_unless_anywhere;
use crate::{
    engine::{
        http::OutgoingMessage,
        redact::View,
        variables::{Context, Expansion, Place, Resolved},
    },
    model::template,
};

pub struct MessageText(pub Resolved);

impl MessageText {
    /// A message has no media type. In one that starts like JSON, values are escaped as in a JSON
    /// body.
    pub fn expand(typed: &str, expansion: &mut Expansion) -> Self {
        let is_json = template::starts_as_json(typed);
        let context = if is_json { Context::Json } else { Context::Raw };

        expansion.enter(Place::Messages);
        let text = expansion.text_in(typed, context);
        forbid_bound_unless_anywhere(&text, "a message", &mut expansion.findings);
        Self(text)
    }

    pub fn to_wire(&self, history_view: View) -> OutgoingMessage {
        OutgoingMessage {
            text: self.0.expose().into(),
            for_caller: self.0.masked(View::Reply),
            for_history: self.0.masked(history_view),
        }
    }
}
