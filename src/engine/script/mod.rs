//! Runs the scripts around a request, on QuickJS, in worker processes that hold no key and can be
//! killed. The API that scripts see is in sandbox/.

mod bound_reads;
mod conversation;
mod host;
mod phases;
mod pool;
mod protocol;
mod worker;

pub use self::{
    conversation::ScriptContext,
    phases::{BeforeSend, Iteration, NextRequest, ScriptReport, ScriptRunner},
    pool::ScriptWorkers,
    worker::serve_scripts,
};
