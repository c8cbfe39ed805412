//! What the redactor looks for.

use std::collections::BTreeMap;

use zeroize::Zeroize;

use super::find::Finder;
use crate::{
    engine::{
        resolve::{Resolved, Resolver},
        response::Response,
    },
    model::{Level, credentials},
};

/// A secret under this many bytes is matched only as a whole word.
pub const SHORT: usize = 6;
/// What nobody marked secret is looked for only from this many bytes, so that `lang=en` does not spoil a response.
const UNMARKED: usize = 12;
/// A plain override is replaced in history only from this many bytes.
const OVERRIDE: usize = 8;

/// What a match is replaced by. Where two apply, the first one listed wins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Label {
    Secret,
    /// A token that nothing captured: masked in history only.
    Token,
    /// Shown as `{{name}}`, in history only.
    Override(String),
}

#[derive(Clone, Default, PartialEq)]
pub(in crate::engine) struct Needles(BTreeMap<Needle, Label>);

/// The finder of a session's last execution. The requests of a run mostly have the same secrets in reach.
#[derive(Default)]
pub(in crate::engine) struct LastFinder(Option<(Needles, Finder)>);

impl LastFinder {
    pub(super) fn for_needles(&mut self, needles: Needles) -> &Finder {
        self.0.take_if(|(last, _)| *last != needles);
        &self
            .0
            .get_or_insert_with(|| {
                let finder = needles.build();
                (needles, finder)
            })
            .1
    }
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Needle(Vec<u8>);

impl Drop for Needle {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

impl Needles {
    pub fn of(resolver: &Resolver) -> Self {
        let mut needles = Self::default();
        needles.add_definitions(resolver);
        needles
    }

    /// Every secret in reach, whether or not it wins or is used, and the plain overrides.
    pub fn add_definitions(&mut self, resolver: &Resolver) {
        for definition in resolver.definitions() {
            let Some(text) = definition.text() else {
                continue;
            };
            let inherits = matches!(definition.level, Level::Override | Level::Output);
            if definition.secret || (inherits && resolver.shadows_secret(definition.name)) {
                self.add_secret(text);
            } else if definition.level == Level::Override && text.len() >= OVERRIDE {
                self.add(text, &Label::Override(definition.name.to_owned()));
            }
        }
    }

    pub fn add_secret(&mut self, text: &str) {
        self.add_lines(text, &Label::Secret);
    }

    fn add_lines(&mut self, text: &str, label: &Label) {
        self.add(text, label);
        // A line such as `}` gives nothing away, and masking it would spoil every JSON response.
        let telling = |line: &&str| line.len() >= 4 && line.contains(char::is_alphanumeric);
        if text.trim().contains(['\r', '\n']) {
            text.split(['\r', '\n'])
                .map(str::trim)
                .filter(telling)
                .for_each(|line| self.add(line, label));
        }
    }

    /// Text made from a secret. Below [`SHORT`] it tells no more than the secret's own needle finds.
    pub fn add_derived(&mut self, text: &str) {
        if text.len() >= SHORT {
            self.add(text, &Label::Secret);
        }
    }

    /// Text that is masked for where it stood.
    pub fn add_credential(&mut self, text: &str) {
        if text.trim().len() >= UNMARKED {
            self.add(text, &Label::Secret);
        }
    }

    pub(super) fn add_token(&mut self, text: &str, label: &Label) {
        if text.len() >= UNMARKED {
            self.add(text, label);
        }
    }

    /// For an exchange that carried a bound secret: the tokens that it issued are secrets, even to the caller.
    pub fn add_issued_tokens(&mut self, response: &Response) {
        self.add_tokens(response, &Label::Secret);
    }

    /// For a response that only a script saw: history masks its tokens if the script logs them.
    pub fn add_uncaptured_tokens(&mut self, response: &Response) {
        self.add_tokens(response, &Label::Token);
    }

    fn add_tokens(&mut self, response: &Response, label: &'static Label) {
        let body = response.content.bytes();
        for hit in super::record::token_members(body, label) {
            self.add_token(&String::from_utf8_lossy(&body[hit.range]), hit.label);
        }
    }

    pub fn add_masked(&mut self, text: &Resolved) {
        for (run, marked) in text.masked_runs() {
            if marked {
                self.add_derived(run)
            } else {
                self.add_credential(run)
            }
        }
    }

    /// The cookies and credentials in a response's headers, which its body may repeat.
    pub fn add_cookies(&mut self, response: &Response) {
        for header in &response.headers {
            for range in credentials::in_header(&header.name, &header.value) {
                self.add_credential(header.value[range].trim_matches('"'));
            }
        }
    }

    /// Adds the changes that no decoder can undo.
    fn add(&mut self, text: &str, label: &Label) {
        let trimmed = text.trim();
        if trimmed.is_empty() {
            return;
        }
        if trimmed.len() >= SHORT {
            self.insert(text.into(), label);
        }
        self.insert(trimmed.into(), label);
        if trimmed.contains(' ') {
            self.insert(trimmed.replace(' ', "+").into(), label);
        }
        if !trimmed.is_ascii() {
            // Servers often read a header as Latin-1, or write one so.
            self.insert(
                trimmed.bytes().map(char::from).collect::<String>().into(),
                label,
            );
            self.insert(
                encoding_rs::WINDOWS_1252
                    .decode_without_bom_handling(trimmed.as_bytes())
                    .0
                    .as_bytes()
                    .into(),
                label,
            );
            let latin = encoding_rs::WINDOWS_1252.encode(trimmed).0;
            self.insert(String::from_utf8_lossy(&latin).as_bytes().into(), label);
            self.insert(latin.into(), label);
        }
    }

    fn insert(&mut self, bytes: Vec<u8>, label: &Label) {
        let known = self.0.entry(Needle(bytes)).or_insert_with(|| label.clone());
        if label < known {
            *known = label.clone();
        }
    }

    /// How far past a cut to read so as to see all of a secret that starts before it. JSON's `\u00XX`, escaped again,
    /// takes 7 bytes for one; the rest allows for base64 around that, and for a token that is yet to be captured.
    pub fn margin(&self) -> usize {
        (64 << 10)
            + 12 * self
                .0
                .keys()
                .map(|needle| needle.0.len())
                .max()
                .unwrap_or(0)
    }

    pub fn build(&self) -> Finder {
        Finder::new(
            self.0
                .iter()
                .map(|(needle, label)| (needle.0.as_slice(), label)),
        )
    }
}
