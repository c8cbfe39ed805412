//! Where credentials stand in a definition, and how typed ones move out of it into secrets.
//!
//! Some places hold nothing but credentials: the auth, an Authorization header, the client key and
//! a URL's password. Every save lifts what is typed there. Elsewhere only a name suggests one, as
//! with the header `X-Api-Key`. An import lifts those too, and a save leaves them to a warning.

mod examples;
mod json_members;
mod lift;
mod names;
mod place;
mod query;
mod slots;
mod syntax;
#[cfg(test)]
mod tests;

pub use self::{
    examples::mask_example,
    lift::{Lifted, LiftedSecret, Lifter, has_typed, lifted_secrets_in},
    names::{
        is_credential, is_credential_cookie, is_opaque, is_typed_credential, looks_like_credential,
    },
    place::plain_in,
    slots::Places,
    syntax::{in_header, in_url},
};
