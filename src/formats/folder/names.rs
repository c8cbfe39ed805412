//! The paths of files. Each is valid on every system, and no two differ only by case.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    ENVIRONMENTS, FOLDER_STEM, PROJECT_FILE, REQUESTS, directory_of, last_part, listed_name,
    read::ProjectFiles, stem_of,
};
use crate::{
    formats::snapshot::{Snapshot, id_of},
    model::{Kind, Uuid},
};

const LONGEST_SLUG: usize = 60;
const KEY_LENGTH: usize = 8;
/// There is no vowel, so that a key spells no word.
const KEY_LETTERS: &[u8] = b"bcdfghjklmnpqrstvwxz";

/// The key of a thing that no file has given one.
pub fn usual_key(id: Uuid) -> String {
    let random = id_of(&[id.as_bytes()]);
    let bytes = random.as_bytes().iter().rev().take(KEY_LENGTH);
    bytes
        .map(|byte| char::from(KEY_LETTERS[usize::from(*byte) % KEY_LETTERS.len()]))
        .collect()
}

/// The name of a thing whose file gives none.
pub fn name_for(kind: Kind, path: &str) -> &str {
    match kind {
        Kind::Project => "Project",
        Kind::Folder => listed_name(kind, path),
        _ => stem_of(path).unwrap_or_default(),
    }
}

pub fn usual_content_type(path: &str) -> String {
    mime_guess::from_path(path)
        .first_or_octet_stream()
        .to_string()
}

/// The path of each thing. One that has a file keeps that file's name, unless it was renamed.
pub fn paths(snapshot: &Snapshot, existing: &ProjectFiles) -> HashMap<Uuid, String> {
    let mut namer = Namer {
        snapshot,
        existing,
        paths: HashMap::new(),
    };

    let environments: Vec<Uuid> = snapshot.ids_of(Kind::Environment).collect();
    namer.name_all_in(ENVIRONMENTS, &environments);

    let children = snapshot.children();
    let inside = |folder: Option<Uuid>| children.get(&folder).map_or(&[][..], Vec::as_slice);

    for id in snapshot.in_order() {
        match snapshot.things[&id].kind {
            Kind::Project => {
                namer.paths.insert(id, PROJECT_FILE.to_owned());
                namer.name_all_in(REQUESTS, inside(None));
            }
            Kind::Folder => {
                let directory = directory_of(&namer.paths[&id]).to_owned();
                namer.name_all_in(&directory, inside(Some(id)));
            }
            _ => {}
        }
    }
    namer.paths
}

struct Namer<'a> {
    snapshot: &'a Snapshot,
    existing: &'a ProjectFiles,
    paths: HashMap<Uuid, String>,
}

impl Namer<'_> {
    fn name_all_in(&mut self, directory: &str, ids: &[Uuid]) {
        // Files that are here already choose first, and then older things before newer ones.
        let mut ids = ids.to_vec();
        ids.sort_by_cached_key(|id| (!self.stays_in_place(*id), *id));

        let mut taken = FreeFileNames::default();
        for id in ids {
            let name = taken.claim(&self.wanted_name(id), id);
            let mut path = format!("{directory}/{name}");

            if self.snapshot.things[&id].kind == Kind::Folder {
                let usual_file = format!("{FOLDER_STEM}.yaml");
                let file = self.old_path(id).map_or(usual_file.as_str(), last_part);
                path = format!("{path}/{file}");
            }
            self.paths.insert(id, path);
        }
    }

    /// Of a thing's file, or of a folder's directory.
    fn wanted_name(&self, id: Uuid) -> String {
        let entry = &self.snapshot.things[&id];
        if let Some(path) = self.old_path(id)
            && self.keeps_name(id)
        {
            return listed_name(entry.kind, path).to_owned();
        }

        let stem = slug(entry.name(), entry.kind.noun());
        match entry.kind {
            Kind::Folder => stem,
            _ => format!("{stem}.yaml"),
        }
    }

    fn old_path(&self, id: Uuid) -> Option<&str> {
        let label = self.existing.layout.labels.get(&id)?;
        Some(&label.path)
    }

    fn keeps_name(&self, id: Uuid) -> bool {
        let old = self.existing.snapshot.things.get(&id);
        old.is_some_and(|old| old.name() == self.snapshot.things[&id].name())
    }

    fn stays_in_place(&self, id: Uuid) -> bool {
        self.keeps_name(id)
            && self.existing.snapshot.things[&id].folder() == self.snapshot.things[&id].folder()
    }
}

/// The content id of each upload by its path inside `files`. One that has a file keeps it.
pub fn upload_paths(snapshot: &Snapshot, existing: &ProjectFiles) -> BTreeMap<String, Uuid> {
    let project = snapshot.project_id().map(|id| &snapshot.things[&id]);
    let held = project
        .map(|project| project.upload_ids())
        .unwrap_or_default();
    let is_held: HashSet<&Uuid> = held.iter().collect();

    let mut paths = existing.layout.uploads.clone();
    paths.retain(|_, id| is_held.contains(id));

    let has_file: HashSet<Uuid> = paths.values().copied().collect();
    let mut taken = FreeFileNames(paths.keys().map(|path| path.to_lowercase()).collect());

    for id in held.iter().filter(|id| !has_file.contains(id)) {
        let name = &snapshot.uploads[id].name;
        let wanted = match name.rsplit_once('.') {
            Some((stem, ending)) => format!("{}.{}", slug(stem, "file"), slug(ending, "bin")),
            None => slug(name, "file"),
        };
        paths.insert(taken.claim(&wanted, *id), *id);
    }
    paths
}

/// Holds the names of one directory, in lower case.
#[derive(Default)]
struct FreeFileNames(HashSet<String>);

impl FreeFileNames {
    /// A name that is taken gets the thing's usual key, which does not depend on its siblings.
    fn claim(&mut self, wanted: &str, id: Uuid) -> String {
        let mut name = wanted.to_owned();
        while !self.0.insert(name.to_lowercase()) {
            let dot = name.rfind('.').unwrap_or(name.len());
            name.insert_str(dot, &format!("-{}", usual_key(id)));
        }
        name
    }
}

/// `Größe / Ändern` becomes `grosse-andern`.
fn slug(name: &str, fallback: &str) -> String {
    let ascii = deunicode::deunicode(name).to_ascii_lowercase();
    let words = ascii.split(|character: char| !character.is_ascii_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();

    let mut slug = words.join("-");
    slug.truncate(LONGEST_SLUG);
    match slug.trim_end_matches('-') {
        "" => fallback.to_owned(),
        short if is_windows_device(short) => format!("{short}-{fallback}"),
        short => short.to_owned(),
    }
}

fn is_windows_device(stem: &str) -> bool {
    let is_port = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'0'..=b'9'] | [b'l', b'p', b't', b'0'..=b'9']
    );
    is_port || ["con", "prn", "aux", "nul"].contains(&stem)
}
