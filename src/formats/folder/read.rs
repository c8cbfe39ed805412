//! Reads a folder's files into a snapshot. It is strict, so that a slip is not lost silently.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use super::{
    FOLDER_STEM, PROJECT_FILE, REQUESTS, UPLOADS, checks, directory_of,
    document::Document,
    kind_at, listed_name, names,
    positions::{Position, Rank},
    stem_of, uploads, value_count,
};
use crate::{
    formats::{
        draft::quotable,
        file_tree::FileTree,
        lenient::word,
        native::layout::file_holders,
        snapshot::{Entry, Label, Labels, Snapshot, id_of, member},
    },
    model::{Code, Error, Kind, Notice, Result, Upload, Uuid, json::Object, limits, require},
};

/// A folder as it is on disk.
#[derive(Default)]
pub struct ProjectFiles {
    pub snapshot: Snapshot,
    pub(super) layout: Layout,
    pub warnings: Vec<Notice>,
}

/// What files say beside what the things are.
#[derive(Default)]
pub(super) struct Layout {
    pub labels: Labels,
    pub positions: HashMap<Uuid, Position>,
    /// The content id of each upload, by its path inside `files`.
    pub uploads: BTreeMap<String, Uuid>,
}

impl Layout {
    pub fn position(&self, id: Uuid) -> Position {
        self.positions.get(&id).copied().unwrap_or_default()
    }
}

impl ProjectFiles {
    /// The things get provisional ids, which depend on their paths.
    pub fn read(tree: &FileTree) -> Result<Self> {
        let Some(project_bytes) = tree.get(PROJECT_FILE) else {
            return Err(Error::Invalid(format!(
                "The folder has no {PROJECT_FILE}. Bring that file back, or pull into an empty folder."
            )));
        };
        require!(
            value_count(tree) <= limits::IMPORTED_VALUES,
            "The files hold more than {} million values, which is the limit.",
            limits::IMPORTED_VALUES / 1_000_000
        );
        let project = Document::read(PROJECT_FILE, Kind::Project, project_bytes)?;

        if project.members.is_empty() {
            return Err(project.fault(
                "",
                "The file is empty. It needs at least the project's `name`.",
            ));
        }

        let mut reader = Reader::default();
        for (path, upload) in uploads::read(tree, &project)? {
            reader.add_upload(path, upload);
        }
        reader.read_thing(Kind::Project, project)?;

        // Requests refer to environments, whose paths come first.
        for (path, bytes) in tree.iter() {
            if let Some(kind) = kind_at(path).filter(|kind| *kind != Kind::Project) {
                reader.read_thing(kind, Document::read(path, kind, bytes)?)?;
            }
        }
        reader.add_folders_without_files()?;
        Ok(reader.finish())
    }

    pub(super) fn replace_ids(&mut self, new_ids: &HashMap<Uuid, Uuid>) {
        let replaced = |id: Uuid| new_ids.get(&id).copied().unwrap_or(id);
        let layout = &mut self.layout;

        self.snapshot.replace_ids(new_ids);
        layout.labels = layout
            .labels
            .drain(..)
            .map(|(id, label)| (replaced(id), label))
            .collect();
        layout.positions = layout
            .positions
            .drain()
            .map(|(id, position)| (replaced(id), position))
            .collect();
    }
}

#[derive(Default)]
struct Reader {
    files: ProjectFiles,
    paths_by_key: HashMap<String, String>,
    environments: EnvironmentNames,
}

/// What a request may call an environment, in lower case. Of several with one name, the first counts.
#[derive(Default)]
struct EnvironmentNames {
    by_stem: HashMap<String, Uuid>,
    by_name: HashMap<String, Uuid>,
}

impl EnvironmentNames {
    fn add(&mut self, id: Uuid, path: &str, name: &str) {
        let stem = stem_of(path).unwrap_or_default();
        self.by_stem.entry(stem.to_lowercase()).or_insert(id);
        self.by_name.entry(name.to_lowercase()).or_insert(id);
    }

    fn find(&self, name: &str) -> Option<Uuid> {
        let wanted = name.to_lowercase();
        let by_stem = self.by_stem.get(&wanted);
        by_stem.or(self.by_name.get(&wanted)).copied()
    }
}

impl Reader {
    fn add_upload(&mut self, path: String, upload: Upload) {
        self.files.layout.uploads.insert(path, upload.id);
        self.files.snapshot.uploads.insert(upload.id, upload);
    }

    fn read_thing(&mut self, kind: Kind, document: Document) -> Result<()> {
        let path = document.path;
        let id = provisional_id(kind, path);
        self.check_place(kind, id, path)?;

        let mut members = document.members.clone();
        members.shift_remove("hushpost");
        members.shift_remove("files");
        members
            .entry("name")
            .or_insert_with(|| names::name_for(kind, path).into());

        let key = match members.shift_remove("key") {
            Some(key) => Some(self.claim_key(&document, &key)?),
            None => None,
        };
        if let Some(position) = members.shift_remove("position") {
            let position = Position::read(&position).map_err(|error| document.place(&error))?;
            self.files.layout.positions.insert(id, position);
        }

        let entry = self.read_entry(kind, &document, members)?;
        if kind == Kind::Environment {
            self.environments.add(id, path, entry.name());
        }

        let label = Label {
            kind,
            key,
            path: path.to_owned(),
        };
        self.files.layout.labels.insert(id, label);
        self.files.snapshot.things.insert(id, entry);
        Ok(())
    }

    fn check_place(&self, kind: Kind, id: Uuid, path: &str) -> Result<()> {
        require!(
            kind != Kind::Folder || directory_of(path) != REQUESTS,
            "{path}: What all requests share belongs in {PROJECT_FILE}."
        );
        require!(
            path.matches('/').count() <= limits::NESTING + 1,
            "{path}: Folders nest at most {} deep.",
            limits::NESTING
        );
        if let Some(other) = self.files.layout.labels.get(&id) {
            return Err(Error::Invalid(format!(
                "{path}: {} describes this folder already.",
                other.path
            )));
        }
        Ok(())
    }

    fn claim_key(&mut self, document: &Document, key: &Value) -> Result<String> {
        let key = checks::check_key(document, key)?;
        if let Some(other) = self
            .paths_by_key
            .insert(key.clone(), document.path.to_owned())
        {
            let cause =
                format!("{other} has the same `key`. Remove it from the file that is a copy.");
            return Err(document.fault("key", cause));
        }
        Ok(key)
    }

    fn read_entry(
        &mut self,
        kind: Kind,
        document: &Document,
        mut members: Object,
    ) -> Result<Entry> {
        let environment = members.shift_remove(member::ENVIRONMENT);
        self.link_uploads(document, &mut members)?;

        let fields = members.into();
        let mut given = Entry { kind, fields };
        given.set_link(member::FOLDER, folder_around(kind, document.path));
        if let Some(name) = environment {
            given.set_link(
                member::ENVIRONMENT,
                self.find_environment(document, word(&name)),
            );
        }

        let mut node = given.to_node().map_err(|error| document.place(&error))?;
        checks::check_variables(document, &node.variables)?;
        checks::refuse_typed_credentials(document, &given, &mut node.fields)?;
        self.files
            .warnings
            .extend(checks::mask_examples(document, &mut node.fields));
        Ok(given.respelled(&node))
    }

    fn link_uploads(&self, document: &Document, request: &mut Object) -> Result<()> {
        for holder in file_holders(request) {
            let Some(path) = holder.shift_remove("upload") else {
                continue;
            };
            let Some(id) = self.files.layout.uploads.get(word(&path)) else {
                let cause = format!(
                    "There is no file `{}` in {UPLOADS}/.",
                    quotable(word(&path))
                );
                return Err(document.fault("body.upload", cause));
            };
            holder.insert("fileId".into(), id.to_string().into());
        }
        Ok(())
    }

    /// A missing one is no error, since deleting an environment's file has to be enough.
    fn find_environment(&mut self, document: &Document, name: &str) -> Option<Uuid> {
        let found = self.environments.find(name);
        if found.is_none() {
            let name = quotable(name);
            let cause = format!("There is no environment `{name}`, so none is selected.");
            let warning = document.warning(Code::NotImported, member::ENVIRONMENT, cause);
            self.files.warnings.push(warning);
        }
        found
    }

    fn add_folders_without_files(&mut self) -> Result<()> {
        let labels = self.files.layout.labels.values();
        let placed = labels.filter(|label| label.kind.has_position());
        let mut directories: Vec<String> = placed
            .map(|label| directory_of(&label.path).to_owned())
            .collect();

        while let Some(directory) = directories.pop() {
            if directory == REQUESTS {
                continue;
            }

            let path = format!("{directory}/{FOLDER_STEM}.yaml");
            let id = provisional_id(Kind::Folder, &path);
            if !self.files.layout.labels.contains_key(&id) {
                self.read_thing(Kind::Folder, Document::read(&path, Kind::Folder, b"")?)?;
            }
            directories.push(directory_of(&directory).to_owned());
        }
        Ok(())
    }

    fn finish(self) -> ProjectFiles {
        let mut files = self.files;
        let layout = &files.layout;

        files.snapshot.things.sort_by_cached_key(|id, entry| Rank {
            position: layout.position(*id),
            listed_name: listed_name(entry.kind, &layout.labels[id].path),
        });

        let uploads = layout.uploads.values().copied().collect();
        files.snapshot.hold_uploads(uploads);
        files
    }
}

fn provisional_id(kind: Kind, path: &str) -> Uuid {
    let place = if kind == Kind::Folder {
        directory_of(path)
    } else {
        path
    };
    id_of(&[place.as_bytes()])
}

fn folder_around(kind: Kind, path: &str) -> Option<Uuid> {
    let directory = match kind {
        Kind::Request => directory_of(path),
        Kind::Folder => directory_of(directory_of(path)),
        _ => return None,
    };
    (directory != REQUESTS).then(|| id_of(&[directory.as_bytes()]))
}
