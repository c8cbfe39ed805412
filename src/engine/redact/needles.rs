//! The byte strings that one search looks for.

use std::collections::BTreeMap;

use encoding_rs::WINDOWS_1252;
use zeroize::Zeroize;

use super::find::Finder;
use crate::engine::secrets::{Secrecy, Secret};

/// A secret under this many bytes is matched only as a whole word.
pub const SHORT: usize = 6;

/// What a match is, which decides what replaces it. Where two apply, the one listed first wins.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    Secret,
    SecretByName,
    /// A token that nothing captured. It is masked in history only.
    Token,
    /// A plain override, with its name. History shows it as `{{name}}`.
    Override(String),
}

impl Label {
    pub fn secrecy(&self) -> Secrecy {
        match self {
            Self::Secret => Secrecy::Marked,
            Self::SecretByName => Secrecy::ByName,
            Self::Token | Self::Override(_) => Secrecy::Plain,
        }
    }
}

/// A map's key that is wiped when dropped.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Wiped<T: Zeroize>(pub T);

impl<T: Zeroize> Drop for Wiped<T> {
    fn drop(&mut self) {
        self.0.zeroize();
    }
}

#[derive(Default)]
pub struct Needles(BTreeMap<Wiped<Vec<u8>>, Label>);

impl Needles {
    /// Adds a text, and those changes to it that no decoder can undo.
    pub fn add(&mut self, text: &str, label: &Label) {
        let trimmed = text.trim();
        if trimmed.is_empty() {
            return;
        }
        self.insert(trimmed.into(), label);
        if trimmed.len() >= SHORT && trimmed.len() < text.len() {
            self.insert(text.into(), label);
        }
        if trimmed.contains(' ') {
            self.insert(trimmed.replace(' ', "+").into(), label);
        }
        if !trimmed.is_ascii() {
            self.add_latin_1_forms(trimmed, label);
        }
    }

    /// Servers often read a header as Latin-1, or write one so.
    fn add_latin_1_forms(&mut self, text: &str, label: &Label) {
        let read_as_latin_1: String = text.bytes().map(char::from).collect();
        self.insert(read_as_latin_1.into(), label);

        let (read_as_windows, _) = WINDOWS_1252.decode_without_bom_handling(text.as_bytes());
        self.insert(read_as_windows.as_bytes().into(), label);

        let (written, _, _) = WINDOWS_1252.encode(text);
        self.insert(String::from_utf8_lossy(&written).as_bytes().into(), label);
        self.insert(written.into(), label);
    }

    fn insert(&mut self, bytes: Vec<u8>, label: &Label) {
        let known = self.0.entry(Wiped(bytes)).or_insert_with(|| label.clone());
        if label < known {
            *known = label.clone();
        }
    }

    pub fn build(&self) -> Finder {
        let texts: Vec<&[u8]> = self.0.keys().map(|needle| needle.0.as_slice()).collect();
        let labels = self.0.values().cloned().collect();
        Finder::new(&texts, labels)
    }
}

/// A search for these secrets alone.
pub fn finder_for<'s>(secrets: impl IntoIterator<Item = &'s Secret>) -> Finder {
    let mut needles = Needles::default();
    for secret in secrets {
        for text in whole_and_lines(secret.expose()) {
            needles.add(text, &Label::Secret);
        }
    }
    needles.build()
}

/// A secret, and each telling line of one that has several.
pub fn whole_and_lines(secret: &str) -> impl Iterator<Item = &str> {
    let has_lines = secret.trim().contains(['\r', '\n']);
    let to_split = if has_lines { secret } else { "" };
    // A line such as `}` gives nothing away, and masking it would spoil every JSON response.
    let is_telling = |line: &&str| line.len() >= 4 && line.contains(char::is_alphanumeric);
    let lines = to_split
        .split(['\r', '\n'])
        .map(str::trim)
        .filter(is_telling);
    std::iter::once(secret).chain(lines)
}

/// The most bytes that a needle of this length takes once it is encoded. JSON's `\u00XX`, escaped
/// again, takes 7 bytes for one, and the rest allows for base64 around that.
pub fn longest_encoding(length: usize) -> usize {
    12 * length
}

/// How far past a cut to read, so as to see all of a needle that starts before the cut. The fixed
/// part allows for a token that is yet to be captured.
pub fn margin_for(longest_needle: usize) -> usize {
    (64 << 10) + longest_encoding(longest_needle)
}
