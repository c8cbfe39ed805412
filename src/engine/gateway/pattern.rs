//! The path of a saved request below a gateway's URL, and which paths match it.

use percent_encoding::percent_decode_str;

use crate::engine::parts::fully_decoded;

pub struct PathPattern {
    /// As it was saved, such as `/orders/:id`.
    pub text: String,
    segments: Vec<Segment>,
}

enum Segment {
    /// Decoded.
    Literal(Vec<u8>),
    /// `:name`, with what follows it, such as `.json`.
    Any { ending: String },
}

impl PathPattern {
    pub fn new(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            segments: segments_of(text).map(Segment::new).collect(),
        }
    }

    pub fn matches(&self, path: &str) -> bool {
        segments_of(path).count() == self.segments.len()
            && self
                .segments
                .iter()
                .zip(segments_of(path))
                .all(|(segment, given)| segment.matches(given))
    }

    /// Of two that match, the lesser one wins: it has a literal where the other first has none.
    pub fn looseness(&self) -> Vec<bool> {
        self.segments
            .iter()
            .map(|segment| matches!(segment, Segment::Any { .. }))
            .collect()
    }
}

impl Segment {
    fn new(saved: &str) -> Self {
        match saved.strip_prefix(':') {
            Some(name) if !name.is_empty() => {
                let ending = name.find(['.', ':']).map_or("", |start| &name[start..]);
                Self::Any {
                    ending: ending.to_owned(),
                }
            }
            _ => Self::Literal(percent_decode_str(saved).collect()),
        }
    }

    fn matches(&self, given: &str) -> bool {
        match self {
            Self::Literal(saved) => percent_decode_str(given).eq(saved.iter().copied()),
            Self::Any { ending } => given.strip_suffix(ending).is_some_and(is_one_segment),
        }
    }
}

/// No path and `/` are the same.
fn segments_of(path: &str) -> impl Iterator<Item = &str> {
    path.strip_prefix('/').unwrap_or(path).split('/')
}

fn is_one_segment(given: &str) -> bool {
    let decoded = fully_decoded(given);
    // Java's servers drop what follows a semicolon, which would leave the segment empty.
    !decoded.is_empty() && !decoded.starts_with(';') && !decoded.contains(['/', '\\'])
}
