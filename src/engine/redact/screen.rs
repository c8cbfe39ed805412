//! Makes a response safe for captures, assertions and scripts to read.

use super::{KnownSecrets, replace::end_of_hit_at};
use crate::{
    engine::http::{Response, ResponseBody},
    model::{Code, Notice},
};

/// Masks the bound secrets in a response, and learns the tokens that it issues. Returns a
/// warning if the body had to be left out.
pub fn screen(response: &mut Response, secrets: &mut KnownSecrets) -> Option<Notice> {
    let warning = withhold_if_compressed(response, secrets);
    distrust_charset(&mut response.body, secrets);
    secrets.bound_mask().mask_response(response);

    if !secrets.carried().is_empty() {
        secrets.add_issued_tokens(response);
    }
    if response.body.truncated {
        move_cut_past_secret(&mut response.body, secrets);
    }
    warning
}

/// No search can see into compressed bytes, and whoever got them could unpack them.
fn withhold_if_compressed(response: &mut Response, secrets: &KnownSecrets) -> Option<Notice> {
    if !response.body.undecoded || !secrets.has_secrets() {
        return None;
    }
    response.withhold_content();
    let message = "The body is left out: hushpost cannot unpack its Content-Encoding, so it cannot \
        search it for secrets. Ask for gzip, deflate or br.";
    Some(Notice::new(Code::BodyWithheld, message))
}

/// A wrong charset turns a secret into other characters, from which it could be worked out again.
fn distrust_charset(body: &mut ResponseBody, secrets: &KnownSecrets) {
    let Some(original) = body.before_decoding() else {
        return;
    };
    if secrets.has_secrets()
        && secrets
            .mask()
            .decoding_hides_a_secret(original, body.with_margin())
    {
        body.undo_decoding();
    }
}

/// A reader that got the start of a secret could save it, and no search would find that part.
fn move_cut_past_secret(body: &mut ResponseBody, secrets: &KnownSecrets) {
    let mask = secrets.mask();
    let hits = mask.last_pass.find(body.with_margin());
    body.move_end(end_of_hit_at(hits, body.end()));
}
