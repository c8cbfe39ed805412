//! Imports point one way: `api | cli | mcp → service → store | engine | formats → model`.

use std::{fs, path::Path};

/// A word, and the only parts of src/ whose code may hold it.
const HOMES: &[(&str, &[&str])] = &[
    ("axum::", &["api/"]),
    ("sea_orm", &["store/"]),
    ("reqwest", &["engine/transport/", "cli/"]),
    ("tracing::", &["api/", "cli/", "service/", "store/"]),
    ("println!", &["cli/"]),
    ("api::", &["api/", "cli/"]),
    ("rmcp::", &["mcp/"]),
    ("formats::", &["cli/", "formats/", "service/"]),
    ("service::", &["api/", "cli/", "mcp/", "service/", "lib.rs"]),
    ("store::", &["service/", "store/"]),
    // History names the redactor's types, so that it takes nothing else.
    (
        "engine::",
        &[
            "api/",
            "cli/",
            "mcp/",
            "service/",
            "engine/",
            "store/executions.rs",
            "lib.rs",
        ],
    ),
];

fn check(path: &Path, root: &Path) -> usize {
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .map(|entry| check(&entry.unwrap().path(), root))
            .sum();
    }
    let (name, text) = (
        path.strip_prefix(root)
            .unwrap()
            .to_string_lossy()
            .replace('\\', "/"),
        fs::read_to_string(path).unwrap(),
    );
    for (word, homes) in HOMES {
        let starts_word = |line: &str, at: usize| {
            !line[..at].ends_with(|c: char| c.is_alphanumeric() || c == '_')
        };
        let mut code = text.lines().map(|line| line.split("//").next().unwrap());
        let used = code.any(|line| {
            line.match_indices(word)
                .any(|(at, _)| starts_word(line, at))
        });
        assert!(
            !used || homes.iter().any(|home| name.starts_with(home)),
            "src/{name} must not use {word}"
        );
    }
    1
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    assert!(check(&root, &root) > 50);
}
