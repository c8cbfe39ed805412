//! Takes an object of the file apart, with errors that say where it stands.

use std::{collections::HashMap, fmt::Display};

use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::{
    formats::draft::quotable,
    model::{
        Error, Result,
        json::{self, Object},
    },
};

/// The members of one object that have not been read yet.
pub struct Members {
    pub object: Object,
    pub path: JsonPath,
}

/// Where an object stands in the file, such as `project.items[2]`. It is empty for the file itself.
#[derive(Default)]
pub struct JsonPath(String);

impl JsonPath {
    pub fn member(&self, key: &str) -> Self {
        if self.0.is_empty() {
            Self(key.to_owned())
        } else {
            Self(format!("{}.{key}", self.0))
        }
    }

    pub fn item(&self, key: &str, index: usize) -> Self {
        self.member(&format!("{key}[{index}]"))
    }

    /// The error for a fault in the object here. `cause` is a whole sentence.
    pub fn fault(&self, cause: impl Display) -> Error {
        if self.0.is_empty() {
            Error::Invalid(format!("In the hushpost file: {cause}"))
        } else {
            Error::Invalid(format!("In `{}` of the hushpost file: {cause}", self.0))
        }
    }
}

impl Members {
    /// Takes a member out, or gives the default if there is none.
    pub fn take<T: DeserializeOwned + Default>(&mut self, key: &str) -> Result<T> {
        let Some(value) = self.object.shift_remove(key) else {
            return Ok(T::default());
        };

        // The value is read under its key, so that an error names the key.
        let wrapped = Object::from_iter([(key.to_owned(), value)]);
        let mut read: HashMap<String, T> =
            json::typed(wrapped).map_err(|error| self.path.fault(error))?;
        Ok(read.remove(key).unwrap_or_default())
    }

    /// Takes a list of objects out.
    ///
    /// They are moved. Deserializing would copy all that is inside, once for each level of folders.
    pub fn take_objects(&mut self, key: &str) -> Result<Vec<Members>> {
        let wrong = || {
            let cause = format!("`{key}` must be a list of objects.");
            self.path.fault(cause)
        };
        let items = match self.object.shift_remove(key) {
            None => Vec::new(),
            Some(Value::Array(items)) => items,
            Some(_) => return Err(wrong()),
        };

        let mut objects = Vec::new();
        for (index, item) in items.into_iter().enumerate() {
            let Value::Object(object) = item else {
                return Err(wrong());
            };
            let path = self.path.item(key, index);
            objects.push(Members { object, path });
        }
        Ok(objects)
    }

    pub fn refuse_unknown(&self, is_known: impl Fn(&str) -> bool) -> Result<()> {
        let Some(unknown) = self.object.keys().find(|key| !is_known(key)) else {
            return Ok(());
        };
        let cause = format!("`{}` is not a known field.", quotable(unknown));
        Err(self.path.fault(cause))
    }
}
