//! A reply that a test writes by hand, piece by piece.

use std::{
    io::{Read, Write},
    net::TcpStream,
    sync::mpsc,
};

use super::{LONGEST_WAIT, Mock, Seen};

/// The calls to one path of a mock.
pub struct Calls(mpsc::Receiver<Feed>);

/// Nothing goes out until the test says so. Dropping it hangs up.
pub struct Feed {
    pub seen: Seen,
    pub stream: TcpStream,
}

impl Mock {
    pub fn by_hand(&self, path: &str) -> Calls {
        let (sender, receiver) = mpsc::channel();
        self.on_socket(path, move |seen, stream| {
            let stream = stream.try_clone().unwrap();
            stream.set_nodelay(true).unwrap();
            stream.set_read_timeout(Some(LONGEST_WAIT)).unwrap();
            let seen = seen.clone();
            sender.send(Feed { seen, stream }).ok();
        });
        Calls(receiver)
    }

    /// Answers with exactly these bytes, and hangs up.
    pub fn on_raw(&self, path: &str, reply: impl Into<Vec<u8>>) {
        let reply = reply.into();
        self.on_socket(path, move |_, stream| drop(stream.write_all(&reply)));
    }
}

impl Calls {
    #[track_caller]
    pub fn next(&self) -> Feed {
        self.0.recv_timeout(LONGEST_WAIT).expect("a call arrives")
    }

    /// The next call, with the head of an event stream sent.
    #[track_caller]
    pub fn next_events(&self) -> Feed {
        self.next().head(&["Content-Type: text/event-stream"])
    }
}

impl Feed {
    /// That of a chunked 200.
    pub fn head(mut self, header_lines: &[&str]) -> Self {
        let lines = header_lines.join("\r\n");
        let head = format!(
            "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n{lines}\r\n\r\n"
        );
        self.stream.write_all(head.as_bytes()).unwrap();
        self
    }

    /// One chunk, in one write. Returns whether the other side still listens.
    pub fn send(&mut self, chunk: impl AsRef<[u8]>) -> bool {
        let chunk = chunk.as_ref();
        let size = format!("{:x}\r\n", chunk.len());
        let framed = [size.as_bytes(), chunk, b"\r\n"].concat();
        self.stream.write_all(&framed).is_ok()
    }

    pub fn end(mut self) {
        self.send("");
    }

    /// Waits for the other side to hang up.
    #[track_caller]
    pub fn assert_closed(mut self) {
        match self.stream.read(&mut [0]) {
            Ok(length) => assert_eq!(length, 0),
            Err(error) => assert_eq!(error.kind(), std::io::ErrorKind::ConnectionReset),
        }
    }
}
