mod cases;
mod encoders;
mod properties;

use super::{KnownSecrets, View, mask::Mask};
use crate::engine::secrets::Secrecy;

fn mask_for(texts: &[&str]) -> Mask {
    let mut secrets = KnownSecrets::default();
    for text in texts {
        secrets.add_secret(text, Secrecy::Marked);
    }
    secrets.mask()
}

fn redact(secrets: &[&str], text: &str) -> String {
    mask_for(secrets).redact(text, View::Stored)
}
