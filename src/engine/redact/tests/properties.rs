use base64::prelude::*;
use proptest::{collection::vec, option, prelude::*};

use super::{
    encoders::{Escaper, any_alphabet, any_escaper},
    mask_for, redact,
};
use crate::{
    engine::redact::{StreamMask, View, replace::replace},
    model::MASK,
};

const SECRET: &str = "[a-z0-9]{3}[ -~é€😀]{3,24}[a-z0-9]{2}";
const SURROUNDINGS: &str = "[A-Z ,:]{0,20}";

fn escape_with(escaper: Option<Escaper>, text: &str) -> String {
    match escaper {
        Some(escaper) => escaper.escape(text),
        None => text.to_owned(),
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(600))]

    #[test]
    fn an_escaped_secret_is_masked_and_nothing_else(
        secret in SECRET,
        layers in vec(any_escaper(), 0..3),
        before in SURROUNDINGS,
        after in SURROUNDINGS,
    ) {
        let mut hidden = secret.clone();
        for layer in layers {
            hidden = layer.escape(&hidden);
        }

        let redacted = redact(&[&secret], &format!("{before}{hidden}{after}"));

        prop_assert_eq!(redacted, format!("{before}{MASK}{after}"));
    }

    #[test]
    fn a_secret_is_masked_at_any_offset_of_a_blob(
        secret in SECRET,
        before in vec(any::<u8>(), 0..9),
        after in vec(any::<u8>(), 0..9),
        alphabet in any_alphabet(),
        escaper in option::weighted(0.75, any_escaper()),
    ) {
        let blob = alphabet.encode(&[&before, secret.as_bytes(), &after].concat());

        // The mask covers exactly the digits that hold a bit of the secret, and padding after them.
        let start = before.len() * 8 / alphabet.bits_per_digit();
        let end = if after.is_empty() {
            blob.len()
        } else {
            ((before.len() + secret.len()) * 8).div_ceil(alphabet.bits_per_digit())
        };
        let head = escape_with(escaper, &blob[..start]);
        let hidden = escape_with(escaper, &blob[start..end]);
        let tail = escape_with(escaper, &blob[end..]);

        let redacted = redact(&[&secret], &format!("<{head}{hidden}{tail}>"));

        prop_assert_eq!(redacted, format!("<{head}{MASK}{tail}>"));
    }

    #[test]
    fn json_stays_valid(
        secret in r#"[ntu0-9"\\]{1,8}"#,
        text in r#"[ntu0-9"\\\n\t\x01]{0,12}"#,
    ) {
        // A quote at the edge of a secret can also match the quote that ends the string.
        prop_assume!(!secret.starts_with('"') && !secret.ends_with('"'));
        let json = serde_json::to_string(&[format!("{text} {secret} {text}")]).unwrap();

        let redacted = redact(&[&secret], &json);

        let [string]: [String; 1] = serde_json::from_str(&redacted).unwrap();
        prop_assert!(string.contains(MASK), "{}", redacted);
    }

    #[test]
    fn a_cut_through_a_secret_leaves_no_prefix(secret in SECRET, bytes_kept in 1..6usize) {
        let text = format!("..{secret}..").into_bytes();
        let finder = mask_for(&[&secret]).last_pass;
        let cut = "..".len() + bytes_kept;

        let kept = replace(&text, cut, finder.find(&text), View::Stored);

        prop_assert_eq!(String::from_utf8(kept).unwrap(), format!("..{MASK}"));
    }
}

proptest! {
    #![proptest_config(crate::testing::seeded(300))]

    #[test]
    fn a_stream_is_masked_wherever_its_writes_are_split(
        secret in SECRET,
        write_size in 1..20usize,
    ) {
        let encoded = BASE64_STANDARD.encode(&secret);
        let text = format!("KEY: {secret}\nBASE64 {encoded}\nEND");
        let mut mask = StreamMask::new(&[secret.into()]);

        let mut shown: Vec<u8> = Vec::new();
        for chunk in text.as_bytes().chunks(write_size) {
            shown.extend(mask.push(chunk));
        }
        shown.extend(mask.finish());

        let shown = String::from_utf8(shown).unwrap();
        prop_assert_eq!(shown, "KEY: ********\nBASE64 ********\nEND");
    }

    /// The finder searches in one way for a few needles, and in another for many.
    #[test]
    fn few_needles_and_many_mask_the_same(
        secrets in vec("[ab]{3,9}", 1..5),
        text in "([ab]{1,12}( |%61|)){0,8}",
    ) {
        let absent: Vec<_> = (0..9).map(|number| format!("fake-other-{number}")).collect();
        let few: Vec<_> = secrets.iter().map(String::as_str).collect();
        let many: Vec<_> = secrets.iter().chain(&absent).map(String::as_str).collect();

        prop_assert_eq!(redact(&few, &text), redact(&many, &text));
    }
}
