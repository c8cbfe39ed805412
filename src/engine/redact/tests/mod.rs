mod cases;
mod encoders;
mod properties;

use super::Needles;
use crate::engine::resolve::View;

fn needles(secrets: &[&str]) -> Needles {
    let mut needles = Needles::default();
    for secret in secrets {
        needles.add_secret(secret);
    }
    needles
}

fn redact(secrets: &[&str], text: &str) -> String {
    needles(secrets).build().redact(text, View::Stored)
}
