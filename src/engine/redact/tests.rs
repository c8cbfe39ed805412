use base64::prelude::*;
use proptest::prelude::*;

use super::{Needles, find::replace};
use crate::{engine::resolve::View, model::MASK};

fn needles(secrets: &[&str]) -> Needles {
    let mut needles = Needles::default();
    secrets.iter().for_each(|secret| needles.add_secret(secret));
    needles
}

fn redact(secrets: &[&str], text: &str) -> String {
    needles(secrets).build().redact(text, View::Stored)
}

/// Escapes the characters that it must, and any others that `choice` picks.
fn escape(kind: u8, text: &str, mut choice: u64) -> String {
    let mut one = |c: char| {
        choice = choice.rotate_left(3);
        let (picked, upper) = (choice & 3 == 0, choice & 4 == 0);
        let case = |text: String| if upper { text.to_uppercase() } else { text };
        match kind {
            0 if picked || !c.is_ascii_alphanumeric() => c
                .to_string()
                .bytes()
                .map(|b| case(format!("%{b:02x}")))
                .collect(),
            1 if picked => c
                .encode_utf16(&mut [0; 2])
                .iter()
                .map(|unit| format!("\\u{}", case(format!("{unit:04x}"))))
                .collect(),
            1 if matches!(c, '"' | '\\') || (c == '/' && upper) => format!("\\{c}"),
            2 if picked => {
                if upper {
                    format!("&#x{:X};", c as u32)
                } else {
                    format!("&#{};", c as u32)
                }
            }
            2 => html_escape::encode_quoted_attribute(&c.to_string()).into_owned(),
            _ => c.to_string(),
        }
    };
    text.chars().map(&mut one).collect()
}

const SECRET: &str = "[a-z0-9]{3}[ -~é€😀]{3,24}[a-z0-9]{2}";

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn an_escaped_secret_is_masked_and_nothing_else(
        secret in SECRET,
        layers in prop::collection::vec((0..3u8, any::<u64>()), 0..3),
        before in "[A-Z ,:]{0,20}",
        after in "[A-Z ,:]{0,20}",
    ) {
        let hidden = layers.iter().fold(secret.clone(), |text, (kind, choice)| escape(*kind, &text, *choice));
        prop_assert_eq!(redact(&[&secret], &format!("{before}{hidden}{after}")), format!("{before}{MASK}{after}"));
    }

    #[test]
    fn a_secret_is_masked_at_any_offset_of_a_blob(
        secret in SECRET,
        before in prop::collection::vec(any::<u8>(), 0..9),
        after in prop::collection::vec(any::<u8>(), 0..9),
        kind in 0..4,
        outer in (0..4u8, any::<u64>()),
    ) {
        let bytes = [&before, secret.as_bytes(), &after].concat();
        let (blob, bits) = match kind {
            0 => (BASE64_STANDARD.encode(bytes), 6),
            1 => (BASE64_URL_SAFE_NO_PAD.encode(bytes), 6),
            2 => (hex::encode(bytes), 4),
            _ => (hex::encode_upper(bytes), 4),
        };
        // Exactly the digits that hold a bit of the secret go.
        let (start, end) = (before.len() * 8 / bits, ((before.len() + secret.len()) * 8).div_ceil(bits));
        let end = if after.is_empty() { blob.len() } else { end };
        let [head, body, tail] = [&blob[..start], &blob[start..end], &blob[end..]].map(|part| escape(outer.0, part, outer.1));
        prop_assert_eq!(redact(&[&secret], &format!("<{head}{body}{tail}>")), format!("<{head}{MASK}{tail}>"));
    }

    #[test]
    fn json_stays_valid(secret in "[ntu0-9\"\\\\]{1,8}", text in "[ntu0-9\"\\\\\n\t\u{1}]{0,12}") {
        let json = serde_json::json!([format!("{text} {secret} {text}")]).to_string();
        // A secret with a quote at its edge can also match the string's own quote, outside the string.
        prop_assume!(!secret.starts_with('"') && !secret.ends_with('"'));
        let redacted = redact(&[&secret], &json);
        prop_assert!(serde_json::from_str::<[String; 1]>(&redacted).is_ok_and(|[text]| text.contains(MASK)), "{}", redacted);
    }

    #[test]
    fn a_cut_leaves_no_prefix(secret in SECRET, cut in 1..6usize) {
        let (text, finder) = (format!("..{secret}.."), needles(&[&secret]).build());
        let kept = replace(text.as_bytes(), 2 + cut, finder.find(text.as_bytes()), View::Stored);
        prop_assert_eq!(String::from_utf8(kept).unwrap(), format!("..{MASK}"));
    }
}

#[test]
fn named_cases() {
    let wrapped = BASE64_STANDARD.encode(format!("{}fake-wrapped-secret", "x".repeat(51)));
    let utf16: String = "fake-wide".chars().flat_map(|c| [c, '\0']).collect();
    for (secrets, text, want) in [
        (
            &["fake-abc123", "c123-fake"][..],
            "<fake-abc123-fake>",
            "<********>",
        ),
        (
            &["fake-one", "fake-two"],
            "fake-onefake-two",
            "****************",
        ),
        (
            &["fake-secret"],
            "fake-secre Fake-Secret",
            "fake-secre Fake-Secret",
        ),
        (
            &["fake a+b c"],
            "fake+a%2Bb%20c fake%2Ba%252Bb%2Bc",
            "******** ********",
        ),
        (&["  fake-padded\n"], "[fake-padded]", "[********]"),
        (
            &["{\n \"k\": \"fake-line\"\n}"],
            "{\"k\": \"fake-line\"}",
            "{********}",
        ),
        (
            &["pin"],
            "pin spin pin_1 a%20pin YWRhOnBpbg==",
            "******** spin pin_1 a%20******** YWRhO********",
        ),
        (&["", "  "], "a  b", "a  b"),
        (
            &["fake-zoë"],
            "fake-zoÃ« fake-zo&euml;",
            "******** ********",
        ),
        (
            &["fake-wrapped-secret"],
            &format!("{}\r\n{}", &wrapped[..76], &wrapped[76..]),
            &format!("{}********", &wrapped[..68]),
        ),
        (&["fake-wide"], &utf16, "********\0"),
    ] {
        assert_eq!(redact(secrets, text), want);
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_stream_is_masked_wherever_its_writes_are_split(secret in SECRET, size in 1..20usize) {
        let text = format!("KEY: {secret}\nBASE64 {}\nEND", BASE64_STANDARD.encode(&secret));
        let mut mask = super::StreamMask::new(&[secret.into()]);
        let mut shown: Vec<u8> = text.as_bytes().chunks(size).flat_map(|chunk| mask.push(chunk)).collect();
        shown.extend(mask.finish());
        prop_assert_eq!(String::from_utf8(shown).unwrap(), "KEY: ********\nBASE64 ********\nEND");
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(256))]

    #[test]
    fn few_needles_and_many_mask_the_same(secrets in prop::collection::vec("[ab]{3,9}", 1..5), text in "([ab]{1,12}( |%61|)){0,8}") {
        let others: Vec<_> = (0..9).map(|n| format!("fake-other-{n}")).collect();
        let all: Vec<_> = secrets.iter().chain(&others).map(String::as_str).collect();
        prop_assert_eq!(redact(&all[..secrets.len()], &text), redact(&all, &text));
    }
}
