//! The redacted body of a response, as a file.

use std::sync::LazyLock;

use base64::prelude::*;
use mime::Mime;
use regex::Regex;

use super::history::{self, Recorded};
use crate::{
    model::{BodyEncoding, Error, ResponseView, Result, percent},
    service::access::{Granted, View},
};

/// For these, the library's first choice is an odd one.
const USUAL_EXTENSIONS: [&str; 8] = ["txt", "html", "xml", "json", "js", "jpg", "bin", "mp3"];
const LONGEST_NAME: usize = 200;

/// RFC 6266. The encoded form wins, since the plain one is only there for old clients.
static FILE_NAME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"(?ix) (?: ^ | ; ) \s* filename (?:
        \* \s* = \s* utf-8 ' [^']* ' (?<encoded> [^;\s]+ )
        | \s* = \s* (?: " (?<quoted> (?: [^"\\] | \\. )* ) " | (?<bare> [^;]+ ) )
    )"#;
    Regex::new(pattern).expect("a valid pattern")
});

pub struct BodyFile {
    pub name: String,
    pub content: Vec<u8>,
}

/// The bytes as they were received, unless a mask has changed them.
pub async fn body(recorded: Granted<Recorded, View>) -> Result<BodyFile> {
    let execution = history::read(recorded).await?;
    let Some(response) = execution.response else {
        return Err(Error::NotFound("response"));
    };

    let made_up_name = || format!("response-{}.{}", execution.header.id, extension(&response));
    let name = header(&response, "content-disposition")
        .and_then(given_name)
        .unwrap_or_else(made_up_name);

    let body = response.body.unwrap_or_default();
    let content = match (response.received, response.body_encoding) {
        (Some(received), _) => received,
        (None, BodyEncoding::Text) => body.into_bytes(),
        (None, BodyEncoding::Base64) => BASE64_STANDARD
            .decode(body)
            .map_err(|_| Error::NotFound("response"))?,
    };
    Ok(BodyFile { name, content })
}

fn header<'a>(response: &'a ResponseView, name: &str) -> Option<&'a str> {
    let header = response.headers.iter().find(|header| header.name == name)?;
    Some(&header.value)
}

/// It is never a path, nor the name of a hidden file.
fn given_name(disposition: &str) -> Option<String> {
    let mut path = None;
    for groups in FILE_NAME.captures_iter(disposition) {
        if let Some(encoded) = groups.name("encoded") {
            path = Some(percent::decode(encoded.as_str()));
            break;
        }
        let plain = groups.name("quoted").or(groups.name("bare"))?;
        path = Some(plain.as_str().replace("\\\"", "\""));
    }

    let path = path?;
    let mut name = path.rsplit(['/', '\\']).next()?.to_owned();
    name.retain(|character| !character.is_control());

    let name = name.trim_matches(['.', ' ']);
    let is_usable = (1..=LONGEST_NAME).contains(&name.len());
    is_usable.then(|| name.to_owned())
}

fn extension(response: &ResponseView) -> &'static str {
    let media = header(response, "content-type").and_then(|value| value.parse().ok());
    match (
        media.as_ref().and_then(extension_of),
        response.body_encoding,
    ) {
        (Some(extension), _) => extension,
        (None, BodyEncoding::Text) => "txt",
        (None, BodyEncoding::Base64) => "bin",
    }
}

fn extension_of(media: &Mime) -> Option<&'static str> {
    let Some(known) = mime_guess::get_mime_extensions_str(media.essence_str()) else {
        // As in `application/problem+json`.
        let suffix = media.suffix()?;
        return USUAL_EXTENSIONS.into_iter().find(|usual| suffix == *usual);
    };
    let usual = USUAL_EXTENSIONS
        .into_iter()
        .find(|usual| known.contains(usual));
    usual.or(known.first().copied())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_given_name_is_only_a_name() {
        for (disposition, name) in [
            (r#"attachment; filename="report.xlsx""#, Some("report.xlsx")),
            (
                "attachment; filename=a.csv; filename*=UTF-8''b%C3%B8r.csv",
                Some("bør.csv"),
            ),
            ("attachment; filename*=UTF-8''b%C3%B8r.csv", Some("bør.csv")),
            (r#"inline; filename="../../.profile""#, Some("profile")),
            (r#"attachment; filename="..""#, None),
            (r#"attachment; filename="a;b é.csv""#, Some("a;b é.csv")),
            ("FileName=a b.csv; size=1", Some("a b.csv")),
            ("attachment", None),
        ] {
            assert_eq!(given_name(disposition).as_deref(), name, "{disposition}");
        }
    }

    #[test]
    fn a_media_type_gives_its_usual_extension() {
        let sheet = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
        for (media, extension) in [
            (sheet, "xlsx"),
            ("text/plain; charset=utf-8", "txt"),
            ("text/csv", "csv"),
            ("image/svg+xml", "svg"),
            ("application/problem+json", "json"),
        ] {
            assert_eq!(
                extension_of(&media.parse().unwrap()),
                Some(extension),
                "{media}"
            );
        }
    }
}
