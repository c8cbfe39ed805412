//! What an agent or a terminal can be given, and no more.

mod approvals;
mod imported_inputs;
mod inputs;
mod limits;
mod mcp;
mod overrides;
mod reach;
mod tools;
mod unsaved;
