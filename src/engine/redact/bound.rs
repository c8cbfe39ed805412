//! The first passes, which mask bound secrets before anything else reads a response.

use std::{borrow::Cow, collections::BTreeMap};

use super::{
    View,
    find::Finder,
    needles::{Wiped, finder_for, longest_encoding},
    replace::replace,
};
use crate::{
    engine::{
        http::{RawMessage, Response, ResponseBody},
        secrets::{Route, Secret, add_bindings},
    },
    model::{Binding, Header, MASK, Notice},
};

/// The passes in their order. An editor can choose no text of the first, and any text of the last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pass {
    /// A value that an owner wrote or bound.
    OwnersValue,
    /// A token or signature that this execution sent. It goes before the other tokens, since an
    /// editor can make some hosts issue a token of their choice.
    SentToken,
    CachedToken,
    /// An editor's secret, an output, or a value that a request composed.
    Other,
}

/// Headers that are computed from the body, and so tell of a secret in it.
const FINGERPRINT_HEADERS: [&str; 8] = [
    "content-length",
    "content-range",
    "etag",
    "digest",
    "content-digest",
    "repr-digest",
    "content-md5",
    "x-goog-hash",
];

/// Each bound text with its bindings, by the pass that masks it.
#[derive(Clone, Default, PartialEq)]
pub struct BoundTexts(BTreeMap<Pass, BTreeMap<Wiped<String>, Vec<Binding>>>);

impl BoundTexts {
    /// Returns whether that changed anything.
    pub fn add(&mut self, secret: &str, bindings: &[Binding], pass: Pass) -> bool {
        let texts = self.0.entry(pass).or_default();
        let known = texts.entry(Wiped(secret.to_owned())).or_default();
        let before = known.len();
        add_bindings(known, bindings);
        known.len() > before
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The bytes that all the passes together drop from a margin that was cut.
    pub fn margin(&self) -> usize {
        let mut margin = 0;
        for texts in self.0.values() {
            let longest = texts.keys().map(|text| text.0.len()).max();
            margin += longest_encoding(longest.unwrap_or(0));
        }
        margin
    }

    pub fn build(&self) -> BoundMask {
        let mut mask = BoundMask::default();
        for (&pass, texts) in &self.0 {
            let mut secrets = Vec::new();
            for (text, bindings) in texts {
                if let Some(text) = mask.needle_for(&text.0) {
                    secrets.push(BoundSecret {
                        text: text.as_ref().into(),
                        bindings: bindings.clone(),
                    });
                }
            }
            if !secrets.is_empty() {
                let finder = finder_for(secrets.iter().map(|secret| &secret.text));
                mask.searches.push(Search {
                    pass,
                    finder,
                    secrets,
                });
            }
        }
        mask
    }
}

struct BoundSecret {
    /// As the earlier passes leave it.
    text: Secret,
    bindings: Vec<Binding>,
}

struct Search {
    pass: Pass,
    finder: Finder,
    secrets: Vec<BoundSecret>,
}

#[derive(Default)]
pub struct BoundMask {
    searches: Vec<Search>,
}

impl BoundMask {
    pub fn mask_text<'t>(&self, text: &'t str) -> Cow<'t, str> {
        let mut text = Cow::Borrowed(text);
        for finder in self.finders() {
            if let Cow::Owned(masked) = finder.redact(&text, View::Reply) {
                text = Cow::Owned(masked);
            }
        }
        text
    }

    /// What a later pass looks for in place of this text. `None` if only a mask is left of it.
    pub(super) fn needle_for<'t>(&self, text: &'t str) -> Option<Cow<'t, str>> {
        let masked = self.mask_text(text);
        (masked.trim() != MASK).then_some(masked)
    }

    pub(super) fn finders(&self) -> impl Iterator<Item = &Finder> {
        self.searches.iter().map(|search| &search.finder)
    }

    /// Replaces the secrets in the response itself, so that whatever reads it next finds only masks.
    pub(super) fn mask_response(&self, response: &mut Response) {
        let mut must_hide_fingerprints = false;
        for search in &self.searches {
            let was_in_head = mask_head(&search.finder, response);
            let was_in_body = mask_body(&search.finder, &mut response.body);
            if let Some(stream) = &mut response.stream {
                for message in &mut stream.messages {
                    mask_message(&search.finder, message);
                }
            }
            if search.pass != Pass::Other && (was_in_head || was_in_body) {
                must_hide_fingerprints = true;
                response.body.size = response.body.end();
            }
        }
        if must_hide_fingerprints {
            hide_fingerprints(&mut response.headers);
        }

        // Nothing says that what was not read holds no secret. The body of a redirect is never read.
        if response.body.truncated {
            self.hide_fingerprints_of_unread_body(&mut response.headers);
        }
        for redirect in &mut response.redirects {
            self.hide_fingerprints_of_unread_body(&mut redirect.headers);
        }
        if response.is_websocket() {
            response.make_body_of_messages();
        }
    }

    /// For a head that is shown before its body has been searched.
    pub(super) fn mask_early_headers(&self, headers: &mut [Header]) {
        for finder in self.finders() {
            mask_headers(finder, headers);
        }
        self.hide_fingerprints_of_unread_body(headers);
    }

    pub(super) fn mask_message(&self, message: &mut RawMessage) {
        for finder in self.finders() {
            mask_message(finder, message);
        }
    }

    fn hide_fingerprints_of_unread_body(&self, headers: &mut [Header]) {
        if self
            .searches
            .iter()
            .any(|search| search.pass != Pass::Other)
        {
            hide_fingerprints(headers);
        }
    }

    /// Refuses a redirect whose URL would carry a bound secret where it may not go.
    pub fn check_redirect(&self, route: Route, location: &str) -> Result<(), Notice> {
        // Joining and parsing can hide a secret that the header shows, and the other way round.
        let mut target = format!("{location} {}", route.url);
        for search in &self.searches {
            for secret in &search.secrets {
                let Err(refusal) = route.check(&secret.bindings) else {
                    continue;
                };
                if finder_for([&secret.text]).finds_any(&target) {
                    let message = format!("A redirect was not followed. {}", refusal.message);
                    return Err(Notice { message, ..refusal });
                }
            }
            target = search.finder.redact(&target, View::Reply).into_owned();
        }
        Ok(())
    }
}

/// Returns whether it masked anything.
fn mask_head(finder: &Finder, response: &mut Response) -> bool {
    let mut masked_any = mask_in_place(finder, &mut response.reason);
    masked_any |= mask_headers(finder, &mut response.headers);
    for redirect in &mut response.redirects {
        masked_any |= mask_in_place(finder, &mut redirect.url);
        masked_any |= mask_headers(finder, &mut redirect.headers);
    }
    masked_any
}

/// Returns whether it masked anything.
fn mask_headers(finder: &Finder, headers: &mut [Header]) -> bool {
    let mut masked_any = false;
    for header in headers {
        masked_any |= mask_in_place(finder, &mut header.value);
        masked_any |= mask_in_place(finder, &mut header.name);

        // Servers change the case of a name, so a secret may show only once that is undone.
        let mut lower_case = header.name.to_ascii_lowercase();
        if lower_case != header.name && mask_in_place(finder, &mut lower_case) {
            header.name = lower_case;
            masked_any = true;
        }
    }
    masked_any
}

/// Returns whether it masked anything.
fn mask_in_place(finder: &Finder, text: &mut String) -> bool {
    let Cow::Owned(masked) = finder.redact(text, View::Reply) else {
        return false;
    };
    *text = masked;
    true
}

fn mask_message(finder: &Finder, message: &mut RawMessage) {
    let hits = finder.find(&message.data);
    if !hits.is_empty() {
        message.data = replace(&message.data, message.data.len(), hits, View::Reply);
    }
    let texts = [
        &mut message.event,
        &mut message.id,
        &mut message.for_history,
    ];
    for text in texts.into_iter().flatten() {
        mask_in_place(finder, text);
    }
}

/// Returns whether it masked anything.
fn mask_body(finder: &Finder, body: &mut ResponseBody) -> bool {
    let bytes = body.with_margin();
    let hits = finder.find(bytes);
    // The end of a margin that was cut may be the start of a secret, which no later pass may see.
    let mut kept = bytes.len();
    if body.margin_is_cut {
        kept = kept
            .saturating_sub(longest_encoding(finder.longest()))
            .max(body.end());
    }
    if hits.is_empty() && kept == bytes.len() {
        return false;
    }

    let masked_any = !hits.is_empty();
    let end = replace(bytes, body.end(), hits.clone(), View::Reply).len();
    let masked = replace(bytes, kept, hits, View::Reply);
    body.replace(masked, end);
    masked_any
}

fn hide_fingerprints(headers: &mut [Header]) {
    for header in headers {
        if is_fingerprint(&header.name.to_ascii_lowercase()) {
            header.value = MASK.to_owned();
        }
    }
}

/// `name` is in lower case.
pub(super) fn is_fingerprint(name: &str) -> bool {
    FINGERPRINT_HEADERS.contains(&name) || name.contains("checksum")
}
