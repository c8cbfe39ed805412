//! A folder's files, in memory.

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use super::draft::quotable;

/// Each file's bytes, by its path from the top of the folder, such as `requests/ping.yaml`.
///
/// In JSON it is an object with the bytes in base64. No path in one leads outside the folder.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FileTree(BTreeMap<String, Vec<u8>>);

impl FileTree {
    /// `path` must be one that [`is_inside`] allows.
    pub fn insert(&mut self, path: impl Into<String>, content: impl Into<Vec<u8>>) {
        self.0.insert(path.into(), content.into());
    }

    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(path).map(Vec::as_slice)
    }

    /// In the order of their paths.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        let files = self.0.iter();
        files.map(|(path, content)| (path.as_str(), content.as_slice()))
    }
}

/// Whether a path stays inside its folder, on every system.
pub fn is_inside(path: &str) -> bool {
    let is_plain = |part: &str| !matches!(part, "" | "." | "..") && !part.contains(['\\', '\0']);
    path.split('/').all(is_plain)
}

impl Serialize for FileTree {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let files = self.iter();
        serializer.collect_map(files.map(|(path, content)| (path, BASE64_STANDARD.encode(content))))
    }
}

impl<'de> Deserialize<'de> for FileTree {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut tree = Self::default();

        for (path, encoded) in BTreeMap::<String, String>::deserialize(deserializer)? {
            let fault = |cause: &str| D::Error::custom(format!("`{}` {cause}", quotable(&path)));
            if !is_inside(&path) {
                return Err(fault("is not a path inside the folder"));
            }

            let decoded = BASE64_STANDARD.decode(encoded);
            let content = decoded.map_err(|_| fault("is not given in base64"))?;
            tree.insert(path, content);
        }

        Ok(tree)
    }
}
