//! A loopback API that records the bytes that it receives, and can misbehave.

use std::{
    collections::HashMap,
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex},
};

use super::{Value, json};

#[derive(Clone, Debug)]
pub struct Seen {
    pub method: String,
    /// The path and the query, as they arrived.
    pub target: String,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

impl Seen {
    pub fn path(&self) -> &str {
        self.target.split('?').next().unwrap()
    }

    pub fn header(&self, name: &str) -> &str {
        self.all(name).first().copied().unwrap_or_default()
    }

    pub fn all(&self, name: &str) -> Vec<&str> {
        self.headers
            .iter()
            .filter(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, value)| &**value)
            .collect()
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    pub fn query(&self) -> Value {
        pairs(self.target.split_once('?').unwrap_or_default().1.as_bytes())
    }

    pub fn form(&self) -> Value {
        pairs(&self.body)
    }
}

fn pairs(text: &[u8]) -> Value {
    json!(url::form_urlencoded::parse(text).collect::<Vec<_>>())
}

#[derive(Clone)]
pub struct Reply {
    status: u16,
    headers: Vec<(String, String)>,
    body: Vec<u8>,
}

impl Reply {
    pub fn bytes(body: impl Into<Vec<u8>>) -> Self {
        Self {
            status: 200,
            headers: Vec::new(),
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
        self.headers.push((name.into(), value.into()));
        self
    }

    fn write(&self, stream: &mut TcpStream) {
        let headers: String = self
            .headers
            .iter()
            .map(|(name, value)| format!("{name}: {value}\r\n"))
            .collect();
        let head = format!(
            "HTTP/1.1 {} X\r\n{headers}Content-Length: {}\r\nConnection: close\r\n\r\n",
            self.status,
            self.body.len()
        );
        stream
            .write_all(&[head.as_bytes(), &self.body].concat())
            .ok();
    }
}

type Handler = Arc<dyn Fn(&Seen, &mut TcpStream) + Send + Sync>;

#[derive(Clone)]
pub struct Mock {
    pub url: String,
    seen: Arc<Mutex<Vec<Seen>>>,
    handlers: Arc<Mutex<HashMap<String, Handler>>>,
}

impl Mock {
    /// A path with no handler answers `{"ok": true}`.
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let mock = Self {
            url,
            seen: Default::default(),
            handlers: Default::default(),
        };
        let shared = mock.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let mock = shared.clone();
                std::thread::spawn(move || mock.serve(stream));
            }
        });
        mock
    }

    fn serve(&self, mut stream: TcpStream) -> Option<()> {
        let mut reader = BufReader::new(stream.try_clone().ok()?);
        let lines: Vec<_> = reader
            .by_ref()
            .lines()
            .map_while(Result::ok)
            .take_while(|line| !line.is_empty())
            .collect();
        let mut start = lines.first()?.split(' ').map(str::to_owned);
        let headers = lines[1..]
            .iter()
            .filter_map(|line| line.split_once(':'))
            .map(|(a, b)| (a.into(), b.trim().into()));
        let mut seen = Seen {
            method: start.next()?,
            target: start.next()?,
            headers: headers.collect(),
            body: Vec::new(),
        };
        seen.body = vec![0; seen.header("Content-Length").parse().unwrap_or(0)];
        reader.read_exact(&mut seen.body).ok()?;
        self.seen.lock().unwrap().push(seen.clone());
        let handler = self.handlers.lock().unwrap().get(seen.path()).cloned();
        match handler {
            Some(handler) => handler(&seen, &mut stream),
            None => Reply::json(json!({"ok": true})).write(&mut stream),
        }
        Some(())
    }

    pub fn on_socket(
        &self,
        path: &str,
        handler: impl Fn(&Seen, &mut TcpStream) + Send + Sync + 'static,
    ) {
        self.handlers
            .lock()
            .unwrap()
            .insert(path.into(), Arc::new(handler));
    }

    pub fn on_each(&self, path: &str, reply: impl Fn(&Seen) -> Reply + Send + Sync + 'static) {
        self.on_socket(path, move |seen, stream| reply(seen).write(stream));
    }

    pub fn on(&self, path: &str, reply: Reply) {
        self.on_each(path, move |_| reply.clone());
    }

    /// Holds each reply back until the sender that this returns is dropped.
    pub fn hold(&self, path: &str, reply: Reply) -> std::sync::mpsc::Sender<()> {
        let (release, wait) = std::sync::mpsc::channel();
        let wait = Mutex::new(wait);
        self.on_each(path, move |_| {
            wait.lock().unwrap().recv().ok();
            reply.clone()
        });
        release
    }

    pub fn seen(&self) -> Vec<Seen> {
        self.seen.lock().unwrap().clone()
    }

    pub fn paths(&self) -> Vec<String> {
        self.seen()
            .iter()
            .map(|seen| seen.path().to_owned())
            .collect()
    }

    #[track_caller]
    pub fn last(&self) -> Seen {
        self.seen().pop().expect("nothing reached the mock")
    }
}

/// A loopback URL where nothing listens. The port is privileged, so no other test is given it.
pub const CLOSED: &str = "http://127.0.0.1:9";
