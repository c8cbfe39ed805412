//! The view of a request that another tool can send, once the secrets are filled in.

use super::{
    FilledRequest, Planner,
    view::{show_in_form, show_in_query},
};
use crate::{
    engine::{
        auth::{AwsLogin, Login, Scheme},
        parts::{Field, file_name_of},
        redact::{Redacted, View},
        variables::{Expansion, Resolved, Variables, Viewpoint},
    },
    model::{
        Body, Header, LoginScheme, OAuth1Place, Part, Portable, PortableBody, PortableLogin,
        PortablePart, Request, Uuid, credentials, name, template::placeholder,
    },
};

impl Planner<'_> {
    /// As a preview does, it sends nothing and runs no script. An unresolved name stays as typed.
    pub fn portable(
        &self,
        request: &Request,
        variables: &Variables,
        from: &Viewpoint,
    ) -> Redacted<Portable> {
        self.with_preparation(request, variables, from, |preparation| {
            let filled = preparation.prepare().request;
            let mut expansion = Expansion::new(preparation.resolver);
            let body = self.portable_body(&request.body, &filled, &mut expansion);
            let is_default_encoding =
                |field: &Field| field.is("Accept-Encoding") && field.is_default();

            let mut portable = Portable {
                method: filled.method.to_string(),
                url: filled.address.masked(View::Portable),
                headers: portable_headers(&filled, &body),
                login: portable_login(&filled.credentials.scheme),
                missing_signature: missing_signature(&filled.credentials.scheme),
                compressed: filled.headers.iter().any(is_default_encoding),
                client_certificate: filled.credentials.identity().is_some(),
                settings: filled.settings,
                body,
            };
            if let Some(place) = filled.oauth1_place() {
                add_oauth1_stand_in(&mut portable, place);
            }
            Redacted::masked_in_place(portable)
        })
    }

    fn portable_body(
        &self,
        typed: &Body,
        filled: &FilledRequest,
        expansion: &mut Expansion,
    ) -> PortableBody {
        match (typed, &filled.body) {
            (_, None) => PortableBody::None,
            (Body::File(file), _) => {
                PortableBody::File(self.file_name(file.file_id, file.file_name.as_deref()))
            }
            (Body::Multipart { fields }, _) => {
                let parts = fields.iter().filter(|part| part.is_live());
                PortableBody::Parts(
                    parts
                        .map(|part| self.portable_part(part, expansion))
                        .collect(),
                )
            }
            (_, Some(payload)) => PortableBody::Text(payload.masked(View::Portable)),
        }
    }

    fn portable_part(&self, part: &Part, expansion: &mut Expansion) -> PortablePart {
        let name = show(&expansion.text(&part.name));
        let value = if part.is_file() {
            self.file_name(part.file_id, part.file_name.as_deref())
        } else {
            show(&expansion.part_value(part))
        };
        let upload = part.file_id.and_then(|id| self.uploads.get(&id));
        let content_type = match &part.content_type {
            Some(typed) => Some(show(&expansion.text(typed))),
            None => upload.map(|upload| upload.content_type.clone()),
        };
        PortablePart {
            name,
            value,
            is_file: part.is_file(),
            content_type: content_type.filter(|media_type| !media_type.is_empty()),
        }
    }

    /// It is never a path: the command must not read whatever file an imported collection named.
    fn file_name(&self, upload_id: Option<Uuid>, typed: Option<&str>) -> String {
        let upload = upload_id.and_then(|id| self.uploads.get(&id));
        match file_name_of(typed, upload) {
            None | Some("") => "file".to_owned(),
            Some(name) => name.to_owned(),
        }
    }
}

fn portable_headers(filled: &FilledRequest, body: &PortableBody) -> Vec<Header> {
    let mut headers = Vec::new();
    for field in filled.headers.iter() {
        // The other tool makes these itself, from the login and from the parts.
        let comes_from_login = filled.has_basic_auth && field.is("Authorization");
        let comes_from_parts = matches!(body, PortableBody::Parts(_)) && field.is("Content-Type");
        if !field.is_default() && !comes_from_login && !comes_from_parts {
            headers.push(portable_header(field));
        }
    }
    headers.extend(auth_header(&filled.credentials.scheme));
    headers
}

fn portable_header(field: &Field) -> Header {
    let name = show(&field.name);
    let value = if field.is("Cookie") {
        field.value.portable(show_cookie)
    } else if field.is("Authorization") {
        show_credential(&field.value, "authToken")
    } else {
        show_credential(&field.value, &name::conform(&name))
    };
    Header { name, value }
}

/// A preference such as `lang=en` keeps its value. `before` is the header up to that value.
fn show_cookie(before: &str, value: &str) -> String {
    let pair = before.rsplit(';').next().unwrap_or_default();
    let name = match pair.split_once('=') {
        Some((name, _)) => name.trim(),
        None => "cookie",
    };

    if credentials::is_credential_cookie(name, value) {
        placeholder(&name::conform(name))
    } else {
        value.to_owned()
    }
}

/// The header that an auth needs beside its login.
fn auth_header(scheme: &Scheme) -> Option<Header> {
    match scheme {
        Scheme::Aws(login) => {
            let header = Header {
                name: "X-Amz-Security-Token".into(),
                value: show_credential(&login.session_token, "awsSessionToken"),
            };
            (!header.value.is_empty()).then_some(header)
        }
        Scheme::OAuth(_) => Some(Header {
            name: "Authorization".into(),
            value: "Bearer {{accessToken}}".into(),
        }),
        Scheme::Hmac(hmac) => Some(hmac.shown_header(View::Portable, "{{signature}}")),
        Scheme::Jwt(_) => Some(Header {
            name: "Authorization".into(),
            value: "Bearer {{jwt}}".into(),
        }),
        _ => None,
    }
}

fn add_oauth1_stand_in(portable: &mut Portable, place: OAuth1Place) {
    let stand_in = "{{oauthParameters}}";
    match (place, &mut portable.body) {
        (OAuth1Place::Header, _) => portable.headers.push(Header {
            name: "Authorization".into(),
            value: format!("OAuth {stand_in}"),
        }),
        (OAuth1Place::Body, PortableBody::Text(form)) => show_in_form(form, stand_in),
        _ => show_in_query(&mut portable.url, stand_in),
    }
}

fn missing_signature(scheme: &Scheme) -> Option<&'static str> {
    match scheme {
        Scheme::Hmac(_) => Some("signature"),
        Scheme::Jwt(_) => Some("jwt"),
        Scheme::OAuth1(_) => Some("oauthParameters"),
        _ => None,
    }
}

fn portable_login(scheme: &Scheme) -> Option<PortableLogin> {
    match scheme {
        Scheme::Basic(login) => Some(user_login(login, LoginScheme::Basic)),
        Scheme::Digest(login) => Some(user_login(login, LoginScheme::Digest)),
        Scheme::Aws(login) => Some(aws_login(login)),
        _ => None,
    }
}

fn user_login(login: &Login, scheme: LoginScheme) -> PortableLogin {
    PortableLogin {
        user: show(&login.username),
        password: show_credential(&login.password, "authPassword"),
        scheme,
    }
}

fn aws_login(login: &AwsLogin) -> PortableLogin {
    PortableLogin {
        user: show(&login.access_key),
        password: show_credential(&login.secret_key, "awsSecretKey"),
        scheme: LoginScheme::Aws {
            region: show(&login.region),
            service: show(&login.service),
        },
    }
}

fn show(text: &Resolved) -> String {
    text.masked(View::Portable)
}

/// What is not a secret, and so has no name of its own, shows as a placeholder with this one.
fn show_credential(text: &Resolved, name: &str) -> String {
    let has_secret = text.secret_texts().next().is_some();
    text.portable(|_, part| {
        // Such as the `v1.` before a secret.
        if has_secret && !credentials::is_opaque(part) {
            part.to_owned()
        } else {
            placeholder(name)
        }
    })
}
