use base64::prelude::*;

use super::redact;

#[test]
fn overlapping_secrets_share_one_mask() {
    let redacted = redact(&["fake-abc123", "c123-fake"], "<fake-abc123-fake>");
    assert_eq!(redacted, "<********>");
}

#[test]
fn adjacent_secrets_have_a_mask_each() {
    let redacted = redact(&["fake-one", "fake-two"], "fake-onefake-two");
    assert_eq!(redacted, "****************");
}

#[test]
fn a_prefix_or_another_case_is_not_the_secret() {
    let text = "fake-secre Fake-Secret";
    assert_eq!(redact(&["fake-secret"], text), text);
}

#[test]
fn form_encoding_is_seen_through_once_and_twice() {
    let redacted = redact(&["fake a+b c"], "fake+a%2Bb%20c fake%2Ba%252Bb%2Bc");
    assert_eq!(redacted, "******** ********");
}

#[test]
fn a_secret_is_masked_without_the_space_around_it() {
    let redacted = redact(&["  fake-padded\n"], "[fake-padded]");
    assert_eq!(redacted, "[********]");
}

#[test]
fn a_line_of_a_secret_is_masked_on_its_own() {
    let secret = "{\n \"k\": \"fake-line\"\n}";
    assert_eq!(redact(&[secret], r#"{"k": "fake-line"}"#), "{********}");
}

#[test]
fn a_short_secret_is_masked_only_as_a_whole_word() {
    let redacted = redact(&["pin"], "pin spin pin_1 a%20pin YWRhOnBpbg==");
    assert_eq!(redacted, "******** spin pin_1 a%20******** YWRhO********");
}

#[test]
fn a_blank_secret_masks_nothing() {
    assert_eq!(redact(&["", "  "], "a  b"), "a  b");
}

#[test]
fn a_secret_is_masked_when_misread_as_latin_1() {
    assert_eq!(redact(&["fake-zoë"], "fake-zoÃ«"), "********");
}

#[test]
fn a_secret_is_masked_when_spelled_with_a_named_entity() {
    assert_eq!(redact(&["fake-zoë"], "fake-zo&euml;"), "********");
}

#[test]
fn a_secret_is_masked_across_the_line_break_of_wrapped_base64() {
    // 51 bytes make 68 digits, so the secret starts on the first line and ends on the second.
    let secret = "fake-wrapped-secret";
    let encoded = BASE64_STANDARD.encode("x".repeat(51) + secret);
    let (first_line, second_line) = encoded.split_at(76);

    let redacted = redact(&[secret], &format!("{first_line}\r\n{second_line}"));

    assert_eq!(redacted, format!("{}********", &encoded[..68]));
}

#[test]
fn a_secret_is_masked_in_utf_16() {
    let wide = "f\0a\0k\0e\0-\0w\0i\0d\0e\0";
    assert_eq!(redact(&["fake-wide"], wide), "********\0");
}
