//! Gathers the files of a collection's folder into one tree of items.

use std::collections::{BTreeMap, HashSet};

use super::{
    bru,
    context::Context,
    order, process_env,
    schema::{self, Environment, Item},
};
use crate::{
    formats::{file_tree::FileTree, text},
    model::{Error, Result, limits, require},
};

pub const YAML_ROOT: &str = "opencollection.yml";
pub const BRU_ROOT: &str = "bruno.json";
const BRU_COLLECTION: &str = "collection.bru";
const ENVIRONMENTS: &str = "environments";

/// Folders past [`limits::NESTING`] are flattened later. Past this depth they are not read at all.
const DEEPEST_PATH: usize = 2 * limits::NESTING;

/// How much of a path a message quotes.
const QUOTED_PATH_CHARS: usize = 240;

#[derive(Clone, Copy)]
enum Syntax {
    Yaml,
    Bru,
}

/// Whether the file at this path can be a part of a collection.
pub fn is_wanted(path: &str) -> bool {
    if path == BRU_ROOT || path == process_env::FILE {
        return true;
    }

    let is_foreign = |name: &str| name.starts_with('.') || name == "node_modules";
    let has_extension = |syntax: Syntax| path.ends_with(syntax.extension());
    !path.split('/').any(is_foreign) && (has_extension(Syntax::Yaml) || has_extension(Syntax::Bru))
}

pub fn read(files: &FileTree, context: &mut Context) -> Result<Item> {
    let syntax = Syntax::of(files);
    let mut collection = syntax.read_root(files)?;
    let ignored = std::mem::take(&mut collection.extensions.bruno.ignore);
    let ignored: HashSet<_> = ignored
        .iter()
        .map(|path| path.trim_start_matches("./").trim_matches('/'))
        .collect();
    let mut top = Directory::default();

    for (path, content) in files.iter() {
        let Some(stem) = path.strip_suffix(syntax.extension()) else {
            continue;
        };
        if !is_wanted(path) || is_within_any(path, &ignored) {
            continue;
        }

        let names: Vec<&str> = stem.split('/').collect();
        require!(
            names.len() <= DEEPEST_PATH,
            "{}: folders nest more than {DEEPEST_PATH} deep.",
            quotable_path(path)
        );

        match names.as_slice() {
            [ENVIRONMENTS, name] => {
                let mut environment = parse(path, content, |text| syntax.environment(text))?;
                environment.name = (*name).to_owned();
                collection.config.environments.push(environment);
            }
            [] | [ENVIRONMENTS, ..] | ["folder"] => {}
            [.., name] if *name == syntax.collection_stem() => {}
            [folders @ .., "folder"] => {
                top.descend(folders).own = parse(path, content, |text| syntax.folder(text))?;
            }
            [folders @ .., name] => {
                let mut request = parse(path, content, |text| syntax.request(text))?;
                if request.kind().is_empty() {
                    context.enter(&quotable_path(path));
                    context.warn("it is not one of Bruno's requests, and is left out.");
                    continue;
                }
                name_if_blank(&mut request, name);
                top.descend(folders).requests.push(request);
            }
        }
    }

    collection.items.extend(top.into_items());
    Ok(collection)
}

/// Reads one file, and puts its path before any error.
pub fn parse<T>(path: &str, content: &[u8], read: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let parsed = text::decode(content).and_then(|text| read(&text));
    parsed.map_err(|error| Error::Invalid(format!("{}: {error}", quotable_path(path))))
}

fn quotable_path(path: &str) -> String {
    let printable = path.chars().filter(|character| !character.is_control());
    printable.take(QUOTED_PATH_CHARS).collect()
}

fn is_within_any(path: &str, others: &HashSet<&str>) -> bool {
    let slashes = path.match_indices('/').take(DEEPEST_PATH);
    let mut folders = slashes.map(|(end, _)| &path[..end]);
    others.contains(path) || folders.any(|folder| others.contains(folder))
}

fn name_if_blank(item: &mut Item, name: &str) {
    if item.info.name.trim().is_empty() {
        item.info.name = name.to_owned();
    }
}

impl Syntax {
    /// As in Bruno, a folder that has both is read as YAML.
    fn of(files: &FileTree) -> Self {
        match files.get(YAML_ROOT) {
            Some(_) => Self::Yaml,
            None => Self::Bru,
        }
    }

    fn extension(self) -> &'static str {
        match self {
            Self::Yaml => ".yml",
            Self::Bru => ".bru",
        }
    }

    fn collection_stem(self) -> &'static str {
        match self {
            Self::Yaml => "opencollection",
            Self::Bru => "collection",
        }
    }

    fn read_root(self, files: &FileTree) -> Result<Item> {
        let content = |path| files.get(path).unwrap_or_default();
        match self {
            Self::Yaml => parse(YAML_ROOT, content(YAML_ROOT), schema::from_yaml),
            Self::Bru => {
                let defaults = parse(BRU_COLLECTION, content(BRU_COLLECTION), bru::folder)?;
                parse(BRU_ROOT, content(BRU_ROOT), |text| {
                    bru::collection(text, defaults)
                })
            }
        }
    }

    fn environment(self, text: &str) -> Result<Environment> {
        match self {
            Self::Yaml => schema::from_yaml(text),
            Self::Bru => bru::environment(text),
        }
    }

    fn folder(self, text: &str) -> Result<Item> {
        match self {
            Self::Yaml => schema::from_yaml(text),
            Self::Bru => bru::folder(text),
        }
    }

    /// Gives an item of no kind for a file that is something else.
    fn request(self, text: &str) -> Result<Item> {
        match self {
            Self::Yaml => schema::request_from_yaml(text),
            Self::Bru => bru::request(text),
        }
    }
}

#[derive(Default)]
struct Directory<'a> {
    /// What its folder file says.
    own: Item,
    inner: BTreeMap<&'a str, Directory<'a>>,
    requests: Vec<Item>,
}

impl<'a> Directory<'a> {
    fn descend(&mut self, names: &[&'a str]) -> &mut Self {
        let mut directory = self;
        for name in names {
            directory = directory.inner.entry(name).or_default();
        }
        directory
    }

    /// Its folders and then its requests, in the order in which Bruno runs them.
    fn into_items(self) -> Vec<Item> {
        let mut directories: Vec<_> = self.inner.into_iter().collect();
        directories.sort_by_cached_key(|(name, _)| name.to_lowercase());

        let mut folders = Vec::new();
        for (name, mut directory) in directories {
            let mut folder = std::mem::take(&mut directory.own);
            name_if_blank(&mut folder, name);
            folder.info.kind = "folder".into();
            folder.items = directory.into_items();
            folders.push(folder);
        }

        let mut items = order::folders(folders);
        items.extend(order::requests(self.requests));
        items
    }
}
