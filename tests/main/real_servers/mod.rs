//! What real servers send and expect, beside what the standards say.

mod bodies;
mod connections;
mod heads;
mod proxies;
mod signing;
mod tls;
