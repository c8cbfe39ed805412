//! Takes URLs apart as text, since placeholders may stand anywhere in them.

const MAX_LABEL_CHARS: usize = 120;

/// A URL's host with its port, and without the user and the password.
pub fn host(url: &str) -> &str {
    let rest = without_scheme_and_query(url);
    let authority = rest.split('/').next().unwrap_or_default();
    authority.rsplit('@').next().unwrap_or_default()
}

/// A URL's path from its first `/`, without the query.
pub fn path(url: &str) -> &str {
    let rest = without_scheme_and_query(url);
    rest.find('/').map_or("", |start| &rest[start..])
}

fn without_scheme_and_query(url: &str) -> &str {
    let before_query = url.split(['?', '#']).next().unwrap_or_default();
    match before_query.split_once("://") {
        Some((_scheme, rest)) => rest,
        None => before_query,
    }
}

/// A name for a request that has none, such as `GET /orders`. It holds no password and no query.
pub fn label(method: &str, url: &str) -> String {
    let target = match path(url) {
        "" | "/" => host(url),
        path => path,
    };

    let label = format!("{method} {target}");
    label.trim_end().chars().take(MAX_LABEL_CHARS).collect()
}

/// The URL of what another tool marks as a WebSocket. Here only the scheme does that.
pub fn websocket_url(typed: &str) -> String {
    match typed.split_once("://") {
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("http") => format!("ws://{rest}"),
        Some((scheme, rest)) if scheme.eq_ignore_ascii_case("https") => format!("wss://{rest}"),
        None if !typed.is_empty() && !typed.starts_with("{{") => format!("ws://{typed}"),
        _ => typed.to_owned(),
    }
}

/// Whether a URL names a scheme other than HTTP's, such as `wss://` or `data:`.
pub fn is_other_protocol(url: &str) -> bool {
    let Some((scheme, rest)) = url.split_once(':') else {
        return false;
    };

    match scheme.to_ascii_lowercase().as_str() {
        "http" | "https" => false,
        "data" | "blob" | "about" => true,
        // Without the slashes it is a host and a port.
        other => {
            let is_word = other.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
            is_word && rest.starts_with("//")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_holds_no_credential() {
        let with_login = "https://ada:fake@h.test?key=fake";

        assert_eq!(label("GET", with_login), "GET h.test");
        assert_eq!(label("PUT", "{{base}}/a/b?key=fake"), "PUT /a/b");
    }
}
