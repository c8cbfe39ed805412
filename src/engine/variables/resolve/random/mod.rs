//! The table of generated values: the basic ones, and all the `$random…` ones of Postman.

mod chance;
mod words;

use fake::faker::{
    address::en as address, company::en as company, currency::en as currency,
    filesystem::en as files, finance::en as finance, internet::en as internet, job::en as job,
    lorem::en as lorem, name::en as name,
};

pub use self::chance::Chance;
use self::words::{
    ACCOUNT_NAMES, COLLATIONS, COLOURS, COLUMN_NAMES, COLUMN_TYPES, COMMON_EXTENSIONS,
    DATABASE_ENGINES, FILE_TYPES, LETTERS_AND_DIGITS, LOCALES, LOWERCASE_AND_DIGITS, MATERIALS,
    MONTHS, ONGOING_VERBS, PRODUCTS, QUALITIES, TRANSACTION_TYPES, UPPERCASE, WEEKDAYS,
};

pub struct Generator {
    /// Without its `$`.
    pub name: &'static str,
    pub generate: fn(&mut Chance) -> String,
}

const fn named(name: &'static str, generate: fn(&mut Chance) -> String) -> Generator {
    Generator { name, generate }
}

/// A generator that is one of the `fake` crate's.
macro_rules! faked {
    ($name:literal, $faker:expr) => {
        named($name, |chance| chance.fake($faker))
    };
}

pub const GENERATORS: &[Generator] = &[
    named("uuid", Chance::uuid),
    named("guid", Chance::uuid),
    named("timestamp", |chance| chance.unix_timestamp()),
    named("isoTimestamp", |chance| chance.iso_timestamp()),
    named("randomInt", Chance::integer),
    // Identifiers and short values
    named("randomUUID", Chance::uuid),
    named("randomBoolean", Chance::boolean),
    named("randomAlphaNumeric", |chance| {
        chance.characters(LOWERCASE_AND_DIGITS, 1)
    }),
    named("randomPassword", |chance| {
        chance.characters(LETTERS_AND_DIGITS, 15)
    }),
    named("randomColor", |chance| chance.pick(COLOURS)),
    named("randomHexColor", Chance::hex_colour),
    named("randomAbbreviation", |chance| {
        chance.characters(UPPERCASE, 3)
    }),
    named("randomLocale", |chance| chance.pick(LOCALES)),
    named("randomSemver", |chance| chance.digits("#.#.#")),
    // People
    faked!("randomFirstName", name::FirstName()),
    faked!("randomLastName", name::LastName()),
    faked!("randomFullName", name::Name()),
    faked!("randomNamePrefix", name::Title()),
    faked!("randomNameSuffix", name::Suffix()),
    faked!("randomUserName", internet::Username()),
    faked!("randomEmail", internet::SafeEmail()),
    faked!("randomExampleEmail", internet::SafeEmail()),
    named("randomPhoneNumber", |chance| chance.digits("^##-^##-####")),
    named("randomPhoneNumberExt", |chance| {
        chance.digits("^#-^##-^##-####")
    }),
    faked!("randomJobTitle", job::Title()),
    faked!("randomJobArea", job::Field()),
    faked!("randomJobType", job::Position()),
    faked!("randomJobDescriptor", job::Seniority()),
    // Places
    faked!("randomCity", address::CityName()),
    faked!("randomStreetName", address::StreetName()),
    named("randomStreetAddress", Chance::street_address),
    faked!("randomCountry", address::CountryName()),
    faked!("randomCountryCode", address::CountryCode()),
    named("randomLatitude", |chance| chance.degrees(90.0)),
    named("randomLongitude", |chance| chance.degrees(180.0)),
    // The internet
    faked!("randomIP", internet::IPv4()),
    faked!("randomIPV6", internet::IPv6()),
    faked!("randomMACAddress", internet::MACAddress()),
    faked!("randomUserAgent", internet::UserAgent()),
    named("randomProtocol", |chance| chance.pick(&["http", "https"])),
    named("randomDomainName", Chance::domain),
    faked!("randomDomainWord", lorem::Word()),
    faked!("randomDomainSuffix", internet::DomainSuffix()),
    named("randomUrl", |chance| chance.url("")),
    named("randomImageUrl", |chance| chance.url("/640/480.png")),
    named("randomAvatarImage", |chance| chance.url("/128/128.png")),
    named("randomImageDataUri", Chance::image_data_uri),
    named("randomAbstractImage", |chance| {
        chance.url("/640/480/abstract")
    }),
    named("randomAnimalsImage", |chance| {
        chance.url("/640/480/animals")
    }),
    named("randomBusinessImage", |chance| {
        chance.url("/640/480/business")
    }),
    named("randomCatsImage", |chance| chance.url("/640/480/cats")),
    named("randomCityImage", |chance| chance.url("/640/480/city")),
    named("randomFashionImage", |chance| {
        chance.url("/640/480/fashion")
    }),
    named("randomFoodImage", |chance| chance.url("/640/480/food")),
    named("randomNatureImage", |chance| chance.url("/640/480/nature")),
    named("randomNightlifeImage", |chance| {
        chance.url("/640/480/nightlife")
    }),
    named("randomPeopleImage", |chance| chance.url("/640/480/people")),
    named("randomSportsImage", |chance| chance.url("/640/480/sports")),
    named("randomTransportImage", |chance| {
        chance.url("/640/480/transport")
    }),
    // Databases
    named("randomDatabaseColumn", |chance| chance.pick(COLUMN_NAMES)),
    named("randomDatabaseType", |chance| chance.pick(COLUMN_TYPES)),
    named("randomDatabaseCollation", |chance| chance.pick(COLLATIONS)),
    named("randomDatabaseEngine", |chance| {
        chance.pick(DATABASE_ENGINES)
    }),
    // Money
    named("randomBankAccountIban", Chance::iban),
    named("randomBitcoin", Chance::bitcoin_address),
    named("randomBankAccount", |chance| chance.digits("^#######")),
    named("randomBankAccountName", |chance| chance.pick(ACCOUNT_NAMES)),
    faked!("randomBankAccountBic", finance::Bic()),
    named("randomCreditCardMask", |chance| chance.digits("####")),
    named("randomTransactionType", |chance| {
        chance.pick(TRANSACTION_TYPES)
    }),
    faked!("randomCurrencyCode", currency::CurrencyCode()),
    faked!("randomCurrencyName", currency::CurrencyName()),
    faked!("randomCurrencySymbol", currency::CurrencySymbol()),
    named("randomPrice", Chance::price),
    // Companies and products
    faked!("randomCompanyName", company::CompanyName()),
    faked!("randomCompanySuffix", company::CompanySuffix()),
    faked!("randomCatchPhrase", company::CatchPhrase()),
    faked!("randomCatchPhraseAdjective", company::Buzzword()),
    faked!("randomCatchPhraseDescriptor", company::BuzzwordMiddle()),
    faked!("randomCatchPhraseNoun", company::BuzzwordTail()),
    faked!("randomBs", company::Bs()),
    faked!("randomBsAdjective", company::BsAdj()),
    faked!("randomBsBuzz", company::BsVerb()),
    faked!("randomBsNoun", company::BsNoun()),
    faked!("randomDepartment", company::Industry()),
    named("randomProduct", |chance| chance.pick(PRODUCTS)),
    named("randomProductAdjective", |chance| chance.pick(QUALITIES)),
    named("randomProductMaterial", |chance| chance.pick(MATERIALS)),
    named("randomProductName", Chance::product_name),
    // Dates
    named("randomDateFuture", |chance| chance.date_within_days(365)),
    named("randomDatePast", |chance| chance.date_within_days(-365)),
    named("randomDateRecent", |chance| chance.date_within_days(-1)),
    named("randomWeekday", |chance| chance.pick(WEEKDAYS)),
    named("randomMonth", |chance| chance.pick(MONTHS)),
    // Files
    faked!("randomFileName", files::FileName()),
    faked!("randomFileExt", files::FileExtension()),
    faked!("randomFilePath", files::FilePath()),
    faked!("randomDirectoryPath", files::DirPath()),
    faked!("randomMimeType", files::MimeType()),
    named("randomFileType", |chance| chance.pick(FILE_TYPES)),
    named("randomCommonFileType", |chance| chance.pick(FILE_TYPES)),
    named("randomCommonFileExt", |chance| {
        chance.pick(COMMON_EXTENSIONS)
    }),
    named("randomCommonFileName", Chance::common_file_name),
    // Words
    named("randomIngverb", |chance| chance.pick(ONGOING_VERBS)),
    faked!("randomNoun", company::BsNoun()),
    faked!("randomVerb", company::BsVerb()),
    faked!("randomAdjective", company::BsAdj()),
    faked!("randomPhrase", company::CatchPhrase()),
    faked!("randomWord", lorem::Word()),
    named("randomWords", |chance| chance.words(2..6, " ")),
    faked!("randomLoremWord", lorem::Word()),
    named("randomLoremWords", |chance| chance.words(3..4, " ")),
    named("randomLoremSlug", |chance| chance.words(3..4, "-")),
    faked!("randomLoremSentence", lorem::Sentence(3..10)),
    named("randomLoremSentences", |chance| chance.sentences(2..6)),
    named("randomLoremParagraph", |chance| chance.sentences(3..7)),
    faked!("randomLoremParagraphs", lorem::Paragraph(3..4)),
    faked!("randomLoremLines", lorem::Paragraph(1..5)),
    faked!("randomLoremText", lorem::Sentence(3..30)),
];
