//! Writes a request as a cURL command for a POSIX shell. No text in it can become an option or a
//! file to read.

use crate::model::{
    Header, HttpVersion, LoginScheme, Portable, PortableBody, PortableLogin, PortablePart, Result,
    require,
};

pub fn write(request: &Portable) -> Result<String> {
    let mut lines = vec![first_line(request)];
    for header in &request.headers {
        lines.push(header_option(header)?);
    }
    if needs_no_content_type(request) {
        lines.push(option("--header", "Content-Type:"));
    }
    if let Some(login) = &request.login {
        lines.extend(login_options(login));
    }
    lines.extend(body_options(&request.body)?);

    let mut command = lines.join(" \\\n  ") + "\n";
    if let Some(name) = request.missing_signature {
        command += &format!("# Warning: curl cannot sign this request. Fill in {{{{{name}}}}}.\n");
    }
    require!(
        !command.contains('\0'),
        "The request holds a NUL character, which a command line cannot."
    );
    Ok(command)
}

/// The program, the URL, the method and the flags.
fn first_line(request: &Portable) -> String {
    // curl would take a URL that starts with a dash for an option.
    let url = if request.url.starts_with('-') {
        format!("http://{}", request.url)
    } else {
        request.url.replace(' ', "%20")
    };

    let mut words = vec!["curl".to_owned(), quote(&url)];
    words.extend(method_option(request));
    if url.contains(['{', '}', '[', ']']) {
        words.push("--globoff".into());
    }
    if request.settings.follow_redirects {
        words.push("--location".into());
    }
    if request.compressed {
        words.push("--compressed".into());
    }
    match request.settings.http_version {
        HttpVersion::Auto => {}
        HttpVersion::Http1 => words.push("--http1.1".into()),
        HttpVersion::Http2 => words.push("--http2-prior-knowledge".into()),
    }
    if !request.settings.verify_tls {
        words.push("--insecure".into());
    }
    if request.client_certificate {
        words.push("--cert client.pem --key client.key".into());
    }
    words.join(" ")
}

/// The method that curl would choose anyway is not named. Only then does curl change it after a
/// redirect, as hushpost does.
fn method_option(request: &Portable) -> Option<String> {
    let has_body = !matches!(request.body, PortableBody::None);
    match request.method.as_str() {
        "GET" if !has_body => None,
        "POST" if has_body => None,
        "HEAD" if !has_body => Some("--head".into()),
        method => Some(option("--request", method)),
    }
}

fn header_option(header: &Header) -> Result<String> {
    require!(
        !header.name.starts_with('@'),
        "A header's name starts with `@`, which curl would take for a file to read."
    );
    // `Name:` alone would tell curl to leave the header out.
    let line = if header.value.is_empty() {
        format!("{};", header.name)
    } else {
        format!("{}: {}", header.name, header.value)
    };
    Ok(option("--header", &line))
}

/// Whether curl has to be kept from calling a body that has no type a form.
fn needs_no_content_type(request: &Portable) -> bool {
    let has_type = request
        .headers
        .iter()
        .any(|header| header.name.eq_ignore_ascii_case("Content-Type"));
    !has_type && matches!(request.body, PortableBody::Text(_) | PortableBody::File(_))
}

fn login_options(login: &PortableLogin) -> Vec<String> {
    let user = option("--user", &format!("{}:{}", login.user, login.password));
    match &login.scheme {
        LoginScheme::Basic => vec![user],
        LoginScheme::Digest => vec!["--digest".into(), user],
        LoginScheme::Aws { region, service } => {
            let provider = format!("aws:amz:{region}:{service}");
            vec![option("--aws-sigv4", &provider), user]
        }
    }
}

fn body_options(body: &PortableBody) -> Result<Vec<String>> {
    match body {
        PortableBody::None => Ok(Vec::new()),
        PortableBody::Text(text) => Ok(vec![option("--data-raw", text)]),
        PortableBody::File(name) => Ok(vec![option("--data-binary", &format!("@./{name}"))]),
        PortableBody::Parts(parts) => parts.iter().map(part_option).collect(),
    }
}

fn part_option(part: &PortablePart) -> Result<String> {
    let name = &part.name;
    require!(
        !name.contains('='),
        "A part's name holds `=`, which curl cannot send."
    );

    let media = type_parameter(part).unwrap_or_default();
    if !part.is_file && media.is_empty() {
        return Ok(option("--form-string", &format!("{name}={}", part.value)));
    }

    // `--form` gives `;`, `@` and `<` a meaning, except inside its own double quotes.
    let escaped = part.value.replace('\\', "\\\\").replace('"', "\\\"");
    let content = if part.is_file {
        format!("@\"./{escaped}\"")
    } else {
        format!("\"{escaped}\"")
    };
    Ok(option("--form", &format!("{name}={content}{media}")))
}

/// The type's own parameters are left out, since curl would read them as more of the part's.
fn type_parameter(part: &PortablePart) -> Option<String> {
    let media: mime::Mime = part.content_type.as_deref()?.parse().ok()?;
    Some(format!(";type={}", media.essence_str()))
}

fn option(name: &str, value: &str) -> String {
    format!("{name} {}", quote(value))
}

fn quote(text: &str) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        text.into()
    } else if text.contains(controls_terminal) {
        quote_with_escapes(text)
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Whether a terminal would obey the character when the command is pasted. A NUL is left as it is,
/// so that the whole command is refused.
fn controls_terminal(character: char) -> bool {
    character.is_control() && character != '\n' && character != '\0'
}

fn quote_with_escapes(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '\\' | '\'' | '\t' | '\r' | '\n' => escaped.extend(character.escape_default()),
            // An interactive shell would look up what follows a `!` in its history.
            _ if character == '!' || controls_terminal(character) => {
                for byte in character.to_string().bytes() {
                    escaped.push_str(&format!("\\{byte:03o}"));
                }
            }
            _ => escaped.push(character),
        }
    }
    format!("$'{escaped}'")
}
