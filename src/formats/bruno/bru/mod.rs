//! Reads .bru files into the items that Bruno's YAML gives.

mod auth;
mod blocks;
mod body;
mod cursor;
mod environment;
mod example;
mod item;
mod pairs;
mod root;

pub use self::{
    environment::read as environment,
    item::{folder, request},
    root::read as collection,
};
