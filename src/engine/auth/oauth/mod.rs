//! OAuth 2. A token is kept with the member's outputs, and renewed once however many sends wait.

mod cache;
mod client;
mod consent;
mod reply;
mod source;
mod token;

pub use self::{
    cache::{TokenCache, TokenCaches},
    client::TokenClient,
    consent::{Consent, ConsentRequest},
    source::TokenSource,
    token::Token,
};
