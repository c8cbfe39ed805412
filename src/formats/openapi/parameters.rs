//! An operation's parameters become rows, in the style that each asks for.

use std::collections::{HashMap, HashSet};

use regex::Captures;
use serde_json::Value;

use super::{
    super::{
        draft::DraftVariable,
        reading::{entries, list, text, word},
        wire::{self, literal},
    },
    Reader,
    servers::TEMPLATE,
};
use crate::model::{Request, Result, Row, name};

impl<'a> Reader<'a> {
    /// The operation's own, and those of its path that it does not replace.
    pub(super) fn parameters(
        &mut self,
        item: &'a Value,
        operation: &'a Value,
    ) -> Result<Vec<&'a Value>> {
        let (mut parameters, mut seen) = (Vec::new(), HashSet::new());
        for written in list(&item["parameters"])
            .iter()
            .chain(list(&operation["parameters"]))
            .rev()
        {
            let parameter = self.follow(written);
            let [name, place, description] =
                ["name", "in", "description"].map(|key| text(&parameter[key]));
            self.reading
                .spend(100 + name.len() + place.len() + description.len())?;
            if parameter.is_object() && seen.insert((name, place)) {
                parameters.push(parameter);
            }
        }
        parameters.reverse();
        Ok(parameters)
    }

    /// Adds a path, query, header or cookie parameter. One that is optional is there, but disabled.
    pub(super) fn add_parameter(
        &mut self,
        parameter: &'a Value,
        request: &mut Request,
    ) -> Result<()> {
        let place = word(&parameter["in"]);
        let rows = self.rows_of(parameter)?;
        match place {
            "path" => request.path.extend(rows.into_iter().map(|row| Row {
                enabled: true,
                ..row
            })),
            "query" => request.query.extend(rows),
            "header"
                if !self.swagger
                    && ["accept", "content-type"]
                        .contains(&&*word(&parameter["name"]).to_lowercase()) => {}
            "header" => request.headers.extend(rows),
            "cookie" => request.headers.extend(rows.into_iter().map(|row| Row {
                name: "Cookie".into(),
                value: format!("{}={}", row.name, row.value),
                ..row
            })),
            _ => self
                .reading
                .warn("a parameter whose `in` is not known is left out."),
        }
        Ok(())
    }

    pub(super) fn rows_of(&mut self, parameter: &'a Value) -> Result<Vec<Row>> {
        let value = match entries(&parameter["content"]).next() {
            Some((_, media)) => text(&self.example(media, &media["schema"])?).into(),
            // In Swagger 2 a parameter is its own schema.
            None => self.example(parameter, parameter.get("schema").unwrap_or(parameter))?,
        };
        let (enabled, description) = (
            parameter["required"] == true,
            text(&parameter["description"]),
        );
        let mut rows = self.styled(
            &text(&parameter["name"]),
            &value,
            parameter,
            word(&parameter["in"]),
        )?;
        rows.iter_mut().for_each(|row| row.enabled = enabled);
        if let Some(first) = rows.first_mut() {
            first.description = description;
        }
        Ok(rows)
    }

    /// The rows for one value. `how` holds its `style` and `explode`, or its `collectionFormat`.
    pub(super) fn styled(
        &mut self,
        name: &str,
        value: &Value,
        how: &Value,
        place: &str,
    ) -> Result<Vec<Row>> {
        let in_pairs = matches!(place, "query" | "formData");
        let usual = if self.swagger {
            "csv"
        } else if in_pairs {
            "form"
        } else {
            "simple"
        };
        let style = how["style"]
            .as_str()
            .or(how["collectionFormat"].as_str())
            .unwrap_or(usual);
        if matches!(style, "label" | "matrix") {
            self.reading.warn(
                "a parameter's label or matrix style is not kept, so it is sent as a plain value.",
            );
        }
        let explode = how["explode"]
            .as_bool()
            .unwrap_or(matches!(style, "form" | "multi"));
        self.reading
            .spend((100 + name.len()).saturating_mul(list(value).len() + entries(value).count()))?;
        let row = |name: &str, value: &Value| Row::new(literal(name), literal(&text(value)));
        let items: Vec<String> = match value {
            Value::Object(members) if style == "deepObject" => {
                return Ok(members
                    .iter()
                    .map(|(key, member)| row(&format!("{name}[{key}]"), member))
                    .collect());
            }
            Value::Object(members) if in_pairs && explode && !members.is_empty() => {
                return Ok(members
                    .iter()
                    .map(|(key, member)| row(key, member))
                    .collect());
            }
            Value::Array(items) if in_pairs && explode && !items.is_empty() => {
                return Ok(items.iter().map(|item| row(name, item)).collect());
            }
            Value::Object(members) => {
                let between = if explode { "=" } else { "," };
                members
                    .iter()
                    .map(|(key, member)| format!("{key}{between}{}", text(member)))
                    .collect()
            }
            Value::Array(items) => items.iter().map(text).collect(),
            Value::Null if place == "path" => vec!["string".into()],
            _ => vec![text(value)],
        };
        let separator = match style {
            "spaceDelimited" | "ssv" => " ",
            "pipeDelimited" | "pipes" => "|",
            "tsv" => "\t",
            _ => ",",
        };
        Ok(vec![if in_pairs && items.len() > 1 && separator == "," {
            // An encoded comma would be part of one item.
            let encoded: Vec<_> = items.iter().map(|item| wire::encode(item)).collect();
            Row {
                encode: false,
                ..Row::new(wire::encode(name), encoded.join(","))
            }
        } else {
            row(name, &items.join(separator).into())
        }])
    }
}

/// Writes the request's URL. A path row can only fill the start of a segment, so any other becomes a variable.
pub fn set_url(request: &mut Request, path: &str) -> Vec<DraftVariable> {
    let mut given: HashMap<_, _> = request
        .path
        .drain(..)
        .map(|row| (row.name.clone(), row))
        .collect();
    let (mut rows, mut variables) = (HashSet::new(), HashSet::new());
    let mut made = Vec::new();
    let filled = TEMPLATE.replace_all(path, |found: &Captures| {
        let (whole, key) = (found.get_match(), &found[1]);
        let row = given
            .entry(key.to_owned())
            .or_insert_with(|| Row::new(key, "string"));
        let after = path[whole.end()..].chars().next();
        let fits = after.is_none_or(|c| c == '/' || (c == '.' && !key.contains('.')))
            && !key.contains(['/', '?', '#', ':']);
        if fits && path[..whole.start()].ends_with('/') {
            request
                .path
                .extend(rows.insert(key.to_owned()).then(|| row.clone()));
            return format!(":{key}");
        }
        let name = name::conform(key);
        made.extend(
            variables
                .insert(name.clone())
                .then(|| DraftVariable::plain(&name, &row.value)),
        );
        wire::placeholder(&name)
    });
    request.url = format!("{{{{baseUrl}}}}{filled}");
    made
}
