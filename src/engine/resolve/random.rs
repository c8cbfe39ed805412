//! Postman's common `$random…` values.

use chrono::{Duration, SecondsFormat};
use fake::{
    Fake,
    faker::{
        address::en as address, company::en as company, creditcard::en as card,
        currency::en as currency, filesystem::en as files, finance::en as finance,
        internet::en as internet, job::en as job, lorem::en as lorem, name::en as name,
    },
};
use rand::{RngExt, rngs::StdRng, seq::IndexedRandom};

use super::generated::{Generator, uuid};
use crate::model::DateTime;

const COLOURS: &str = "red orange yellow green teal cyan blue indigo violet pink maroon olive silver grey black white";
const WEEKDAYS: &str = "Monday Tuesday Wednesday Thursday Friday Saturday Sunday";
const MONTHS: &str =
    "January February March April May June July August September October November December";
const PRODUCTS: &str = "Chair Table Lamp Keyboard Bike Gloves Hat Shirt Shoes Towels Soap Ball";
const MATERIALS: &str = "Steel Wooden Cotton Granite Rubber Plastic Concrete Metal";
const QUALITIES: &str = "Small Ergonomic Rustic Sleek Practical Handmade Refined Generic";

fn pick(rng: &mut StdRng, words: &str) -> String {
    words
        .split(' ')
        .collect::<Vec<_>>()
        .choose(rng)
        .map_or_else(String::new, |word| (*word).into())
}

/// Fills each `#` with a digit and each `^` with one that is not zero.
fn digits(rng: &mut StdRng, form: &str) -> String {
    form.chars()
        .map(|c| {
            if c == '#' {
                rng.random_range('0'..='9')
            } else if c == '^' {
                rng.random_range('1'..='9')
            } else {
                c
            }
        })
        .collect()
}

fn from(rng: &mut StdRng, alphabet: &[u8], length: usize) -> String {
    (0..length)
        .filter_map(|_| alphabet.choose(rng).copied().map(char::from))
        .collect()
}

fn words(rng: &mut StdRng, count: std::ops::Range<usize>, separator: &str) -> String {
    lorem::Words(count)
        .fake_with_rng::<Vec<String>, _>(rng)
        .join(separator)
}

fn date(rng: &mut StdRng, now: DateTime, days: i64) -> String {
    (now + Duration::seconds(rng.random_range(1..=86_400) * days))
        .to_rfc3339_opts(SecondsFormat::Millis, true)
}

fn amount(rng: &mut StdRng, _: DateTime) -> String {
    format!("{:.2}", rng.random_range(1.0..1000.0))
}

/// Under a name that is reserved for examples, so that no request or mail reaches a stranger.
fn domain(rng: &mut StdRng, _: DateTime) -> String {
    format!("{}.example", words(rng, 1..2, ""))
}

macro_rules! fake {
    ($faker:expr) => {
        |rng, _| $faker.fake_with_rng(rng)
    };
}

const LETTERS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub(super) const RANDOM: &[(&str, Generator)] = &[
    ("randomUUID", uuid),
    ("randomBoolean", |rng, _| rng.random::<bool>().to_string()),
    ("randomAlphaNumeric", |rng, _| from(rng, &LETTERS[..36], 1)),
    ("randomPassword", |rng, _| from(rng, LETTERS, 15)),
    ("randomColor", |rng, _| pick(rng, COLOURS)),
    ("randomHexColor", |rng, _| {
        format!("#{}", from(rng, &LETTERS[..16], 6))
    }),
    ("randomAbbreviation", |rng, _| from(rng, &LETTERS[36..], 3)),
    ("randomLocale", |rng, _| {
        pick(rng, "ar de en es fr hi it ja ko nl pl pt sv tr zh")
    }),
    ("randomSemver", |rng, _| digits(rng, "#.#.#")),
    ("randomFirstName", fake!(name::FirstName())),
    ("randomLastName", fake!(name::LastName())),
    ("randomFullName", fake!(name::Name())),
    ("randomNamePrefix", fake!(name::Title())),
    ("randomNameSuffix", fake!(name::Suffix())),
    ("randomUserName", fake!(internet::Username())),
    ("randomEmail", fake!(internet::SafeEmail())),
    ("randomExampleEmail", fake!(internet::SafeEmail())),
    ("randomPhoneNumber", |rng, _| digits(rng, "^##-^##-####")),
    ("randomPhoneNumberExt", |rng, _| {
        digits(rng, "^#-^##-^##-####")
    }),
    ("randomJobTitle", fake!(job::Title())),
    ("randomJobArea", fake!(job::Field())),
    ("randomJobType", fake!(job::Position())),
    ("randomJobDescriptor", fake!(job::Seniority())),
    ("randomCity", fake!(address::CityName())),
    ("randomStreetName", fake!(address::StreetName())),
    ("randomStreetAddress", |rng, _| {
        digits(rng, "^## ") + &address::StreetName().fake_with_rng::<String, _>(rng)
    }),
    ("randomCountry", fake!(address::CountryName())),
    ("randomCountryCode", fake!(address::CountryCode())),
    ("randomLatitude", |rng, _| {
        format!("{:.4}", rng.random_range(-90.0..90.0))
    }),
    ("randomLongitude", |rng, _| {
        format!("{:.4}", rng.random_range(-180.0..180.0))
    }),
    ("randomIP", fake!(internet::IPv4())),
    ("randomIPV6", fake!(internet::IPv6())),
    ("randomMACAddress", fake!(internet::MACAddress())),
    ("randomUserAgent", fake!(internet::UserAgent())),
    ("randomProtocol", |rng, _| pick(rng, "http https")),
    ("randomDomainName", domain),
    ("randomDomainWord", fake!(lorem::Word())),
    ("randomDomainSuffix", fake!(internet::DomainSuffix())),
    ("randomUrl", |rng, now| {
        format!("https://{}", domain(rng, now))
    }),
    ("randomImageUrl", |rng, now| {
        format!("https://{}/640/480.png", domain(rng, now))
    }),
    ("randomAvatarImage", |rng, now| {
        format!("https://{}/128/128.png", domain(rng, now))
    }),
    ("randomBankAccount", |rng, _| digits(rng, "^#######")),
    ("randomBankAccountName", |rng, _| {
        pick(rng, "Checking Savings Investment Loan") + " Account"
    }),
    ("randomBankAccountBic", fake!(finance::Bic())),
    ("randomCreditCardMask", |rng, _| {
        card::CreditCardNumber()
            .fake_with_rng::<String, _>(rng)
            .chars()
            .rev()
            .take(4)
            .collect()
    }),
    ("randomTransactionType", |rng, _| {
        pick(rng, "deposit withdrawal payment invoice")
    }),
    ("randomCurrencyCode", fake!(currency::CurrencyCode())),
    ("randomCurrencyName", fake!(currency::CurrencyName())),
    ("randomCurrencySymbol", fake!(currency::CurrencySymbol())),
    ("randomPrice", amount),
    ("randomCompanyName", fake!(company::CompanyName())),
    ("randomCompanySuffix", fake!(company::CompanySuffix())),
    ("randomCatchPhrase", fake!(company::CatchPhrase())),
    ("randomBs", fake!(company::Bs())),
    ("randomDepartment", fake!(company::Industry())),
    ("randomProduct", |rng, _| pick(rng, PRODUCTS)),
    ("randomProductAdjective", |rng, _| pick(rng, QUALITIES)),
    ("randomProductMaterial", |rng, _| pick(rng, MATERIALS)),
    ("randomProductName", |rng, _| {
        [QUALITIES, MATERIALS, PRODUCTS]
            .map(|list| pick(rng, list))
            .join(" ")
    }),
    ("randomDateFuture", |rng, now| date(rng, now, 365)),
    ("randomDatePast", |rng, now| date(rng, now, -365)),
    ("randomDateRecent", |rng, now| date(rng, now, -1)),
    ("randomWeekday", |rng, _| pick(rng, WEEKDAYS)),
    ("randomMonth", |rng, _| pick(rng, MONTHS)),
    ("randomFileName", fake!(files::FileName())),
    ("randomFileExt", fake!(files::FileExtension())),
    ("randomFilePath", fake!(files::FilePath())),
    ("randomDirectoryPath", fake!(files::DirPath())),
    ("randomMimeType", fake!(files::MimeType())),
    ("randomNoun", fake!(company::BsNoun())),
    ("randomVerb", fake!(company::BsVerb())),
    ("randomAdjective", fake!(company::BsAdj())),
    ("randomPhrase", fake!(company::CatchPhrase())),
    ("randomWord", fake!(lorem::Word())),
    ("randomWords", |rng, _| words(rng, 2..6, " ")),
    ("randomLoremWord", fake!(lorem::Word())),
    ("randomLoremWords", |rng, _| words(rng, 3..4, " ")),
    ("randomLoremSlug", |rng, _| words(rng, 3..4, "-")),
    ("randomLoremSentence", fake!(lorem::Sentence(3..10))),
    ("randomLoremSentences", |rng, _| {
        lorem::Sentences(2..6)
            .fake_with_rng::<Vec<String>, _>(rng)
            .join(" ")
    }),
    ("randomLoremParagraph", |rng, _| {
        lorem::Sentences(3..7)
            .fake_with_rng::<Vec<String>, _>(rng)
            .join(" ")
    }),
    ("randomLoremParagraphs", fake!(lorem::Paragraph(3..4))),
    ("randomLoremLines", fake!(lorem::Paragraph(1..5))),
    ("randomLoremText", fake!(lorem::Sentence(3..30))),
];
