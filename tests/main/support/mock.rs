//! A loopback API that records the bytes that it receives, and can misbehave.

use std::{
    collections::HashMap,
    net::{TcpListener, TcpStream},
    sync::{Arc, Mutex, mpsc},
    thread,
};

use super::{Reply, Seen, json};

/// A URL that refuses every connection, because nothing can listen on port 0.
pub const CLOSED: &str = "http://127.0.0.1:0";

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
