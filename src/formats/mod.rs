//! Files that people bring and take away. No I/O.
//!
//! ```text
//! bytes ─ read ─ one reader per format ─ Draft ─ finish ─ a draft that can be stored or run
//! ```

mod auth;
pub mod bruno;
mod chain;
pub mod curl;
pub mod data;
mod document;
pub mod dotenv;
pub mod draft;
pub mod export;
pub mod file_tree;
pub mod finish;
pub mod folder;
mod har;
pub mod http_file;
mod insomnia;
mod lenient;
pub mod native;
mod openapi;
mod placeholders;
pub mod postman;
pub mod read;
mod reading;
mod scope_texts;
pub mod snapshot;
pub mod spec_sync;
#[cfg(test)]
mod testing;
pub mod text;
mod urls;
pub mod used_names;
pub mod wire;
