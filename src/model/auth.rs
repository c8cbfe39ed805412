//! How a request proves who sends it.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "type", rename_all = "camelCase", deny_unknown_fields)]
pub enum Auth {
    /// The nearest folder that sets one, then the project.
    Inherit {},
    None {},
    Bearer {
        #[serde(default)]
        token: String,
    },
    Basic(Login),
    ApiKey(ApiKey),
}

impl Default for Auth {
    fn default() -> Self {
        Self::Inherit {}
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Login {
    pub username: String,
    pub password: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default, deny_unknown_fields)]
pub struct ApiKey {
    pub name: String,
    pub value: String,
    #[serde(rename = "in")]
    pub place: KeyPlace,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub enum KeyPlace {
    #[default]
    Header,
    Query,
}

impl Auth {
    /// Its `type`.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Inherit {} => "inherit",
            Self::None {} => "none",
            Self::Bearer { .. } => "bearer",
            Self::Basic(_) => "basic",
            Self::ApiKey(_) => "apiKey",
        }
    }

    /// The fields that hold a credential, each with a name for the variable that it would move to.
    pub fn credentials_mut(&mut self) -> Vec<(&'static str, &mut String)> {
        match self {
            Self::Inherit {} | Self::None {} => Vec::new(),
            Self::Bearer { token } => vec![("authToken", token)],
            Self::Basic(login) => vec![("authPassword", &mut login.password)],
            Self::ApiKey(key) => vec![("authKey", &mut key.value)],
        }
    }
}
