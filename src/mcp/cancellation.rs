//! `notifications/cancelled`. With no session, the library cannot tell which call that is about.

use serde::Deserialize;
use serde_json::Value;

use crate::{
    model::{Caller, Result, json},
    service::{
        App,
        sending::{execute::CallKey, live::control},
    },
};

/// A longer message is something else, and is not parsed twice.
const LONGEST_NOTIFICATION: usize = 16 << 10;

#[derive(Deserialize)]
#[serde(tag = "method", content = "params", rename_all_fields = "camelCase")]
enum Notification {
    #[serde(rename = "notifications/cancelled")]
    Cancelled { request_id: Value },
}

/// If the message cancels a call that is executing a request, on any replica, this ends that.
pub async fn hear_cancellation(app: &App, caller: &Caller, message: &[u8]) -> Result<()> {
    if message.len() <= LONGEST_NOTIFICATION
        && let Ok(Notification::Cancelled { request_id }) = serde_json::from_slice(message)
    {
        let key = CallKey::new(caller, &json::text(&request_id));
        control::cancel_agent_call(app, key).await?;
    }
    Ok(())
}
