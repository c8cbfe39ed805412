//! The parts of a parsed text.

use std::borrow::Cow;

use crate::engine::variables::Author;

/// `raw` is a placeholder as it was typed, and `node` is an index into the resolver's nodes.
#[derive(Clone)]
pub enum Piece<'a> {
    Text(Cow<'a, str>),
    /// The value of a placeholder such as `{{$uuid}}`.
    Generated {
        generator: Cow<'a, str>,
        value: String,
    },
    Use {
        node: usize,
        raw: &'a str,
    },
    Missing {
        name: Cow<'a, str>,
        raw: Cow<'a, str>,
    },
    /// A placeholder that may not call for the secret that it names, and so stays text.
    Withheld {
        node: usize,
        raw: &'a str,
    },
    /// Text that is left as typed because of a fault that is already reported.
    Faulty(&'a str),
    /// A name such as `{{user{{index}}}}`, until the values of its parts are known.
    Unbuilt {
        parts: Vec<Piece<'a>>,
        raw: &'a str,
    },
    /// A variable whose value went into a built name. It is used, but not written.
    NamePart {
        node: usize,
    },
    /// The variable that a built name came to.
    Picked {
        node: usize,
        raw: &'a str,
        /// The least trusted of those who wrote the name's parts.
        picked_by: Author,
    },
    /// A built name that blocks the request, because of the secret `node`.
    Refused {
        node: usize,
        raw: &'a str,
        cause: Refusal,
    },
}

#[derive(Clone, Copy)]
pub enum Refusal {
    /// The name that is looked up, or missed, would give the secret away.
    SecretInName,
    /// Only the team's text may call for a secret.
    PickedByOutsider,
}

impl<'a> Piece<'a> {
    pub fn text(text: &'a str) -> Self {
        Self::Text(text.into())
    }

    pub fn used_node(&self) -> Option<usize> {
        match self {
            Self::Use { node, .. } | Self::NamePart { node } | Self::Picked { node, .. } => {
                Some(*node)
            }
            _ => None,
        }
    }

    /// For a piece that uses a variable: what stands in the text if that cannot be expanded.
    pub fn placeholder(&self) -> &'a str {
        match self {
            Self::Use { raw, .. } | Self::Picked { raw, .. } => raw,
            _ => "",
        }
    }

    pub fn is_generated(&self) -> bool {
        matches!(self, Self::Generated { .. })
    }

    pub fn is_unbuilt(&self) -> bool {
        matches!(self, Self::Unbuilt { .. })
    }
}

pub fn used_nodes(pieces: &[Piece]) -> impl DoubleEndedIterator<Item = usize> {
    pieces.iter().filter_map(Piece::used_node)
}
