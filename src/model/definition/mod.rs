//! What people save: scopes, requests and variables.

pub mod assertion;
pub mod auth;
pub mod binding;
pub mod body;
pub mod bundle;
pub mod capture;
pub mod declaration;
pub mod example;
pub mod expression;
pub mod external;
pub mod fields;
pub mod gateway;
mod input;
pub mod json_path;
pub mod kinds;
pub mod oauth1;
pub mod reference;
pub mod release;
pub mod request;
pub mod scope;
pub mod settings;
pub mod shared_headers;
pub mod signing;
pub mod tree;
pub mod usage;
pub mod variable;
pub mod xml_path;
