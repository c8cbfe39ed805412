//! The file that `-d` names.

use anyhow::Context;

use super::sources::{self, Sources};
use crate::{
    cli::output::warn,
    formats::{
        data::{self, Cells, Data},
        text,
    },
    model::json,
};

#[derive(Default)]
pub struct DataFile {
    label: String,
    /// `None` if the run has no data.
    content: Option<Vec<u8>>,
}

impl DataFile {
    pub fn open(location: Option<&str>, sources: &Sources) -> anyhow::Result<Self> {
        let Some(location) = location else {
            return Ok(Self::default());
        };
        Ok(Self {
            label: sources::label(location),
            content: Some(sources.read(location)?),
        })
    }

    /// For a look at its names, before it is known how the collection wants its cells.
    pub fn rows_without_warnings(&self) -> anyhow::Result<Vec<json::Object>> {
        Ok(self.read(Cells::Text)?.rows)
    }

    pub fn rows(&self, cells: Cells) -> anyhow::Result<Vec<json::Object>> {
        let data = self.read(cells)?;
        for warning in data.warnings {
            warn(&format!("{}: {}", self.label, warning.message));
        }
        Ok(data.rows)
    }

    /// For a server, which knows how its requests want their cells. A fault is found here, where
    /// the file has a name.
    pub fn checked_text(&self) -> anyhow::Result<Option<String>> {
        self.read(Cells::Text)?;
        let text = self.content.as_deref().map(text::decode).transpose()?;
        Ok(text.map(Into::into))
    }

    fn read(&self, cells: Cells) -> anyhow::Result<Data> {
        match &self.content {
            Some(content) => data::read(content, cells).with_context(|| self.label.clone()),
            None => Ok(Data::default()),
        }
    }
}
