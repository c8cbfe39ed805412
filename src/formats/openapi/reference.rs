//! Resolves a relative URL as RFC 3986 says. It works on text, since a base may hold placeholders.

/// Whether a URL starts with a scheme, such as `https://`.
pub fn is_absolute(url: &str) -> bool {
    let scheme = url.split_once("://").map(|(scheme, _)| scheme);
    scheme.is_some_and(|scheme| !scheme.contains(['/', '?', '#']))
}

/// `base` has no query. If it has no scheme, what precedes its first `/` stands for its origin.
pub fn resolve(base: &str, reference: &str) -> String {
    let scheme = base.split_once("://").map(|(scheme, _)| scheme);
    if reference.starts_with("//") {
        return format!("{}:{reference}", scheme.unwrap_or("https"));
    }

    let host_start = scheme.map_or(0, |scheme| scheme.len() + "://".len());
    let host_length = base[host_start..].find('/');
    let path_start = host_length.map_or(base.len(), |length| host_start + length);
    let (origin, base_path) = base.split_at(path_start);

    let query_start = reference.find(['?', '#']).unwrap_or(reference.len());
    let (path, query) = reference.split_at(query_start);
    let merged = if path.is_empty() {
        base_path.to_owned()
    } else if path.starts_with('/') {
        path.to_owned()
    } else {
        let (folder, _) = base_path.rsplit_once('/').unwrap_or_default();
        format!("{folder}/{path}")
    };
    format!("{origin}{}{query}", without_dot_segments(&merged))
}

fn without_dot_segments(path: &str) -> String {
    let mut kept = Vec::new();
    for segment in path.split('/').skip(1) {
        match segment {
            "." => {}
            ".." => drop(kept.pop()),
            _ => kept.push(segment),
        }
    }
    if path.ends_with("/.") || path.ends_with("/..") {
        kept.push("");
    }
    kept.iter().flat_map(|segment| ["/", segment]).collect()
}

#[cfg(test)]
mod tests {
    use url::Url;

    use super::*;

    #[test]
    fn it_agrees_with_a_url_parser() {
        let bases = [
            "http://h/",
            "http://h/v1",
            "http://h/v1/",
            "https://h:8/a/b",
        ];
        let references = "t ./t t/ /t/u //o/t ?q=/a t?q=../a . .. ../t ../../../t /./t a/../t";

        for base in bases {
            for reference in references.split(' ') {
                let expected = Url::parse(base).unwrap().join(reference).unwrap();
                assert_eq!(resolve(base, reference), expected.as_str());
            }
        }
    }

    #[test]
    fn a_placeholder_may_stand_for_the_origin() {
        assert_eq!(resolve("{{origin}}/v1", "token"), "{{origin}}/token");
    }
}
