//! The alphabets and word lists from which generated values are picked.

pub const HEX_DIGITS: &[u8] = b"0123456789abcdef";
pub const UPPERCASE: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZ";
pub const LOWERCASE_AND_DIGITS: &[u8] = b"0123456789abcdefghijklmnopqrstuvwxyz";
pub const LETTERS_AND_DIGITS: &[u8] =
    b"0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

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
