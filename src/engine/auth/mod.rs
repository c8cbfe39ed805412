//! How a request proves who sends it: credentials, signatures and OAuth 2.

mod credentials;
mod hmac_fields;
mod jwt_fields;
mod oauth;
mod oauth1_fields;
mod sign;
mod signing_key;

pub use self::{
    credentials::{AwsLogin, Credentials, LateAuth, Login, Scheme},
    oauth::{Consent, ConsentRequest, Token, TokenCache, TokenCaches, TokenClient, TokenSource},
    sign::{AwsSigner, Signer},
};
