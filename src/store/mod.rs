//! The database, SQLite or PostgreSQL. Queries are plain functions, in a file for each subject, and
//! the services own the transactions.

pub mod accounts;
pub mod activity;
pub mod approvals;
pub mod audit;
pub mod bases;
pub mod bin;
pub mod changes;
mod columns;
mod connection;
pub mod copy;
pub mod credentials;
mod errors;
pub mod executions;
pub mod group_mappings;
pub mod history;
pub mod history_size;
pub mod keys;
pub mod live;
pub mod members;
pub mod old_texts;
pub mod outputs;
pub mod purge;
pub mod releases;
pub mod replicas;
pub mod runs;
pub mod scopes;
pub mod secret_stores;
pub mod sign_on;
mod statements;
mod transaction;
mod upkeep;
pub mod uploads;
pub mod variables;
pub mod versions;
pub mod workspaces;

pub use sea_orm::ConnectionTrait as Db;

use self::{
    columns::{from_json, from_word, unreadable, word},
    statements::{BATCH, insert_all, insert_one, run, select, select_tuples, statement},
};
pub use self::{
    connection::{CommitMark, Location, PoolState, Postgres, Store},
    transaction::Tx,
};
