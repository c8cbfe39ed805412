//! Splits a .bru file into its blocks.
//!
//! A block opens with `name {`, and ends at the first `}` that starts a line. Its name says whether
//! it holds text or pairs.

use super::{
    cursor::Cursor,
    pairs::{self, Pair},
};
use crate::{formats::text::with_unix_line_ends, model::Result};

pub const METHODS: [&str; 9] = [
    "get", "post", "put", "delete", "patch", "options", "head", "connect", "trace",
];

const TEXT_BLOCKS: [&str; 12] = [
    "body",
    "body:json",
    "body:text",
    "body:xml",
    "body:sparql",
    "body:graphql",
    "body:graphql:vars",
    "script:pre-request",
    "script:post-response",
    "tests",
    "docs",
    "example",
];

const PAIR_BLOCKS: [&str; 21] = [
    "meta",
    "app",
    "settings",
    "http",
    "grpc",
    "ws",
    "headers",
    "metadata",
    "query",
    "params:path",
    "params:query",
    "vars",
    "vars:pre-request",
    "vars:post-response",
    "assert",
    "auth",
    "body:form-urlencoded",
    "body:multipart-form",
    "body:file",
    "body:grpc",
    "body:ws",
];

/// What stands between the brackets of a block, or after the colon of `color: red`.
enum Content {
    Text(String),
    Pairs(Vec<Pair>),
}

#[derive(Clone, Copy)]
enum Kind {
    Text,
    Pairs,
    /// `name [ a, b ]`, whose entries are pairs with no value.
    Names,
}

struct Block {
    name: String,
    content: Content,
}

pub struct Blocks(Vec<Block>);

impl Blocks {
    pub fn parse(text: &str) -> Result<Self> {
        let text = with_unix_line_ends(text);
        let mut cursor = Cursor::new(&text);
        let mut blocks = Vec::new();

        while cursor.skip_space() {
            blocks.push(read_block(&mut cursor)?);
        }
        Ok(Self(blocks))
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|block| block.name.as_str())
    }

    pub fn has(&self, name: &str) -> bool {
        self.names().any(|other| other == name)
    }

    /// The text of each block of this name.
    pub fn texts(&self, name: &str) -> impl Iterator<Item = &str> {
        self.named(name).filter_map(|content| match content {
            Content::Text(text) => Some(text.as_str()),
            Content::Pairs(_) => None,
        })
    }

    /// The text of the last block of this name.
    pub fn text(&self, name: &str) -> String {
        self.texts(name).last().unwrap_or_default().to_owned()
    }

    /// The pairs of each block of this name.
    pub fn groups(&self, name: &str) -> impl Iterator<Item = &[Pair]> {
        self.named(name).filter_map(|content| match content {
            Content::Pairs(pairs) => Some(pairs.as_slice()),
            Content::Text(_) => None,
        })
    }

    pub fn pairs(&self, name: &str) -> impl Iterator<Item = &Pair> {
        self.groups(name).flatten()
    }

    /// The value of a key, which is empty if the block or the key is missing.
    pub fn value(&self, name: &str, key: &str) -> String {
        pairs::value_of(self.pairs(name), key)
    }

    /// The same for a value that is a list.
    pub fn list(&self, name: &str, key: &str) -> Vec<String> {
        let value = self.value(name, key);
        let items = value.trim_matches(['[', ']']).split(['\n', ',']);
        let items = items.map(str::trim).filter(|item| !item.is_empty());
        items.map(str::to_owned).collect()
    }

    fn named(&self, name: &str) -> impl Iterator<Item = &Content> {
        let blocks = self.0.iter().filter(move |block| block.name == name);
        blocks.map(|block| &block.content)
    }
}

fn kind_of(name: &str) -> Option<Kind> {
    let has_pairs = METHODS.contains(&name)
        || PAIR_BLOCKS.contains(&name)
        || name.starts_with("auth:")
        || name.starts_with("vars:externalsecrets:");

    if has_pairs {
        Some(Kind::Pairs)
    } else if TEXT_BLOCKS.contains(&name) || name.starts_with("script:grpc:") {
        Some(Kind::Text)
    } else if name == "vars:secret" || name == "extends" {
        Some(Kind::Names)
    } else {
        None
    }
}

/// Whether a line is the first of a block.
pub fn opens_block(line: &str) -> bool {
    let name = line.trim_end().strip_suffix('{');
    name.is_some_and(|name| kind_of(name.trim_end()).is_some())
}

fn read_block(cursor: &mut Cursor) -> Result<Block> {
    for name in ["color", "extends"] {
        if cursor.eat(&format!("{name}:")) {
            let content = Content::Text(cursor.take_line().trim().to_owned());
            let name = name.to_owned();
            return Ok(Block { name, content });
        }
    }

    let start = *cursor;
    let name = cursor.take_until([' ', '\t', '\n', '{', '[']);
    cursor.skip_blanks();

    let content = match kind_of(name) {
        Some(Kind::Text) if cursor.eat("{") => Content::Text(read_text(cursor)?),
        Some(Kind::Pairs) if cursor.eat("{") => Content::Pairs(pairs::read_pairs(cursor, name)?),
        Some(Kind::Names) if cursor.eat("[") => Content::Pairs(pairs::read_names(cursor)?),
        _ => return Err(start.fault("does not open one of Bruno's blocks, as `headers {` does")),
    };
    let name = name.to_owned();
    Ok(Block { name, content })
}

fn read_text(cursor: &mut Cursor) -> Result<String> {
    cursor.skip_blanks();
    if cursor.eat("}") {
        return Ok(String::new());
    }

    let unclosed = *cursor;
    let inside = cursor.take_through("\n}");
    let inside = inside.ok_or_else(|| unclosed.unclosed_block())?;
    Ok(pairs::outdent(inside.trim_start_matches('\n'), 2))
}
