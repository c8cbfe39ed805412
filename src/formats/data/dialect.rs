//! Tells from a CSV file's first lines how it separates its values.

/// Of those that a header row uses equally often, the last wins.
const SEPARATORS: [u8; 4] = *b"|\t;,";

/// Excel's way to name the separator, on a line above the header row.
pub const SEPARATOR_LINE: &str = "sep=";

#[derive(Clone, Copy)]
pub struct Dialect {
    pub separator: u8,
    /// In a file typed as `a, b`, the space belongs to the separator.
    pub spaced: bool,
}

impl Dialect {
    pub fn of(text: &str) -> Self {
        let mut lines = text.split(['\r', '\n']).filter(|line| has_value(line));
        let first = lines.next().unwrap_or_default();
        let header = if first.starts_with(SEPARATOR_LINE) {
            lines.next().unwrap_or_default()
        } else {
            first
        };

        let separator = most_used_separator(&outside_quotes(first));
        let with_space = format!("{} ", char::from(separator));
        Self {
            separator,
            spaced: outside_quotes(header).contains(&with_space),
        }
    }

    pub fn ends_value(self, character: char) -> bool {
        character == char::from(self.separator) || character == '\r' || character == '\n'
    }
}

fn has_value(line: &str) -> bool {
    line.bytes()
        .any(|byte| !byte.is_ascii_whitespace() && !SEPARATORS.contains(&byte))
}

fn outside_quotes(line: &str) -> String {
    line.split('"').step_by(2).collect()
}

fn most_used_separator(line: &str) -> u8 {
    SEPARATORS
        .into_iter()
        .max_by_key(|separator| line.matches(char::from(*separator)).count())
        .unwrap_or(b',')
}
