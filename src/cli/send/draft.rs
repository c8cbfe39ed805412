//! An unsaved request, from a URL and curl's flags.

use anyhow::{bail, ensure};
use serde::Serialize;

use super::argument::text_or_file;
use crate::{
    formats::wire::{self, FORM},
    model::{Body, Row, percent, template},
};

const JSON: &str = "application/json";

#[derive(clap::Args)]
pub struct DraftOptions {
    /// The URL, which may use {{names}}, after a method if it is not GET, or POST with a body
    #[arg(value_name = "[METHOD] URL", num_args = 0..=2)]
    method_and_url: Vec<String>,

    /// The method, as curl takes it
    #[arg(short = 'X', long, value_name = "METHOD")]
    request: Option<String>,

    /// A header
    #[arg(short = 'H', long, value_name = "NAME: VALUE")]
    header: Vec<String>,

    /// A form's text, or @FILE, or @- for standard input. Several are joined with &
    #[arg(short, long, value_name = "DATA", allow_hyphen_values = true)]
    data: Vec<String>,

    /// A JSON body, or @FILE, or @- for standard input
    #[arg(long, value_name = "JSON", conflicts_with = "data")]
    json: Option<String>,
}

#[derive(Serialize)]
pub struct Draft {
    method: String,
    url: String,
    headers: Vec<Row>,
    body: Body,
}

impl DraftOptions {
    /// `None` with no URL, which means a saved request.
    pub fn read(&self) -> anyhow::Result<Option<Draft>> {
        let Some((url, before_url)) = self.method_and_url.split_last() else {
            ensure!(
                self.request.is_none() && self.header.is_empty() && !self.has_body(),
                "-X, -H, -d and --json go with a URL. A saved request takes --input"
            );
            return Ok(None);
        };

        let method = self.method(before_url.first())?;
        let headers = self.headers()?;
        Ok(Some(Draft {
            method,
            url: url.clone(),
            body: self.body(&headers)?,
            headers,
        }))
    }

    fn has_body(&self) -> bool {
        self.json.is_some() || !self.data.is_empty()
    }

    fn method(&self, before_url: Option<&String>) -> anyhow::Result<String> {
        let method = match (before_url, &self.request) {
            (Some(_), Some(_)) => bail!("give the method before the URL or with -X, not both"),
            (Some(method), None) | (None, Some(method)) => method,
            (None, None) if self.has_body() => "POST",
            (None, None) => "GET",
        };
        ensure!(
            method.parse::<http::Method>().is_ok(),
            "what stands before the URL is not a method. Give [METHOD] URL, with one URL"
        );
        Ok(method.to_owned())
    }

    fn headers(&self) -> anyhow::Result<Vec<Row>> {
        let mut rows = Vec::new();
        for line in &self.header {
            rows.push(header_row(line)?);
        }

        let has_accept = rows
            .iter()
            .any(|row| row.name.eq_ignore_ascii_case("Accept"));
        if self.json.is_some() && !has_accept {
            rows.push(Row::new("Accept", JSON));
        }
        Ok(rows)
    }

    /// Its type decides how a placeholder's value is escaped.
    fn body(&self, headers: &[Row]) -> anyhow::Result<Body> {
        if let Some(json) = &self.json {
            return Ok(wire::body(text_or_file(json)?, headers, JSON));
        }
        if self.data.is_empty() {
            return Ok(Body::None {});
        }

        let mut pieces = Vec::new();
        for value in &self.data {
            let mut text = text_or_file(value)?;
            // curl drops the line breaks of a file, but not those that are typed.
            if value.starts_with('@') {
                text.retain(|character| !matches!(character, '\r' | '\n'));
            }
            pieces.push(text);
        }
        let mut body = wire::body(pieces.join("&"), headers, FORM);
        if let Body::Form { fields } = &mut body {
            fields.iter_mut().for_each(encode_placeholders);
        }
        Ok(body)
    }
}

/// curl's `-d` takes text that is encoded already, but nobody can encode a secret that they never see.
fn encode_placeholders(field: &mut Row) {
    if !field.encode && template::has_placeholder(&field.value) {
        let name = percent::decode_form(&field.name);
        let value = percent::decode_form(&field.value);
        *field = Row::new(name, value);
    }
}

/// The error does not repeat the line, which may hold a credential.
fn header_row(line: &str) -> anyhow::Result<Row> {
    // `Name;` is curl's way to send an empty header.
    let empty = || Some((line.strip_suffix(';')?, ""));
    match line.split_once(':').or_else(empty) {
        Some((name, value)) if !name.trim().is_empty() => Ok(Row::new(name.trim(), value.trim())),
        _ => bail!("-H takes `Name: value`"),
    }
}
