//! The inputs of a saved request, from `--input`.

use anyhow::{Context, bail, ensure};
use indexmap::IndexMap;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;

use super::argument::text_or_file;

const USAGE: &str = "--input takes path.NAME=VALUE, query.NAME=VALUE, headers.NAME=VALUE, form.NAME=VALUE or body=JSON";

type Rows = IndexMap<String, Values>;

#[derive(Default, Serialize)]
pub struct Inputs {
    path: Rows,
    query: Rows,
    headers: Rows,
    form: Rows,
    #[serde(skip_serializing_if = "Option::is_none")]
    body: Option<Box<RawValue>>,
}

/// All that was given for one name. Several are a list.
#[derive(Default)]
struct Values(Vec<String>);

impl Serialize for Values {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match &self.0[..] {
            [only] => only.serialize(serializer),
            several => several.serialize(serializer),
        }
    }
}

impl Inputs {
    /// `None` if none was given.
    pub fn read(given: &[String]) -> anyhow::Result<Option<Self>> {
        if given.is_empty() {
            return Ok(None);
        }

        let mut inputs = Self::default();
        for pair in given {
            match pair.split_once('=').context(USAGE)? {
                ("body", value) => inputs.set_body(value)?,
                (place_and_name, value) => inputs.add_to_row(place_and_name, value)?,
            }
        }
        Ok(Some(inputs))
    }

    fn set_body(&mut self, value: &str) -> anyhow::Result<()> {
        ensure!(self.body.is_none(), "--input body is given twice");
        let json = RawValue::from_string(text_or_file(value)?);
        self.body = Some(json.context("--input body is not JSON")?);
        Ok(())
    }

    fn add_to_row(&mut self, place_and_name: &str, value: &str) -> anyhow::Result<()> {
        let (place, name) = place_and_name.split_once('.').context(USAGE)?;
        let rows = match place {
            "path" => &mut self.path,
            "query" => &mut self.query,
            "headers" => &mut self.headers,
            "form" => &mut self.form,
            _ => bail!(USAGE),
        };
        let Values(values) = rows.entry(name.to_owned()).or_default();
        values.push(value.to_owned());
        Ok(())
    }
}
