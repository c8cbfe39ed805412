//! The rules for which part of src/ may use which.
//!
//! Imports point one way: `api | cli | mcp → service → store | engine | formats → load → model`.

mod source;

use self::source::Source;

/// A word, and the only parts of src/ whose code may hold it.
struct Confined {
    word: &'static str,
    homes: &'static [&'static str],
}

const fn confined(word: &'static str, homes: &'static [&'static str]) -> Confined {
    Confined { word, homes }
}

const LAYERS: &[Confined] = &[
    confined("api::", &["api/", "cli/"]),
    confined("service::", &["api/", "cli/", "mcp/", "service/", "lib.rs"]),
    confined("formats::", &["cli/", "formats/", "service/"]),
    confined(
        "load::",
        &[
            "api/", "mcp/", "service/", "store/", "engine/", "formats/", "load/",
        ],
    ),
    confined("store::", &["service/", "store/"]),
    confined(
        "engine::",
        &[
            "api/",
            "cli/",
            "mcp/",
            "service/",
            "engine/",
            "lib.rs",
            // History names the redactor's types, so that it takes nothing else.
            "store/executions",
        ],
    ),
];

const LIBRARIES: &[Confined] = &[
    confined("axum::", &["api/"]),
    confined("rmcp::", &["mcp/"]),
    confined("openidconnect", &["engine/sign_on/"]),
    confined("sea_orm", &["store/"]),
    confined("reqwest", &["engine/http/", "cli/"]),
];

/// A write that went another way would leave no version and no entry in the log.
const WRITES: &[Confined] = &[
    confined("store::scopes::insert", WRITE_PATH),
    confined("store::scopes::update", WRITE_PATH),
    confined("store::scopes::selections", WRITE_PATH),
    confined("store::variables::insert", WRITE_PATH),
    confined("store::variables::update", WRITE_PATH),
    confined("store::bin::put_scope", WRITE_PATH),
    confined("store::bin::put_variable", WRITE_PATH),
    confined("store::changes::append", WRITE_PATH),
];
const WRITE_PATH: &[&str] = &["service/editing/write/"];

/// The engine holds secrets in plain, so it must have no way to print or log.
const OUTPUT: &[Confined] = &[
    confined("tracing::", &["api/", "cli/", "mcp/", "service/"]),
    confined("print!", &["cli/"]),
    confined("println!", &["cli/"]),
    confined("eprint!", &["cli/"]),
    confined("eprintln!", &["cli/"]),
    confined("dbg!", &["cli/"]),
];

/// Each folder of the engine uses only those before it.
const ENGINE_FOLDERS: [&str; 16] = [
    "secrets",
    "http",
    "sign_on",
    "redact",
    "variables",
    "parts",
    "auth",
    "workers",
    "checks",
    "inputs",
    "external",
    "plan",
    "gateway",
    "send",
    "script",
    "execute",
];

/// The words of `rules` that a file holds outside their homes.
fn strays(source: &Source, rules: &[Confined]) -> Vec<&'static str> {
    let mut words = Vec::new();
    for rule in rules {
        let is_home = rule.homes.iter().any(|home| source.name.starts_with(home));
        if !is_home && source.holds(rule.word) {
            words.push(rule.word);
        }
    }
    words
}

/// The position in [`ENGINE_FOLDERS`] of the folder that a path below the engine starts with.
fn engine_rank(path: &str) -> Option<usize> {
    let folder = path.split(['/', ':']).next()?;
    ENGINE_FOLDERS.iter().position(|known| *known == folder)
}

/// The later folders of the engine that a file in one of its folders uses.
fn later_folders(source: &Source) -> Vec<&'static str> {
    let Some(own_rank) = source.name.strip_prefix("engine/").and_then(engine_rank) else {
        return Vec::new();
    };

    let mut used = source.paths_below("crate::engine");
    if source.name == format!("engine/{}/mod.rs", ENGINE_FOLDERS[own_rank]) {
        used.extend(source.paths_below("super"));
    }

    let mut later = Vec::new();
    for rank in used.iter().filter_map(|path| engine_rank(path)) {
        let folder = ENGINE_FOLDERS[rank];
        if rank > own_rank && !later.contains(&folder) {
            later.push(folder);
        }
    }
    later
}

/// Fails with every file of src/ in which `find` finds something.
#[track_caller]
fn assert_none(find: impl Fn(&Source) -> Vec<&'static str>) {
    let mut findings = Vec::new();
    for source in Source::read_all() {
        for found in find(&source) {
            findings.push(format!("src/{} must not use {found}", source.name));
        }
    }
    assert!(findings.is_empty(), "{findings:#?}");
}

#[test]
fn each_layer_uses_only_those_below_it() {
    assert_none(|source| strays(source, LAYERS));
}

#[test]
fn each_library_stays_in_its_layer() {
    assert_none(|source| strays(source, LIBRARIES));
}

#[test]
fn things_are_written_through_one_path() {
    assert_none(|source| strays(source, WRITES));
}

#[test]
fn only_the_command_line_prints_and_the_engine_does_not_log() {
    assert_none(|source| strays(source, OUTPUT));
}

#[test]
fn each_folder_of_the_engine_uses_only_those_before_it() {
    assert_none(later_folders);
}

/// A path through `super::super` would get past the test of the order.
#[test]
fn the_engines_folders_name_each_other_from_the_crate_root() {
    let climbing = [confined("super::super", &[])];
    assert_none(|source| {
        if source.name.starts_with("engine/") {
            strays(source, &climbing)
        } else {
            Vec::new()
        }
    });
}

#[test]
fn the_engine_has_exactly_the_ordered_folders() {
    let mut folders = Vec::new();
    for source in Source::read_all() {
        let segments: Vec<_> = source.name.split('/').collect();
        if let ["engine", folder, _, ..] = segments[..] {
            folders.push(folder.to_owned());
        }
    }
    folders.sort();
    folders.dedup();

    let mut expected = ENGINE_FOLDERS;
    expected.sort();
    assert_eq!(folders, expected);
}

#[test]
fn the_model_has_no_glob_re_export() {
    assert_none(|source| {
        if source.name.starts_with("model/") && source.has_glob_re_export() {
            vec!["a glob re-export"]
        } else {
            Vec::new()
        }
    });
}

/// Whatever implements this trait can have a secret revealed.
#[test]
fn only_the_access_check_proves_the_right_to_reveal() {
    let mut places = Vec::new();
    for source in Source::read_all() {
        for _ in 0..source.count("RevealRight for") {
            places.push(source.name.clone());
        }
    }
    assert_eq!(places.len(), 1, "{places:?}");
    assert!(places[0].starts_with("service/access"), "{places:?}");
}

/// The rules above pass when they find nothing, so these show that they can find something.
mod on_samples {
    use super::*;
    use crate::support::{case, check_cases};

    #[test]
    fn each_way_to_print_is_found() {
        let cases = [
            case("print", r#"print!("a");"#, vec!["print!"]),
            case("println", r#"std::println!("a");"#, vec!["println!"]),
            case("eprint", r#"eprint!("a");"#, vec!["eprint!"]),
            case("eprintln", r#"eprintln!("a");"#, vec!["eprintln!"]),
            case("dbg", "let a = dbg!(b);", vec!["dbg!"]),
            case("the end of another name", "fingerprint!(a);", vec![]),
            case("a comment", "let a = 1; // dbg!(a)", vec![]),
            case("after a URL", r#"f("http://a", dbg!(b));"#, vec!["dbg!"]),
        ];
        check_cases(cases, |code, found| {
            let in_the_engine = Source::new("engine/plan/url.rs", code);
            assert_eq!(strays(&in_the_engine, OUTPUT), found);

            let at_home = Source::new("cli/mod.rs", code);
            assert!(strays(&at_home, OUTPUT).is_empty());
        });
    }

    #[test]
    fn a_later_folder_is_found_however_it_is_named() {
        let cases = [
            case("a path", "crate::engine::plan::prepare();", vec!["plan"]),
            case(
                "a list",
                "use crate::engine::{secrets::Secret, script, auth::{A, B}};",
                vec!["script", "auth"],
            ),
            case(
                "a tree",
                "use crate::{model::{plan, A as B}, engine::{redact::C, execute::{self, D}}};",
                vec!["execute"],
            ),
            case("a sibling", "use super::checks::Checked;", vec!["checks"]),
            case("an earlier one", "use crate::engine::redact::A;", vec![]),
            case("a name inside one", "crate::engine::redact::plan()", vec![]),
        ];
        check_cases(cases, |code, found| {
            let source = Source::new("engine/variables/mod.rs", code);
            assert_eq!(later_folders(&source), found);
        });
    }

    #[test]
    fn a_glob_re_export_is_found() {
        let cases = [
            case("one glob", "pub use self::a::*;", true),
            case(
                "in a list",
                "pub(crate) use self::{\n a::B,\n c::*,\n};",
                true,
            ),
            case("a private glob", "pub use a::B;\nuse super::*;", false),
        ];
        check_cases(cases, |code, is_found| {
            let source = Source::new("model/mod.rs", code);
            assert_eq!(source.has_glob_re_export(), is_found);
        });
    }
}
