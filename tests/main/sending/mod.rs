//! What goes over the wire, and how what comes back is read.

mod bodies;
mod failures;
mod responses;
mod urls;
