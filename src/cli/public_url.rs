//! `--public-url`, of which only the origin is used.

use url::Url;

/// A path is no error, because earlier releases accepted one.
pub fn warning(url: &Url) -> Option<String> {
    if url.path() == "/" {
        return None;
    }
    let origin = url.origin().ascii_serialization();
    Some(format!(
        "the path of --public-url is ignored: hushpost works only at the root of a host, and its \
         links will start with {origin}/"
    ))
}
