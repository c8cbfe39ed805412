//! How a request proves who sends it.

mod certificates;
mod cookies;
mod digest;
mod inheritance;
mod logins;
mod oauth;
