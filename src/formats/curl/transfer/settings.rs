//! The settings that make a request behave as curl would.

use crate::{
    formats::{
        curl::options::{CurlOption, Options},
        reading::Reading,
    },
    model::{HttpVersion, Settings, limits},
};

pub fn read(options: Options, reading: &mut Reading) -> Settings {
    Settings {
        timeout_ms: timeout_ms(options, reading),
        follow_redirects: options.is_on("location") || options.is_on("location-trusted"),
        max_redirects: max_redirects(options, reading),
        verify_tls: !options.is_on("insecure"),
        use_cookies: options.all().iter().any(turns_cookie_jar_on),
        http_version: http_version(options),
        ..Settings::default()
    }
}

/// `--http2` only offers HTTP/2, as hushpost does anyway.
fn http_version(options: Options) -> HttpVersion {
    if options.is_on("http2-prior-knowledge") {
        HttpVersion::Http2
    } else if options.is_on("http1.1") {
        HttpVersion::Http1
    } else {
        HttpVersion::Auto
    }
}

fn timeout_ms(options: Options, reading: &mut Reading) -> u32 {
    let most_seconds = f64::from(limits::TIMEOUT_MS / 1000);
    match number(options, "max-time", most_seconds, reading) {
        Some(seconds) if seconds > 0.0 => (seconds * 1000.0).ceil() as u32,
        _ => Settings::default().timeout_ms,
    }
}

fn max_redirects(options: Options, reading: &mut Reading) -> u8 {
    match number(options, "max-redirs", limits::REDIRECTS.into(), reading) {
        Some(count) => count as u8,
        None => limits::REDIRECTS,
    }
}

/// The value of an option, if it is given and is a number from 0 to `most`.
fn number(options: Options, name: &str, most: f64, reading: &mut Reading) -> Option<f64> {
    if let Ok(number) = options.last(name)?.parse()
        && (0.0..=most).contains(&number)
    {
        return Some(number);
    }
    reading.warn(format!(
        "--{name} is left out, as it is not a number from 0 to {most}."
    ));
    None
}

fn turns_cookie_jar_on(option: &CurlOption) -> bool {
    let names_cookie_file = option.name == "cookie" && !option.value.contains('=');
    names_cookie_file || option.name == "cookie-jar"
}
