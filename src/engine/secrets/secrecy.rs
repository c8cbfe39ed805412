//! How secret a value is.

/// Ordered from least to most secret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Secrecy {
    #[default]
    Plain,
    /// Its name looks like a credential's. That is only a guess, so it is masked but never bound.
    ByName,
    /// Someone marked it secret, or it was made from such a value.
    Marked,
}

impl Secrecy {
    pub fn marked_if(is_secret: bool) -> Self {
        if is_secret { Self::Marked } else { Self::Plain }
    }

    pub fn is_secret(self) -> bool {
        self != Self::Plain
    }
}
