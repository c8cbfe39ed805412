//! How a request proves who sends it.

mod certificates;
mod cookies;
mod digest;
mod hmac;
mod inheritance;
mod jwt;
mod logins;
mod oauth;
mod oauth1;
mod signing;
