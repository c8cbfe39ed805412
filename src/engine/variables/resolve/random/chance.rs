//! The ways to make a generated value from a random number generator and a fixed time.

use std::ops::Range;

use chrono::{Duration, SecondsFormat};
use fake::{
    Dummy, Fake,
    faker::{address::en::StreetName, lorem::en as lorem},
};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::words::{BASE_58, COMMON_EXTENSIONS, HEX_DIGITS, MATERIALS, PRODUCTS, QUALITIES};
use crate::model::{DateTime, percent};

const SECONDS_IN_A_DAY: i64 = 86_400;

/// What one generated value is made from.
pub struct Chance {
    rng: StdRng,
    now: DateTime,
}

impl Chance {
    pub fn new(rng: StdRng, now: DateTime) -> Self {
        Self { rng, now }
    }

    pub fn fake<Faker>(&mut self, faker: Faker) -> String
    where
        String: Dummy<Faker>,
    {
        String::dummy_with_rng(&faker, &mut self.rng)
    }

    pub fn pick(&mut self, words: &[&str]) -> String {
        let word = words.choose(&mut self.rng).expect("no list is empty");
        word.to_string()
    }

    pub fn characters(&mut self, alphabet: &[u8], length: usize) -> String {
        let mut text = String::with_capacity(length);
        for _ in 0..length {
            let byte = alphabet
                .choose(&mut self.rng)
                .expect("no alphabet is empty");
            text.push(char::from(*byte));
        }
        text
    }

    /// Fills each `#` of a form with a digit, and each `^` with a digit other than zero.
    pub fn digits(&mut self, form: &str) -> String {
        let fill = |character| match character {
            '#' => self.rng.random_range('0'..='9'),
            '^' => self.rng.random_range('1'..='9'),
            other => other,
        };
        form.chars().map(fill).collect()
    }

    pub fn words(&mut self, count: Range<usize>, separator: &str) -> String {
        let words: Vec<String> = lorem::Words(count).fake_with_rng(&mut self.rng);
        words.join(separator)
    }

    pub fn sentences(&mut self, count: Range<usize>) -> String {
        let sentences: Vec<String> = lorem::Sentences(count).fake_with_rng(&mut self.rng);
        sentences.join(" ")
    }

    pub fn uuid(&mut self) -> String {
        let builder = uuid::Builder::from_random_bytes(self.rng.random());
        builder.into_uuid().to_string()
    }

    pub fn boolean(&mut self) -> String {
        self.rng.random::<bool>().to_string()
    }

    pub fn integer(&mut self) -> String {
        self.rng.random_range(0..=1000).to_string()
    }

    pub fn price(&mut self) -> String {
        format!("{:.2}", self.rng.random_range(1.0..1000.0))
    }

    pub fn degrees(&mut self, most: f64) -> String {
        format!("{:.4}", self.rng.random_range(-most..most))
    }

    pub fn hex_colour(&mut self) -> String {
        format!("#{}", self.characters(HEX_DIGITS, 6))
    }

    pub fn street_address(&mut self) -> String {
        let number = self.digits("^##");
        let street = self.fake(StreetName());
        format!("{number} {street}")
    }

    pub fn product_name(&mut self) -> String {
        let quality = self.pick(QUALITIES);
        let material = self.pick(MATERIALS);
        let product = self.pick(PRODUCTS);
        format!("{quality} {material} {product}")
    }

    /// A German one with the right check digits.
    pub fn iban(&mut self) -> String {
        let account = self.rng.random_range(10_u128.pow(17)..10_u128.pow(18));
        // The check moves the country and `00` to the end, where D counts as 13 and E as 14.
        let remainder = (account * 1_000_000 + 131_400) % 97;
        format!("DE{:02}{account}", 98 - remainder)
    }

    /// It has the shape of one, but not its checksum, so no wallet pays to it.
    pub fn bitcoin_address(&mut self) -> String {
        self.pick(&["1", "3"]) + &self.characters(BASE_58, 33)
    }

    pub fn common_file_name(&mut self) -> String {
        let stem = self.words(1..4, "_");
        format!("{stem}.{}", self.pick(COMMON_EXTENSIONS))
    }

    pub fn image_data_uri(&mut self) -> String {
        let colour = self.hex_colour();
        let image = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"640\" height=\"480\">\
             <rect width=\"640\" height=\"480\" fill=\"{colour}\"/></svg>"
        );
        format!(
            "data:image/svg+xml;charset=UTF-8,{}",
            percent::encode(&image)
        )
    }

    /// `.example` is reserved, so no request or mail that uses this name reaches a stranger.
    pub fn domain(&mut self) -> String {
        format!("{}.example", self.fake(lorem::Word()))
    }

    pub fn url(&mut self, path: &str) -> String {
        format!("https://{}{path}", self.domain())
    }

    pub fn unix_timestamp(&self) -> String {
        self.now.timestamp().to_string()
    }

    pub fn iso_timestamp(&self) -> String {
        iso_format(self.now)
    }

    /// A time up to this many days from now. A negative number gives one in the past.
    pub fn date_within_days(&mut self, days: i64) -> String {
        let seconds = self.rng.random_range(1..=SECONDS_IN_A_DAY) * days;
        iso_format(self.now + Duration::seconds(seconds))
    }
}

fn iso_format(time: DateTime) -> String {
    time.to_rfc3339_opts(SecondsFormat::Millis, true)
}
