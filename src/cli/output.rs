//! Printing text that may come from a user or a response.

use std::io::{self, Write};

/// Unlike `print!`, this does not panic when the reader has gone.
pub fn print(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes())
}

pub fn warn(message: &str) {
    tell(&format!("warning: {}", printable(message)));
}

/// Writes a line to standard error. Unlike `eprintln!`, this does not panic when the reader has gone.
pub fn tell(line: &str) {
    writeln!(io::stderr(), "{line}").ok();
}

/// The text, with nothing in it that a terminal would obey or XML would refuse.
pub fn printable(text: &str) -> String {
    text.replace("\r\n", "\n")
        .replace(is_unprintable, "\u{FFFD}")
}

fn is_unprintable(character: char) -> bool {
    match character {
        '\n' | '\t' => false,
        '\u{FFFE}' | '\u{FFFF}' => true,
        _ => character.is_control(),
    }
}
