//! What a folder and a project remember of each other, and who has changed a field since.

use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};

use crate::{
    formats::{
        file_tree::FileTree,
        folder::{OWN_STATE, state_path},
        snapshot::{Base, Difference, Side},
    },
    model::{Error, Result, Uuid, json},
};

/// What a project keeps of the folders that were pushed to it.
#[derive(Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PushRecord {
    pub(super) last_push: Option<Base>,
    /// The keys that files have given to things, where those are not the usual ones.
    pub(super) keys: HashMap<Uuid, String>,
    /// The content ids of uploads that a push removed. They stay stored, because there is no bin
    /// for uploads, and an earlier version of a request may send one.
    pub retired_uploads: HashSet<Uuid>,
}

/// What one copy of a folder keeps of its last pull or push.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FolderState {
    pub project_name: String,
    pub base: Base,
}

impl FolderState {
    pub fn read(tree: &FileTree, project: Uuid) -> Result<Option<Self>> {
        let path = state_path(project);
        let state = tree.get(&path).map(serde_json::from_slice).transpose();
        state.map_err(|_| Error::Invalid(format!("{path} is damaged. Delete it, and try again.")))
    }

    pub fn write(&self, project: Uuid, tree: &mut FileTree) {
        tree.insert(format!("{OWN_STATE}/.gitignore"), "*\n");
        tree.insert(state_path(project), json::text(self));
    }
}

/// Who has changed a field in which the files and the project differ.
#[derive(Clone, Copy, PartialEq)]
pub enum ChangedBy {
    Files,
    Project,
    Both,
    /// The two order differently what neither had before.
    Neither,
    /// The files went back to what was last pushed. A person may have done that, or a checkout of
    /// an older commit.
    FilesOrGit,
    /// There is no base.
    Unknown,
}

pub struct Bases<'a> {
    pub own: Option<&'a Base>,
    pub last_push: Option<&'a Base>,
    /// The things that the files and the project have each made by themselves, under one path.
    pub namesakes: &'a HashSet<Uuid>,
    /// Which side of the merge the files are.
    pub files: Side,
}

impl Bases<'_> {
    pub fn who_changed(&self, difference: &Difference) -> ChangedBy {
        let Some(base) = self.base_for(difference) else {
            let are_namesakes = self.namesakes.contains(&difference.id) && !difference.is_holding();
            return if are_namesakes {
                ChangedBy::Both
            } else {
                ChangedBy::Unknown
            };
        };
        let files_changed = !base.is_unchanged(difference, self.files);
        let project_changed = !base.is_unchanged(difference, self.files.other());

        match (files_changed, project_changed) {
            (false, false) => ChangedBy::Neither,
            (false, true) => ChangedBy::Project,
            (true, false) if self.files_are_as_pushed(difference) => ChangedBy::FilesOrGit,
            (true, false) if self.lacks_unpushed_thing(difference) => ChangedBy::FilesOrGit,
            (true, false) => ChangedBy::Files,
            // Someone else's change has come to these files through git.
            (true, true) if self.files_are_as_pushed(difference) => ChangedBy::Project,
            (true, true) => ChangedBy::Both,
        }
    }

    pub fn have(&self, id: Uuid) -> bool {
        self.own
            .into_iter()
            .chain(self.last_push)
            .any(|base| base.has(id))
    }

    /// A file that is missing was deleted only if this copy has had it.
    fn base_for(&self, difference: &Difference) -> Option<&Base> {
        let mut bases = self.own.into_iter().chain(self.last_push);

        if self.is_missing_file(difference) {
            bases.next()
        } else {
            bases.find(|base| base.has(difference.id))
        }
    }

    /// Whether the missing file is one that a pull has brought since the last push.
    fn lacks_unpushed_thing(&self, difference: &Difference) -> bool {
        self.is_missing_file(difference)
            && self.last_push.is_some_and(|base| !base.has(difference.id))
    }

    fn is_missing_file(&self, difference: &Difference) -> bool {
        difference.is_existence() && difference.value_of(self.files).is_none()
    }

    fn files_are_as_pushed(&self, difference: &Difference) -> bool {
        self.last_push
            .is_some_and(|base| base.knows(difference) && base.is_unchanged(difference, self.files))
    }
}
