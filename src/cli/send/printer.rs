//! Writes a response to standard output: a stream as it comes, and any other body when it is whole.

use std::io::{self, IsTerminal, Write};

use base64::prelude::*;

use super::events::Event;
use crate::{
    cli::output::{printable, warn},
    model::{BodyEncoding, Direction, Message, ResponseHead, ResponseView, StreamKind, limits},
};

#[derive(Clone, Copy, clap::Args)]
pub struct PrintOptions {
    /// Print the response's status and headers before its body
    #[arg(short, long)]
    include: bool,

    /// For a status from 400, print no body and exit with 1
    #[arg(short, long)]
    fail: bool,
}

impl PrintOptions {
    pub fn fails_on(self, status: u16) -> bool {
        self.fail && status >= 400
    }
}

pub struct Printer {
    options: PrintOptions,
    is_terminal: bool,
    /// The head of a stream, once it has been dealt with.
    stream: Option<ResponseHead>,
    /// How many messages have come in.
    messages: usize,
}

impl Printer {
    pub fn new(options: PrintOptions) -> Self {
        Self {
            options,
            is_terminal: io::stdout().is_terminal(),
            stream: None,
            messages: 0,
        }
    }

    pub fn print(&mut self, event: &Event) -> io::Result<()> {
        match event {
            // Any other head waits for its body. Until that has been searched, more of it is masked.
            Event::Head(head) if head.stream.is_some() => {
                self.stream = Some(head.clone());
                self.print_head(head)
            }
            Event::Message(message) if message.direction == Direction::In => {
                self.messages += 1;
                self.print_message(message)
            }
            Event::Finished(finished) => match &finished.response {
                Some(response) => self.print_rest(response),
                None => Ok(()),
            },
            _ => Ok(()),
        }
    }

    fn print_head(&self, head: &ResponseHead) -> io::Result<()> {
        if !self.options.include {
            return Ok(());
        }

        let mut text = format!("{} {} {}\r\n", head.version, head.status, head.reason);
        for header in &head.headers {
            text += &format!("{}: {}\r\n", header.name, header.value);
        }
        text += "\r\n";
        self.write(text.as_bytes())
    }

    fn print_message(&self, message: &Message) -> io::Result<()> {
        let Some(head) = &self.stream else {
            return Ok(());
        };
        if self.options.fails_on(head.status) {
            return Ok(());
        }

        let mut data = decoded(&message.data, message.encoding)?;
        if head.stream == Some(StreamKind::Sse) {
            data = as_server_sent_event(message, &data);
        }
        data.push(b'\n');
        self.write(&data)
    }

    /// Prints what the events before the last have not.
    fn print_rest(&self, response: &ResponseView) -> io::Result<()> {
        if self.stream.is_none() {
            self.print_head(&head_of(response))?;
        }
        let is_websocket = response.stream == Some(StreamKind::WebSocket);
        if self.options.fails_on(response.status) || is_websocket {
            return Ok(());
        }

        let text = response.body.as_deref().unwrap_or_default();
        let body = decoded(text, Some(response.body_encoding))?;
        if self.messages == 0 {
            return self.write(&body);
        }
        if self.messages >= limits::MESSAGES && response.stream == Some(StreamKind::Ndjson) {
            return self.write(&lines_after(&body, self.messages));
        }
        Ok(())
    }

    /// A pipe or a file gets the bytes as they are. A terminal gets nothing that it would obey.
    fn write(&self, bytes: &[u8]) -> io::Result<()> {
        let mut output = io::stdout().lock();
        if !self.is_terminal {
            output.write_all(bytes)?;
        } else if let Ok(text) = str::from_utf8(bytes) {
            output.write_all(printable(text).as_bytes())?;
            if !text.is_empty() && !text.ends_with('\n') {
                output.write_all(b"\n")?;
            }
        } else {
            let size = bytes.len();
            warn(&format!(
                "{size} bytes are not text, and are not shown. Send the output to a file."
            ));
        }
        output.flush()
    }
}

fn head_of(response: &ResponseView) -> ResponseHead {
    ResponseHead {
        status: response.status,
        reason: response.reason.clone(),
        version: response.version.clone(),
        headers: response.headers.clone(),
        stream: response.stream,
    }
}

fn decoded(text: &str, encoding: Option<BodyEncoding>) -> io::Result<Vec<u8>> {
    match encoding {
        Some(BodyEncoding::Base64) => BASE64_STANDARD.decode(text).map_err(io::Error::other),
        Some(BodyEncoding::Text) | None => Ok(text.into()),
    }
}

/// Without the empty line that ends it.
fn as_server_sent_event(message: &Message, data: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(event) = &message.event {
        bytes.extend(format!("event: {event}\n").bytes());
    }
    if let Some(id) = &message.id {
        bytes.extend(format!("id: {id}\n").bytes());
    }
    for line in data.split(|byte| *byte == b'\n') {
        bytes.extend(b"data: ");
        bytes.extend(line);
        bytes.push(b'\n');
    }
    bytes
}

/// The lines of NDJSON that came after the server had stopped listing them as messages.
fn lines_after(body: &[u8], listed: usize) -> Vec<u8> {
    let lines = body.split_inclusive(|byte| *byte == b'\n');
    let messages = lines.filter(|line| !line.trim_ascii().is_empty());
    messages.skip(listed).flatten().copied().collect()
}
