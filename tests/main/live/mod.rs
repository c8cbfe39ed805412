//! Executions in flight: their events, cancelling, streams, WebSockets and the connector.

mod cancelling;
mod connector;
mod cuts;
mod early_ends;
mod events;
mod replicas;
mod streams;
mod websockets;
