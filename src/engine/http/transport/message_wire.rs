//! A connection that is carried in the binary messages of a WebSocket.

use std::io;

use bytes::Bytes;
use futures_util::{Sink, Stream};
use tokio_util::io::{CopyToBytes, SinkWriter, StreamReader};

use super::Wire;

pub fn wire_over<Messages>(messages: Messages) -> Box<dyn Wire>
where
    Messages: Stream<Item = io::Result<Bytes>> + Sink<Bytes, Error = io::Error>,
    Messages: Send + Unpin + 'static,
{
    let taking_slices = CopyToBytes::new(messages);
    Box::new(SinkWriter::new(StreamReader::new(taking_slices)))
}
