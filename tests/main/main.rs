//! One test binary, a module per capability. Every test drives the real `hushpost` over real sockets.
//!
//! With `HUSHPOST_TEST_POSTGRES` set to a server's URL, each test gets a database there in place of SQLite.

mod canary;
mod copies;
mod editing;
mod history;
mod layering;
mod operating;
mod outputs;
mod redirects;
mod resolution;
mod secrets;
mod sending;
mod support;
mod web;
