//! Applies a block's title, comments and `# @…` lines to its request.

use super::syntax::{Block, Tag};
use crate::{
    formats::{draft::quotable, reading::Reading},
    model::{Request, Settings},
};

pub fn apply(block: &Block, request: &mut Request, reading: &mut Reading) {
    let titles = [block.tag("title"), block.title, block.tag("name")];
    if let Some(title) = titles.into_iter().flatten().find(|title| !title.is_empty()) {
        request.name = title.into();
    }

    let mut notes = block.comments.clone();
    notes.extend(block.tag("description"));
    request.description = notes.join("\n");

    for tag in &block.tags {
        apply_setting(tag, &mut request.settings, reading);
    }
}

fn apply_setting(tag: &Tag, settings: &mut Settings, reading: &mut Reading) {
    match tag.name {
        "name" | "title" | "description" | "ref" => {}
        "no-redirect" => settings.follow_redirects = false,
        "no-cookie-jar" => settings.use_cookies = false,
        "no-reject-unauthorized" => settings.verify_tls = false,
        "timeout" if let Some(time) = milliseconds(tag.value) => settings.timeout_ms = time,
        "forceRef" => reading
            .warn("the request that `@forceRef` names is sent first only if a value is missing."),
        other => reading.warn(format!("`@{}` is not carried over.", quotable(other))),
    }
}

/// JetBrains counts in seconds unless a unit is given.
fn milliseconds(typed: &str) -> Option<u32> {
    let number = typed.trim_end_matches(char::is_alphabetic);
    let factor = match &typed[number.len()..] {
        "ms" => 1,
        "s" | "" => 1000,
        "m" => 60_000,
        _ => return None,
    };
    let count: u32 = number.trim().parse().ok()?;
    count.checked_mul(factor)
}
