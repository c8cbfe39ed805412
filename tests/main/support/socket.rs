//! A mock's end of a WebSocket.

use std::{io::Write, net::TcpStream};

use tokio_tungstenite::tungstenite::{
    Message, WebSocket, handshake::derive_accept_key, protocol::Role,
};

use super::{Calls, Mock, Seen};

pub type Socket = WebSocket<TcpStream>;

pub fn accept_socket(seen: &Seen, mut stream: TcpStream) -> Socket {
    let proof = derive_accept_key(seen.header("Sec-WebSocket-Key").as_bytes());
    let head = format!(
        "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n\
         Sec-WebSocket-Accept: {proof}\r\n\r\n"
    );
    stream.write_all(head.as_bytes()).unwrap();
    WebSocket::from_raw_socket(stream, Role::Server, None)
}

impl Calls {
    #[track_caller]
    pub fn next_socket(&self) -> Socket {
        let feed = self.next();
        accept_socket(&feed.seen, feed.stream)
    }
}

impl Mock {
    /// Sends each text back. Each is also noted as a request, with the text as its body.
    pub fn echo_socket(&self, path: &str) {
        let mock = self.clone();
        self.on_socket(path, move |seen, stream| {
            let mut socket = accept_socket(seen, stream.try_clone().unwrap());
            while let Ok(message) = socket.read() {
                if let Message::Text(text) = message {
                    mock.note(Seen {
                        method: "MESSAGE".into(),
                        body: text.as_bytes().into(),
                        ..seen.clone()
                    });
                    socket.send(Message::Text(text)).ok();
                }
            }
        });
    }

    /// The texts that [`Self::echo_socket`] has had.
    pub fn messages(&self) -> Vec<String> {
        let seen = self.seen();
        let messages = seen.iter().filter(|seen| seen.method == "MESSAGE");
        messages.map(Seen::text).collect()
    }

    pub fn socket_url(&self, path: &str) -> String {
        format!("ws://{}{path}", self.authority())
    }
}
