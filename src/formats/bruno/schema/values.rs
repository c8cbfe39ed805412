//! Rows, variables, and the values that may be written in more than one way.

use serde::Deserialize;

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Flag {
    True,
    #[default]
    False,
}

impl Flag {
    pub fn is_set(self) -> bool {
        self == Self::True
    }
}

impl From<bool> for Flag {
    fn from(is_set: bool) -> Self {
        if is_set { Self::True } else { Self::False }
    }
}

/// A description or documentation.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Prose {
    Plain(String),
    WithMediaType {
        #[serde(default)]
        content: String,
    },
}

impl Default for Prose {
    fn default() -> Self {
        Self::Plain(String::new())
    }
}

impl Prose {
    pub fn into_text(self) -> String {
        let (Self::Plain(text) | Self::WithMediaType { content: text }) = self;
        text
    }
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum OneOrMany {
    One(String),
    Many(Vec<String>),
}

impl Default for OneOrMany {
    fn default() -> Self {
        Self::Many(Vec::new())
    }
}

impl OneOrMany {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::One(text) => std::slice::from_ref(text),
            Self::Many(texts) => texts,
        }
    }
}

/// A value, or several of which one is selected.
#[derive(Clone, Deserialize)]
#[serde(untagged)]
pub enum Choice<T> {
    Variants(Vec<Variant<T>>),
    Only(T),
}

#[derive(Clone, Deserialize)]
pub struct Variant<T> {
    #[serde(default)]
    pub selected: Flag,
    #[serde(alias = "body", alias = "message")]
    pub value: T,
}

impl<T> Default for Choice<T> {
    fn default() -> Self {
        Self::Variants(Vec::new())
    }
}

impl<T> Choice<T> {
    /// The selected value, or else the first.
    pub fn chosen(&self) -> Option<&T> {
        match self {
            Self::Only(value) => Some(value),
            Self::Variants(variants) => {
                let selected = variants.iter().find(|variant| variant.selected.is_set());
                Some(&selected.or(variants.first())?.value)
            }
        }
    }

    pub fn take_chosen(&mut self) -> Option<T> {
        match std::mem::take(self) {
            Self::Only(value) => Some(value),
            Self::Variants(variants) => {
                let selected = variants
                    .iter()
                    .position(|variant| variant.selected.is_set());
                Some(variants.into_iter().nth(selected.unwrap_or(0))?.value)
            }
        }
    }
}

/// A header, a parameter or a form's field.
#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Entry {
    pub name: String,
    pub value: String,
    /// Of a parameter: `query` or `path`.
    #[serde(rename = "type")]
    pub kind: String,
    pub disabled: Flag,
    pub description: Prose,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: String,
    pub value: Choice<VariableValue>,
    /// Bruno keeps a secret's value outside the folder.
    pub secret: Flag,
    /// The type of a secret.
    #[serde(rename = "type")]
    pub secret_type: String,
    pub disabled: Flag,
    pub description: Prose,
}

#[derive(Deserialize)]
#[serde(untagged)]
pub enum VariableValue {
    Text(String),
    Typed {
        #[serde(rename = "type")]
        kind: String,
        #[serde(default)]
        data: String,
    },
}

/// The types that a variable can have, apart from text.
pub const VARIABLE_TYPES: [&str; 3] = ["number", "boolean", "object"];

impl Variable {
    pub fn is_typed(&self) -> bool {
        let kind = match self.value.chosen() {
            Some(VariableValue::Typed { kind, .. }) => kind,
            _ => &self.secret_type,
        };
        VARIABLE_TYPES.contains(&kind.as_str())
    }
}
