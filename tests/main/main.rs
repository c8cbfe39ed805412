//! One test binary, with a module for each capability. Every test drives the real `hushpost` over
//! real sockets.
//!
//! With `HUSHPOST_TEST_POSTGRES` set to the URL of a server, each test gets a database there in
//! place of SQLite.

mod accountability;
mod agents;
mod assertion_types;
mod assertions;
mod auth;
mod bound;
mod canary;
mod content_codings;
mod copies;
mod copy_database;
mod credentials;
mod crossing;
mod crowding;
mod data_files;
mod disguises;
mod editing;
mod examples;
mod exports;
mod externals;
mod file_runs;
mod fingerprints;
mod following;
mod gateway;
mod guesses;
mod history;
mod housekeeping;
mod imports;
mod layering;
mod libraries;
mod live;
mod maintenance;
mod newman_flags;
mod observing;
mod operating;
mod outputs;
mod people;
mod pipelines;
mod positions;
mod real_servers;
mod redirects;
mod resolution;
mod roles;
mod run_endings;
mod run_gaps;
mod run_reports;
mod runs;
mod schemas;
mod scripted_secrets;
mod scripts;
mod secrets;
mod sending;
mod steering;
mod support;
mod terminal;
mod truth;
mod undo;
mod unread_formats;
mod upgrades;
mod uploads;
mod value_formats;
mod variable_edits;
mod web;
