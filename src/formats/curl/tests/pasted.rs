//! A command that is pasted as one request.

use crate::formats::curl::pasted::read;

#[test]
fn a_pasted_command_keeps_its_credentials() {
    let pasted = read(b"curl h -H 'Authorization: Bearer fake'").unwrap();

    assert_eq!(pasted.request.headers[0].value, "Bearer fake");
}

#[test]
fn a_pasted_command_leaves_the_cookie_jar_on() {
    assert!(read(b"curl h").unwrap().request.settings.use_cookies);
}

#[test]
fn a_pasted_command_says_what_it_drops() {
    let pasted = read(b"A=1\ncurl h/$A\ncurl h/2").unwrap();

    let warnings = pasted.warnings.iter();
    let messages: Vec<_> = warnings.map(|warning| &warning.message).collect();
    assert_eq!(
        messages,
        [
            "The command: the value assigned to `A` is left out. Define it as a variable.",
            "The command: only its first request is taken. Import it as a file for all.",
        ]
    );
}

#[test]
fn another_pasted_command_is_refused() {
    let error = read(b"wget h").err().unwrap();

    assert_eq!(
        error.to_string(),
        "The text does not start with a curl command."
    );
}
