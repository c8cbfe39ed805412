//! Writes a request as a cURL command for a POSIX shell. No text in it can become an option or a file to read.

use crate::model::{
    Header, LoginScheme, Portable, PortableBody, PortableLogin, PortablePart, Result, require,
};

pub fn write(request: &Portable) -> Result<String> {
    let Portable {
        method,
        url,
        headers,
        login,
        body,
        compressed,
        client_certificate,
        settings,
    } = request;
    let url = if url.starts_with('-') {
        format!("http://{url}")
    } else {
        url.replace(' ', "%20")
    };
    let mut first = format!("curl {}", quote(&url));
    match (method.as_str(), body) {
        ("HEAD", PortableBody::None) => first += " --head",
        ("GET", PortableBody::None) => {}
        // Without the option, curl changes the method after a redirect as hushpost does.
        ("POST", body) if !matches!(body, PortableBody::None) => {}
        (method, _) => first += &format!(" {}", option("--request", method)),
    }
    let flags = [
        (url.contains(['{', '}', '[', ']']), " --globoff"),
        (settings.follow_redirects, " --location"),
        (*compressed, " --compressed"),
        (!settings.verify_tls, " --insecure"),
        (*client_certificate, " --cert client.pem --key client.key"),
    ];
    first.extend(
        flags
            .into_iter()
            .filter(|(wanted, _)| *wanted)
            .map(|(_, flag)| flag),
    );
    let mut lines = vec![first];
    for Header { name, value } in headers {
        require!(
            !name.starts_with('@'),
            "A header's name starts with `@`, which curl would take for a file to read."
        );
        // `Name:` alone would tell curl to leave the header out.
        lines.push(option(
            "--header",
            &if value.is_empty() {
                format!("{name};")
            } else {
                format!("{name}: {value}")
            },
        ));
    }
    let typed = headers
        .iter()
        .any(|header| header.name.eq_ignore_ascii_case("Content-Type"));
    if matches!(body, PortableBody::Text(_) | PortableBody::File(_)) && !typed {
        lines.push(option("--header", "Content-Type:"));
    }
    if let Some(PortableLogin {
        user,
        password,
        scheme,
    }) = login
    {
        match scheme {
            LoginScheme::Basic => {}
            LoginScheme::Digest => lines.push("--digest".into()),
            LoginScheme::Aws { region, service } => lines.push(option(
                "--aws-sigv4",
                &format!("aws:amz:{region}:{service}"),
            )),
        }
        lines.push(option("--user", &format!("{user}:{password}")));
    }
    match body {
        PortableBody::None => {}
        PortableBody::Text(text) => lines.push(option("--data-raw", text)),
        PortableBody::File(name) => lines.push(option("--data-binary", &format!("@./{name}"))),
        PortableBody::Parts(parts) => {
            lines.extend(parts.iter().map(part).collect::<Result<Vec<_>>>()?)
        }
    }
    let command = lines.join(" \\\n  ") + "\n";
    require!(
        !command.contains('\0'),
        "The request holds a NUL character, which a command line cannot."
    );
    Ok(command)
}

fn part(
    PortablePart {
        name,
        value,
        is_file,
        content_type,
    }: &PortablePart,
) -> Result<String> {
    require!(
        !name.contains('='),
        "A part's name holds `=`, which curl cannot send."
    );
    let media = content_type
        .as_deref()
        .and_then(|it| it.parse::<mime::Mime>().ok());
    let media = media
        .map(|it| format!(";type={}", it.essence_str()))
        .unwrap_or_default();
    let inner = value.replace('\\', "\\\\").replace('"', "\\\"");
    Ok(match is_file {
        true => option("--form", &format!("{name}=@\"./{inner}\"{media}")),
        false if media.is_empty() => option("--form-string", &format!("{name}={value}")),
        false => option("--form", &format!("{name}=\"{inner}\"{media}")),
    })
}

fn option(name: &str, value: &str) -> String {
    format!("{name} {}", quote(value))
}

/// A control character is written as an escape, since a terminal would obey it when the command is pasted.
fn quote(text: &str) -> String {
    if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.into();
    }
    let is_unsafe = |c: char| c.is_control() && c != '\n' && c != '\0';
    if !text.contains(is_unsafe) {
        return format!("'{}'", text.replace('\'', r"'\''"));
    }
    let escape = |c: char| match c {
        '\\' | '\'' | '\t' | '\r' | '\n' => c.escape_default().to_string(),
        // An interactive shell would otherwise look for it in its history.
        _ if is_unsafe(c) || c == '!' => c
            .to_string()
            .bytes()
            .map(|byte| format!("\\{byte:03o}"))
            .collect(),
        _ => c.into(),
    };
    format!("$'{}'", text.chars().map(escape).collect::<String>())
}
