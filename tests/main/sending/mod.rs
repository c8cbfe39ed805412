//! What goes over the wire, and how what comes back is read.

mod bodies;
mod failures;
mod pasting;
mod responses;
mod urls;
