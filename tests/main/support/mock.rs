//! A loopback API that records the bytes that it receives, and can misbehave.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use super::{Value, json};

/// A URL that refuses every connection, because nothing can listen on port 0.
pub const CLOSED: &str = "http://127.0.0.1:0";

/// A request as it reached a mock.
#[derive(Clone, Debug)]
pub struct Seen {
    pub method: String,
    /// The path and the query.
    pub target: String,
    /// Names and values, in their order.
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Seen {
    /// Gives `None` if the client hangs up early or does not speak HTTP.
    fn read(stream: &TcpStream) -> Option<Self> {
        let mut reader = BufReader::new(stream);
        let mut lines = reader.by_ref().lines();

        let request_line = lines.next()?.ok()?;
        let mut words = request_line.split(' ');
        let mut seen = Self {
            method: words.next()?.to_owned(),
            target: words.next()?.to_owned(),
            headers: Vec::new(),
            body: Vec::new(),
        };

        // The empty line that ends the head has no colon.
        while let Some((name, value)) = lines.next()?.ok()?.split_once(':') {
            seen.headers.push((name.into(), value.trim().into()));
        }

        let length = seen.header("Content-Length").parse().unwrap_or(0);
        seen.body = vec![0; length];
        reader.read_exact(&mut seen.body).ok()?;
        Some(seen)
    }

    pub fn path(&self) -> &str {
        match self.target.split_once('?') {
            Some((path, _query)) => path,
            None => &self.target,
        }
    }

    /// The first value of a header, or empty text.
    pub fn header(&self, name: &str) -> &str {
        self.all(name).first().copied().unwrap_or_default()
    }

    /// Every value of a header.
    pub fn all(&self, name: &str) -> Vec<&str> {
        let mut values = Vec::new();
        for (candidate, value) in &self.headers {
            if candidate.eq_ignore_ascii_case(name) {
                values.push(value.as_str());
            }
        }
        values
    }

    /// The body as text.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// The query, decoded, as a list of `[name, value]`.
    pub fn query(&self) -> Value {
        let (_path, query) = self.target.split_once('?').unwrap_or_default();
        decode_pairs(query.as_bytes())
    }

    /// A form body, decoded, as a list of `[name, value]`.
    pub fn form(&self) -> Value {
        decode_pairs(&self.body)
    }

    /// The target, the headers and the body in one text.
    pub fn whole(&self) -> String {
        format!("{} {:?} {}", self.target, self.headers, self.text())
    }
}

fn decode_pairs(text: &[u8]) -> Value {
    let pairs: Vec<_> = url::form_urlencoded::parse(text).collect();
    json!(pairs)
}

/// What a mock answers. The status is 200 unless it is set.
#[derive(Clone)]
pub struct Reply {
    status: u16,
    header_lines: String,
    body: Vec<u8>,
}

impl Reply {
    pub fn bytes(body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            header_lines: String::new(),
            body: body.into(),
        }
    }

    pub fn json(body: Value) -> Self {
        Self::bytes(body.to_string()).header("Content-Type", "application/json")
    }

    pub fn redirect(status: u16, location: &str) -> Self {
        Self::bytes("").status(status).header("Location", location)
    }

    pub fn status(self, status: u16) -> Self {
        Self { status, ..self }
    }

    pub fn header(mut self, name: &str, value: &str) -> Self {
        self.header_lines += &format!("{name}: {value}\r\n");
        self
    }

    fn write(&self, stream: &mut TcpStream) {
        let head = format!(
            "HTTP/1.1 {} X\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n",
            self.status,
            self.header_lines,
            self.body.len()
        );
        let message = [head.as_bytes(), &self.body].concat();

        // The client may have hung up, as it does at its response limit.
        stream.write_all(&message).ok();
    }
}

type Handler = Arc<dyn Fn(&Seen, &mut TcpStream) + Send + Sync>;

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
    handlers_by_path: Arc<Mutex<HashMap<String, Handler>>>,
}

impl Mock {
    /// A path with no handler answers `{"ok": true}`.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let mock = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            seen: Arc::default(),
            handlers_by_path: Arc::default(),
        };

        let serving = mock.clone();
        thread::spawn(move || serving.accept(listener));
        mock
    }

    fn accept(&self, listener: TcpListener) {
        for stream in listener.incoming().flatten() {
            let mock = self.clone();
            thread::spawn(move || mock.serve(stream));
        }
    }

    fn serve(&self, mut stream: TcpStream) {
        let Some(seen) = Seen::read(&stream) else {
            return;
        };
        self.note(seen.clone());

        match self.handler(seen.path()) {
            Some(handler) => handler(&seen, &mut stream),
            None => Reply::json(json!({"ok": true})).write(&mut stream),
        }
    }

    pub(super) fn note(&self, seen: Seen) {
        self.seen.lock().unwrap().push(seen);
    }

    fn handler(&self, path: &str) -> Option<Handler> {
        self.handlers_by_path.lock().unwrap().get(path).cloned()
    }

    /// Hands the connection over, for an answer that is not well-formed HTTP.
    pub fn on_socket(
        &self,
        path: &str,
        handler: impl Fn(&Seen, &mut TcpStream) + Send + Sync + 'static,
    ) {
        let mut handlers = self.handlers_by_path.lock().unwrap();
        handlers.insert(path.into(), Arc::new(handler));
    }

    pub fn on_each(&self, path: &str, reply: impl Fn(&Seen) -> Reply + Send + Sync + 'static) {
        self.on_socket(path, move |seen, stream| reply(seen).write(stream));
    }

    pub fn on(&self, path: &str, reply: Reply) {
        self.on_each(path, move |_| reply.clone());
    }

    /// Holds each reply back until the sender that this returns is dropped.
    pub fn hold(&self, path: &str, reply: Reply) -> mpsc::Sender<()> {
        let (sender, receiver) = mpsc::channel();
        let receiver = Mutex::new(receiver);
        self.on_each(path, move |_| {
            receiver.lock().unwrap().recv().ok();
            reply.clone()
        });
        sender
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    /// Returns what has arrived and forgets it, so that the next case starts with nothing.
    pub fn take_seen(&self) -> Vec<Seen> {
        std::mem::take(&mut self.seen.lock().unwrap())
    }

    pub fn paths(&self) -> Vec<String> {
        self.seen().iter().map(|seen| seen.path().into()).collect()
    }

    #[track_caller]
    pub fn last(&self) -> Seen {
        self.seen().pop().expect("nothing reached the mock")
    }

    #[track_caller]
    pub fn wait_for_requests(&self, count: usize) {
        super::eventually(|| self.seen.lock().unwrap().len() >= count);
    }

    #[track_caller]
    pub fn assert_untouched(&self) {
        let seen = self.seen();
        assert!(seen.is_empty(), "the mock received {seen:?}");
    }

    /// The URL without its scheme.
    pub fn authority(&self) -> &str {
        self.url.trim_start_matches("http://")
    }
}

/// The port of a URL that has no path.
pub fn port_of(url: &str) -> &str {
    url.rsplit(':').next().unwrap()
}
