//! The alphabets and word lists from which generated values are picked.

pub const HEX_DIGITS: &[u8] = b"0123456789abcdef";
pub const UPPERCASE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const LOWERCASE_AND_DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
pub const LETTERS_AND_DIGITS: &[u8] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const BASE_58: &[u8] = b"123456789ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz";

pub const COLOURS: &[&str] = &[
    "red", "orange", "yellow", "green", "teal", "cyan", "blue", "indigo", "violet", "pink",
    "maroon", "olive", "silver", "grey", "black", "white",
];

pub const WEEKDAYS: &[&str] = &[
    "Monday",
    "Tuesday",
    "Wednesday",
    "Thursday",
    "Friday",
    "Saturday",
    "Sunday",
];

pub const MONTHS: &[&str] = &[
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

pub const PRODUCTS: &[&str] = &[
    "Chair", "Table", "Lamp", "Keyboard", "Bike", "Gloves", "Hat", "Shirt", "Shoes", "Towels",
    "Soap", "Ball",
];

pub const MATERIALS: &[&str] = &[
    "Steel", "Wooden", "Cotton", "Granite", "Rubber", "Plastic", "Concrete", "Metal",
];

pub const QUALITIES: &[&str] = &[
    "Small",
    "Ergonomic",
    "Rustic",
    "Sleek",
    "Practical",
    "Handmade",
    "Refined",
    "Generic",
];

pub const LOCALES: &[&str] = &[
    "ar", "de", "en", "es", "fr", "hi", "it", "ja", "ko", "nl", "pl", "pt", "sv", "tr", "zh",
];

pub const ACCOUNT_NAMES: &[&str] = &[
    "Checking Account",
    "Savings Account",
    "Investment Account",
    "Loan Account",
];

pub const TRANSACTION_TYPES: &[&str] = &["deposit", "withdrawal", "payment", "invoice"];

pub const COLUMN_NAMES: &[&str] = &[
    "id",
    "name",
    "email",
    "status",
    "title",
    "note",
    "owner",
    "createdAt",
    "updatedAt",
];

pub const COLUMN_TYPES: &[&str] = &[
    "int",
    "bigint",
    "decimal",
    "varchar",
    "text",
    "boolean",
    "date",
    "timestamp",
    "blob",
];

pub const COLLATIONS: &[&str] = &[
    "utf8_general_ci",
    "utf8_bin",
    "utf8mb4_unicode_ci",
    "latin1_swedish_ci",
    "ascii_bin",
];

pub const DATABASE_ENGINES: &[&str] = &["InnoDB", "MyISAM", "MEMORY", "ARCHIVE", "CSV"];

pub const FILE_TYPES: &[&str] = &["application", "audio", "image", "text", "video"];

pub const COMMON_EXTENSIONS: &[&str] = &["pdf", "png", "jpeg", "gif", "html", "mp3", "mp4", "wav"];

pub const ONGOING_VERBS: &[&str] = &[
    "copying",
    "parsing",
    "indexing",
    "sending",
    "sorting",
    "merging",
    "compressing",
];
