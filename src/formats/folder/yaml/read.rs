//! Reads YAML into a tree whose scalars are still text. No fault quotes the file.

use std::collections::HashMap;

use indexmap::IndexMap;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle, StrInput};

/// As deep as JSON is read.
const MAX_DEPTH: usize = 120;
/// How many times the size of a file its aliases may add to it.
const MAX_ALIAS_GROWTH: usize = 10;

const QUOTE_PLACEHOLDERS: &str = "Put quotes around a value that starts with `{{`.";

#[derive(Clone, Debug)]
pub struct Node {
    /// From 1. For the value of a member, it is that of its name.
    pub line: usize,
    pub content: Content,
}

#[derive(Clone, Debug)]
pub enum Content {
    /// A scalar with no quotes, which could also mean a number, a boolean or nothing.
    Bare(String),
    Text(String),
    List(Vec<Node>),
    Members(IndexMap<String, Node>),
}

#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    /// One or more sentences.
    pub cause: String,
}

impl Fault {
    pub fn new(line: usize, cause: impl Into<String>) -> Self {
        let cause = cause.into();
        Self { line, cause }
    }
}

impl Node {
    /// About how many bytes it would take to spell out.
    fn size(&self) -> usize {
        match &self.content {
            Content::Bare(text) | Content::Text(text) => 1 + text.len(),
            Content::List(items) => 1 + items.iter().map(Self::size).sum::<usize>(),
            Content::Members(members) => {
                let sizes = members
                    .iter()
                    .map(|(name, member)| name.len() + member.size());
                1 + sizes.sum::<usize>()
            }
        }
    }

    fn depth(&self) -> usize {
        let deepest = match &self.content {
            Content::Bare(_) | Content::Text(_) => None,
            Content::List(items) => items.iter().map(Self::depth).max(),
            Content::Members(members) => members.values().map(Self::depth).max(),
        };
        deepest.map_or(0, |depth| depth + 1)
    }
}

/// A file with nothing in it is an empty object.
pub fn read(text: &str) -> Result<Node, Fault> {
    let mut reader = Reader {
        parser: Parser::new_from_str(text),
        text,
        anchors: HashMap::new(),
        bytes_left: text.len() * MAX_ALIAS_GROWTH,
    };

    let Some(document) = reader.next_node(0)? else {
        let content = Content::Members(IndexMap::new());
        return Ok(Node { line: 1, content });
    };
    match reader.next_node(0)? {
        Some(second) => Err(Fault::new(
            second.line,
            "A file holds one document, with no `---` in it.",
        )),
        None => Ok(document),
    }
}

struct Reader<'a> {
    parser: Parser<'a, StrInput<'a>>,
    text: &'a str,
    anchors: HashMap<usize, Node>,
    /// For copies of anchored nodes.
    bytes_left: usize,
}

impl Reader<'_> {
    /// `None` at the end of a list, an object or the file.
    fn next_node(&mut self, depth: usize) -> Result<Option<Node>, Fault> {
        while let Some(parsed) = self.parser.next() {
            let (event, span) = parsed.map_err(|error| self.syntax_fault(error.marker().line()))?;
            let line = span.start.line();
            let anchor = event.anchor_id();
            if depth > MAX_DEPTH {
                return Err(Fault::new(line, "This is nested too deeply."));
            }

            let content = match event {
                Event::Scalar {
                    style: ScalarStyle::Plain { implicit: true, .. },
                    ..
                } => Content::Bare(String::new()),
                Event::Scalar {
                    value,
                    style: ScalarStyle::Plain { .. },
                    tag: None,
                    ..
                } => Content::Bare(value.into()),
                Event::Scalar { value, .. } => Content::Text(value.into()),
                Event::SequenceStart { .. } => self.read_list(depth + 1)?,
                Event::MappingStart { .. } => self.read_members(depth + 1)?,
                Event::Alias { anchor_id, .. } => self.copy_anchored(anchor_id, line, depth)?,
                Event::SequenceEnd { .. } | Event::MappingEnd { .. } => return Ok(None),
                _ => continue,
            };

            let node = Node { line, content };
            if let Some(anchor) = anchor {
                self.spend(node.size(), line)?;
                self.anchors.insert(anchor, node.clone());
            }
            return Ok(Some(node));
        }
        Ok(None)
    }

    fn read_list(&mut self, depth: usize) -> Result<Content, Fault> {
        let mut items = Vec::new();
        while let Some(item) = self.next_node(depth)? {
            items.push(item);
        }
        Ok(Content::List(items))
    }

    fn read_members(&mut self, depth: usize) -> Result<Content, Fault> {
        let mut members = IndexMap::new();

        while let Some(key) = self.next_node(depth)? {
            let line = key.line;
            // YAML reads `{{name}}` as an object whose key is an object.
            let (Content::Bare(name) | Content::Text(name)) = key.content else {
                return Err(Fault::new(line, QUOTE_PLACEHOLDERS));
            };
            let Some(Node { content, .. }) = self.next_node(depth)? else {
                return Err(self.syntax_fault(line));
            };

            if let Some(first) = members.insert(name, Node { line, content }) {
                let cause = format!("Line {} has given this field already.", first.line);
                return Err(Fault::new(line, cause));
            }
        }
        Ok(Content::Members(members))
    }

    fn copy_anchored(
        &mut self,
        anchor: usize,
        line: usize,
        depth: usize,
    ) -> Result<Content, Fault> {
        let node = match self.anchors.get(&anchor) {
            Some(node) if depth + node.depth() <= MAX_DEPTH => node.clone(),
            _ => return Err(Fault::new(line, "This alias is nested too deeply.")),
        };
        self.spend(node.size(), line)?;
        Ok(node.content)
    }

    fn spend(&mut self, bytes: usize, line: usize) -> Result<(), Fault> {
        let left = self.bytes_left.checked_sub(bytes);
        self.bytes_left =
            left.ok_or_else(|| Fault::new(line, "The aliases expand to too much."))?;
        Ok(())
    }

    fn syntax_fault(&self, line: usize) -> Fault {
        let mut lines = self.text.lines();
        if let Some(index) = lines.position(|text| text.starts_with("<<<<<<< ")) {
            return Fault::new(index + 1, "A git merge is unfinished here.");
        }

        let index = line.saturating_sub(1);
        let text = self.text.lines().nth(index).unwrap_or_default();
        let advice = if text.contains(": {{") {
            QUOTE_PLACEHOLDERS
        } else {
            "Check its indentation, and put quotes around a value that holds `: `."
        };
        Fault::new(line, format!("This is not valid YAML. {advice}"))
    }
}
