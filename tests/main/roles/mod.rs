//! Who may call what.

mod calls;
mod limits;
mod routes;
mod team;
mod walk;
