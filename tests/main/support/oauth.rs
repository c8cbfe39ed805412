//! Stands in for the page where a person consents to OAuth.

/// The `state` that a provider would send back from the page at this URL.
pub fn oauth_state(page: &str) -> String {
    let url = url::Url::parse(page).unwrap();
    let state = url.query_pairs().find(|(name, _value)| name == "state");
    let (_name, value) = state.expect("the URL has no state");
    value.into_owned()
}
