//! Reads Rust source just far enough to tell what it names.

use std::{
    fs,
    path::{Path, PathBuf},
};

pub struct Source {
    /// The path below src/, with forward slashes.
    pub name: String,
    /// The text without its comments.
    code: String,
}

impl Source {
    pub fn new(name: &str, text: &str) -> Self {
        let lines: Vec<_> = text.lines().map(without_comment).collect();
        Self {
            name: name.replace('\\', "/"),
            code: lines.join("\n"),
        }
    }

    pub fn read_all() -> Vec<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
        let mut sources = Vec::new();
        for path in rust_files(&root) {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy();
            sources.push(Self::new(&name, &fs::read_to_string(&path).unwrap()));
        }
        assert!(sources.len() > 50, "src/ was not found");
        sources
    }

    pub fn holds(&self, word: &str) -> bool {
        self.count(word) > 0
    }

    pub fn count(&self, word: &str) -> usize {
        self.starts_of(word).len()
    }

    /// Where the word stands, other than as the end of a longer name.
    fn starts_of(&self, word: &str) -> Vec<usize> {
        let mut starts = Vec::new();
        for (start, _) in self.code.match_indices(word) {
            if !self.code[..start].ends_with(is_name_character) {
                starts.push(start);
            }
        }
        starts
    }

    /// The rest of each path that starts with `prefix`, with the braces of `use` trees expanded.
    pub fn paths_below(&self, prefix: &str) -> Vec<String> {
        let root = prefix.split("::").next().unwrap();
        let mut paths = Vec::new();
        for start in self.starts_of(&format!("{root}::")) {
            paths.extend(expand_tree(&self.code[start..]));
        }

        let prefix = format!("{prefix}::");
        paths
            .iter()
            .filter_map(|path| path.strip_prefix(&prefix))
            .map(str::to_owned)
            .collect()
    }

    pub fn has_glob_re_export(&self) -> bool {
        for start in self.starts_of("use ") {
            let line_so_far = self.code[..start].rsplit('\n').next().unwrap();
            let statement = self.code[start..].split(';').next().unwrap();
            if line_so_far.trim_start().starts_with("pub") && statement.contains('*') {
                return true;
            }
        }
        false
    }
}

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension() == Some("rs".as_ref()) {
            files.push(path);
        }
    }
    files
}

/// rustfmt puts a space before a trailing comment, which tells it from the slashes of a URL.
fn without_comment(line: &str) -> &str {
    if line.starts_with("//") {
        return "";
    }
    line.split(" //").next().unwrap()
}

fn is_name_character(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// The paths of the tree that the text starts with: `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn expand_tree(text: &str) -> Vec<String> {
    let mut paths = Vec::new();
    let mut path = String::new();
    // For each brace that is open, the path before it.
    let mut prefixes: Vec<String> = Vec::new();

    for character in text.chars() {
        let continues_path = is_name_character(character) || character == ':';
        let opens_list = character == '{' && path.ends_with("::");
        if continues_path {
            path.push(character);
        } else if opens_list {
            prefixes.push(path.clone());
        } else if prefixes.is_empty() {
            break;
        } else if character == ',' {
            paths.push(path);
            path = prefixes.last().unwrap().clone();
        } else if character == '}' {
            prefixes.pop();
        } else if character == ' ' && !path.ends_with("::") {
            // This keeps the `as B` of `a as B` apart from the name.
            path.push(':');
        }
    }

    paths.push(path);
    paths
}
