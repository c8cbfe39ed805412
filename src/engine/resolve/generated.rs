//! Generated values, such as `{{$uuid}}`.

use std::sync::Arc;

use chrono::SecondsFormat;
use rand::{RngExt, SeedableRng, rngs::StdRng};
use sha2::{Digest, Sha256};

use super::random::RANDOM;
use crate::model::{DateTime, Frozen, now};

pub(super) type Generator = fn(&mut StdRng, DateTime) -> String;

const GENERATORS: &[(&str, Generator)] = &[
    ("uuid", uuid),
    ("guid", uuid),
    ("timestamp", |_, time| time.timestamp().to_string()),
    ("isoTimestamp", |_, time| {
        time.to_rfc3339_opts(SecondsFormat::Millis, true)
    }),
    ("randomInt", |rng, _| rng.random_range(0..=1000).to_string()),
];

pub(super) fn uuid(rng: &mut StdRng, _: DateTime) -> String {
    uuid::Builder::from_random_bytes(rng.random())
        .into_uuid()
        .to_string()
}

/// Each name with its `$`.
pub fn generated_names() -> impl Iterator<Item = String> {
    GENERATORS
        .iter()
        .chain(RANDOM)
        .map(|(name, _)| format!("${name}"))
}

/// The chance and the clock of one execution. With these as input, resolving twice gives the same values.
#[derive(Clone)]
pub(in crate::engine) struct Draws {
    seed: [u8; 32],
    time: DateTime,
    /// What `{{$release.…}}` reads.
    pub release: Option<Arc<Frozen>>,
}

impl Default for Draws {
    fn default() -> Self {
        Self {
            seed: rand::random(),
            time: now(),
            release: None,
        }
    }
}

impl Draws {
    pub(super) fn draw(&self, name: &str, owner: &str, count: u64) -> Option<String> {
        if let Some(path) = name.strip_prefix("release.") {
            return self.release.as_ref()?.release.fields.lookup(path);
        }
        let (_, generate) = GENERATORS
            .iter()
            .chain(RANDOM)
            .find(|(known, _)| *known == name)?;
        let seed = Sha256::new()
            .chain_update(self.seed)
            .chain_update(count.to_be_bytes())
            .chain_update(owner)
            .finalize();
        Some(generate(&mut StdRng::from_seed(seed.into()), self.time))
    }
}
