//! Rules and limits that hold for every kind of thing.

pub mod credentials;
pub mod error;
pub mod json;
pub mod json_size;
pub mod limits;
pub mod name;
pub mod page;
pub mod percent;
pub mod tag;
pub mod template;
