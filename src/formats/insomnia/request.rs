//! The request that Insomnia would send.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
use serde_json::Value;

use super::{
    super::{
        reading::{first_text, list, text, word},
        wire,
    },
    Reader,
    items::Item,
};
use crate::model::{Body, Part, Request, Result, Row, Scripts, Settings};

impl Reader {
    /// `inherited` holds the headers of the folders around it, outermost first.
    pub(super) fn request(&mut self, item: &Item, inherited: &[Row]) -> Result<Request> {
        let fields = item.fields;
        let own = self.rows(&fields["headers"]);
        self.reading.spend(
            inherited
                .iter()
                .map(|row| 100 + row.name.len() + row.value.len() + row.description.len())
                .sum(),
        )?;
        // The nearest header of a name wins.
        let mut seen: HashSet<_> = own
            .iter()
            .filter(|row| row.enabled)
            .map(|row| row.name.to_lowercase())
            .collect();
        let outer = inherited
            .iter()
            .rev()
            .filter(|row| row.enabled && seen.insert(row.name.to_lowercase()));
        let mut headers: Vec<_> = outer.cloned().collect();
        headers.reverse();
        headers.extend(own);

        let is_off = |flat, nested| *item.either(flat, nested) == false;
        let encode = !is_off("settingEncodeUrl", "/settings/encodeUrl");
        let query = self
            .rows(&fields["parameters"])
            .into_iter()
            .filter(|row| !row.name.is_empty());
        let cookies = [
            is_off("settingSendCookies", "/settings/cookies/send"),
            is_off("settingStoreCookies", "/settings/cookies/store"),
        ];
        if cookies[0] != cookies[1] {
            self.reading.warn(
                "cookies are either both sent and stored or neither, so here they are neither.",
            );
        }
        let rendered = fields["settingDisableRenderRequestBody"] != true
            && fields["settings"]["renderRequestBody"] != false;
        let (method, url) = (
            first_text([&fields["method"]]).unwrap_or_else(|| "GET".into()),
            self.template(&fields["url"]),
        );
        Ok(Request {
            name: first_text([&fields["name"]]).unwrap_or_else(|| wire::label(&method, &url)),
            description: item.description(),
            method,
            url,
            path: self.rows(&fields["pathParameters"]),
            query: query
                .map(|row| {
                    if encode && !row.value.is_empty() {
                        decoded(row)
                    } else {
                        Row {
                            encode: false,
                            ..row
                        }
                    }
                })
                .collect(),
            body: self.body(&fields["body"], &headers, rendered),
            headers,
            auth: self.auth(&fields["authentication"]),
            scripts: self.scripts(item),
            settings: Settings {
                follow_redirects: *item
                    .either("settingFollowRedirects", "/settings/followRedirects")
                    != "off"
                    && !is_off("settingFollowRedirects", "/settings/followRedirects"),
                use_cookies: cookies == [false; 2],
                ..Settings::default()
            },
            ..Request::default()
        })
    }

    pub(super) fn rows(&mut self, rows: &Value) -> Vec<Row> {
        let rows = list(rows).iter().map(|row| self.row(row));
        rows.filter(|row| !row.name.is_empty() || !row.value.is_empty())
            .collect()
    }

    fn row(&mut self, row: &Value) -> Row {
        let (enabled, description) = (row["disabled"] != true, text(&row["description"]));
        Row {
            enabled,
            description,
            ..Row::new(self.template(&row["name"]), self.template(&row["value"]))
        }
    }

    /// Insomnia's `insomnia` object follows Postman's `pm`.
    pub(super) fn scripts(&mut self, item: &Item) -> Scripts {
        let sources = [
            ("preRequestScript", "/scripts/preRequest"),
            ("afterResponseScript", "/scripts/afterResponse"),
        ];
        let [pre, post] = sources.map(|(flat, nested)| match word(item.either(flat, nested)) {
            code if code.trim().is_empty() => String::new(),
            code => {
                self.reading
                    .warn("its script runs with `insomnia` as a name for `pm`. What only Insomnia has will fail.");
                format!("var insomnia = pm;\n{code}")
            }
        });
        Scripts { pre, post }
    }

    fn body(&mut self, body: &Value, headers: &[Row], rendered: bool) -> Body {
        let (media, content) = (word(&body["mimeType"]), text(&body["text"]));
        match wire::essence(media).as_str() {
            wire::FORM if content.is_empty() => Body::Form {
                fields: self
                    .rows(&body["params"])
                    .into_iter()
                    .map(decoded)
                    .collect(),
            },
            "multipart/form-data" if content.is_empty() => Body::Multipart {
                fields: list(&body["params"])
                    .iter()
                    .map(|param| self.part(param))
                    .collect(),
            },
            _ if let Some(path) = first_text([&body["fileName"]]) => {
                self.reading.warn(wire::FILE_NOT_READ);
                wire::file(&path, None)
            }
            _ if content.is_empty() => Body::None {},
            "application/graphql"
                if let Some(body) = rendered.then(|| self.graphql(&content)).flatten() =>
            {
                body
            }
            essence => {
                let text = if rendered {
                    self.template(&body["text"])
                } else {
                    wire::literal(&content)
                };
                wire::body(
                    text,
                    headers,
                    if essence == "application/graphql" {
                        "application/json"
                    } else {
                        media
                    },
                )
            }
        }
    }

    fn part(&mut self, param: &Value) -> Part {
        let Row {
            name,
            value,
            enabled,
            description,
            ..
        } = self.row(param);
        let file_name = (param["type"] == "file").then(|| text(&param["fileName"]));
        if file_name.is_some() {
            self.reading.warn(wire::FILE_NOT_READ);
        }
        // The type of a text that was edited in a larger box.
        let content_type = param["multiline"]
            .as_str()
            .filter(|media| media.contains('/'))
            .map(str::to_owned);
        Part {
            name,
            value,
            enabled,
            description,
            file_name,
            content_type,
            ..Part::default()
        }
    }

    /// `None` if only the JSON as it is can say which of several operations to run.
    fn graphql(&mut self, content: &str) -> Option<Body> {
        let sent: Value = serde_json::from_str(content).ok()?;
        let starts_operation = |line: &&str| {
            ["query", "mutation", "subscription"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        if sent["query"]
            .as_str()?
            .lines()
            .filter(starts_operation)
            .count()
            > 1
        {
            return None;
        }
        Some(Body::Graphql {
            query: self.template(&sent["query"]),
            variables: self.template(&sent["variables"]).into(),
        })
    }
}

/// Insomnia leaves a `%20` in a row as it is, and encodes the rest.
fn decoded(mut row: Row) -> Row {
    for text in [&mut row.name, &mut row.value] {
        if let Ok(std::borrow::Cow::Owned(plain)) = percent_decode_str(text).decode_utf8() {
            *text = if text.contains("{{") {
                plain
            } else {
                wire::literal(&plain)
            };
        }
    }
    row
}
