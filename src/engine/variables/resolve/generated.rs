//! Generated values, such as `{{$uuid}}`.

use std::{ops::Range, sync::Arc};

use rand::{RngExt, SeedableRng, rngs::StdRng};
use sha2::{Digest, Sha256};

use super::random::{Chance, GENERATORS};
use crate::model::{DateTime, Frozen, now};

/// The name of each generated value, with its `$`.
pub fn generated_names() -> impl Iterator<Item = String> {
    GENERATORS
        .iter()
        .map(|generator| format!("${}", generator.name))
}

/// The random seed and the clock of one execution. They are fixed, so resolving a request twice
/// gives the same values.
#[derive(Clone)]
pub struct Draws {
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
    /// The value of `{{$name}}`, or `None` if there is no such thing. `owner` and `count` tell one
    /// placeholder from the others, so that each has a value of its own.
    pub fn draw(&self, name: &str, owner: &str, count: u64) -> Option<String> {
        if let Some(path) = name.strip_prefix("release.") {
            let frozen = self.release.as_ref()?;
            return frozen.release.fields.lookup(path);
        }

        if let Some(range) = integer_range(name) {
            return Some(self.rng_for(owner, count).random_range(range).to_string());
        }

        let generator = GENERATORS.iter().find(|generator| generator.name == name)?;
        let mut chance = Chance::new(self.rng_for(owner, count), self.time);
        Some((generator.generate)(&mut chance))
    }

    fn rng_for(&self, owner: &str, count: u64) -> StdRng {
        let seed = Sha256::new()
            .chain_update(self.seed)
            .chain_update(count.to_be_bytes())
            .chain_update(owner)
            .finalize();
        StdRng::from_seed(seed.into())
    }
}

/// The numbers that a name such as `randomInt.5.9` can give.
fn integer_range(name: &str) -> Option<Range<i64>> {
    let (least, end) = name.strip_prefix("randomInt.")?.split_once('.')?;
    let range = least.parse().ok()?..end.parse().ok()?;
    (!range.is_empty()).then_some(range)
}
