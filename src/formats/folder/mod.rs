//! A project as a folder of YAML files, for git.
//!
//! | File | Job |
//! |---|---|
//! | `schema` | What a file may hold. It guides editors, and tells the reader where a value is text. |
//! | `yaml`, `document` | One file's text, and its values |
//! | `read`, `uploads`, `checks` | The files as a snapshot |
//! | `names`, `positions`, `spelling`, `write` | A snapshot as files, with as few changes to them as possible |
//! | `exchange` | Pull, diff and push |
//! | `draft` | The files as something to run or import |

mod checks;
mod document;
mod draft;
pub mod exchange;
mod names;
mod positions;
mod read;
pub mod schema;
mod spelling;
mod uploads;
mod write;
mod yaml;

pub use self::{draft::read_draft, read::ProjectFiles, write::FileChanges};
use super::file_tree::FileTree;
use crate::model::{Kind, Uuid};

/// The format's version, which rises when an older reader would misread a folder.
const VERSION: u64 = 1;

pub const PROJECT_FILE: &str = "hushpost.yaml";
const FOLDER_STEM: &str = "_folder";
const ENVIRONMENTS: &str = "environments";
const REQUESTS: &str = "requests";
const UPLOADS: &str = "files";
/// It holds what this copy of the folder last had in common with each project. git ignores it.
const OWN_STATE: &str = ".hushpost";

pub fn recognises(tree: &FileTree) -> bool {
    tree.get(PROJECT_FILE).is_some()
}

pub fn has_content(tree: &FileTree) -> bool {
    tree.iter().any(|(path, _)| is_content(path))
}

/// Whether a file or a link at this path matters to a reader.
pub fn is_wanted(path: &str) -> bool {
    let top = path.split('/').next().unwrap_or_default();
    let may_link_a_folder = [ENVIRONMENTS, REQUESTS, UPLOADS].contains(&top) && !path.contains('.');

    is_content(path) || may_link_a_folder
}

pub fn is_state(path: &str) -> bool {
    directory_of(path) == OWN_STATE
}

/// Whether the file describes a part of the project.
pub fn is_content(path: &str) -> bool {
    kind_at(path).is_some() || upload_name(path).is_some()
}

/// About how many values its YAML files hold. Each follows a line's end, a comma or a dash.
pub fn value_count(tree: &FileTree) -> usize {
    let mut count = 0;
    for (_, bytes) in tree.iter().filter(|(path, _)| kind_at(path).is_some()) {
        count += memchr::memchr3_iter(b'\n', b',', b'-', bytes).count();
    }
    count
}

pub fn state_path(project: Uuid) -> String {
    format!("{OWN_STATE}/{project}.json")
}

/// The kind of thing that a file at this path describes.
fn kind_at(path: &str) -> Option<Kind> {
    if path == PROJECT_FILE {
        return Some(Kind::Project);
    }

    let stem = stem_of(path)?;
    match path.split_once('/')? {
        (ENVIRONMENTS, _) => Some(Kind::Environment),
        (REQUESTS, _) if stem == FOLDER_STEM => Some(Kind::Folder),
        (REQUESTS, _) => Some(Kind::Request),
        _ => None,
    }
}

/// The name of a YAML file without its ending.
fn stem_of(path: &str) -> Option<&str> {
    let (stem, ending) = last_part(path).rsplit_once('.')?;
    let is_yaml = ["yaml", "yml"].contains(&ending.to_ascii_lowercase().as_str());
    (is_yaml && !is_hidden(path)).then_some(stem)
}

/// The path of an upload inside `files`.
fn upload_name(path: &str) -> Option<&str> {
    let name = path.strip_prefix(UPLOADS)?.strip_prefix('/')?;
    (!is_hidden(name)).then_some(name)
}

/// Editors and operating systems leave such files behind.
fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with('.'))
}

fn last_part(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or_default()
}

fn directory_of(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(directory, _)| directory)
}

/// What a thing is called in the listing of the directory that holds it.
fn listed_name(kind: Kind, path: &str) -> &str {
    match kind {
        Kind::Folder => last_part(directory_of(path)),
        _ => last_part(path),
    }
}
