//! Tells a chat channel of each call that waits for a person.

use serde::Serialize;

use super::page_url;
use crate::{
    model::{Approval, json},
    service::App,
};

pub struct Webhook {
    pub url: url::Url,
    /// The link starts with this, and never with a host that the caller named.
    pub server_url: String,
}

/// The shape that the incoming webhooks of Slack, Mattermost and Google Chat take.
#[derive(Serialize)]
struct ChatMessage {
    text: String,
}

/// Nobody waits for the channel. A failure is logged.
pub fn announce(app: &App, approval: &Approval) {
    let Some(webhook) = &app.approval_webhook else {
        return;
    };
    let link = page_url(&webhook.server_url, approval.id);
    let text = format!("{} {link}", as_chat_text(&sentence(approval)));
    let body = json::text(&ChatMessage { text });

    let url = webhook.url.clone();
    let own_app = app.clone();
    app.tasks.spawn(async move {
        let cause = match own_app.engine.post_json(url, body).await {
            Ok(200..300) => return,
            Ok(status) => format!("it answered with status {status}"),
            // The message could quote the URL, which is the channel's credential.
            Err(error) => error.code.to_string(),
        };
        tracing::warn!(cause, "the approval webhook failed");
    });
}

/// It holds names that the team chose, and none of the caller's inputs.
fn sentence(approval: &Approval) -> String {
    let call = &approval.call;
    let mut sentence = format!(
        "{} asks to send {} ({}) in {}",
        call.actor, call.request_name, call.request.method, call.project_name
    );
    if !call.environment_names.is_empty() {
        sentence += &format!(", under {}", call.environment_names.join(" and "));
    }
    sentence + "."
}

/// Keeps a name from being a link or a mention.
fn as_chat_text(text: &str) -> String {
    const ZERO_WIDTH_SPACE: char = '\u{200B}';
    html_escape::encode_text(text)
        .replace('@', &format!("@{ZERO_WIDTH_SPACE}"))
        .replace("](", &format!("]{ZERO_WIDTH_SPACE}("))
}
