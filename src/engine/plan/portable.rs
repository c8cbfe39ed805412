//! The view of a prepared request that another tool can send once the secrets are filled in.

use super::{
    Preparation, Prepared,
    auth::{Late, aws_scope},
    headers::{DEFAULTS, Field},
};
use crate::{
    engine::{
        Engine, Session,
        resolve::{Expansion, Resolved, View},
    },
    model::{
        Body, Header, LoginScheme, Portable, PortableBody, PortableLogin, PortablePart,
        SavedRequest, Uuid,
    },
};

fn show(text: &Resolved) -> String {
    text.masked(View::Portable)
}

impl Engine {
    /// As a preview does, it sends nothing and runs no script. An unresolved name stays as it was typed.
    pub fn portable(&self, session: &Session, saved: &SavedRequest) -> Portable {
        let request = &saved.request.fields;
        let preparation = Preparation {
            keyring: &self.keyring,
            session,
            from: session.viewpoint(saved),
            draws: &session.draws(),
        };
        preparation.resolve(|resolver| {
            let (prepared, _) =
                preparation.prepare(resolver, request, session.tree.auth(request).auth);
            let body = body(
                &request.body,
                &prepared,
                session,
                &mut Expansion::new(resolver),
            );
            prepared.portable(body)
        })
    }
}

fn body(
    body: &Body,
    prepared: &Prepared,
    session: &Session,
    expansion: &mut Expansion,
) -> PortableBody {
    // Never a path: the command must not read whatever file an imported collection named.
    let file = |id: Option<Uuid>, typed: &Option<String>| {
        let path = typed
            .as_ref()
            .or(id.and_then(|id| Some(&session.uploads.get(&id)?.name)));
        path.and_then(|path| path.rsplit(['/', '\\']).next())
            .filter(|it| !it.is_empty())
            .unwrap_or("file")
            .to_owned()
    };
    match (body, &prepared.body) {
        (Body::File(it), _) => PortableBody::File(file(it.file_id, &it.file_name)),
        (Body::Multipart { fields }, _) => {
            let mut text = |typed: &str| show(&expansion.text(typed));
            let parts = fields
                .iter()
                .filter(|part| part.is_live())
                .map(|part| PortablePart {
                    name: text(&part.name),
                    value: if part.is_file() {
                        file(part.file_id, &part.file_name)
                    } else {
                        text(&part.value)
                    },
                    is_file: part.is_file(),
                    content_type: match &part.content_type {
                        Some(typed) => Some(text(typed)).filter(|it| !it.is_empty()),
                        None => part
                            .file_id
                            .and_then(|id| Some(session.uploads.get(&id)?.content_type.clone())),
                    },
                });
            PortableBody::Parts(parts.collect())
        }
        (_, Some(payload)) => PortableBody::Text(payload.masked(View::Portable)),
        (_, None) => PortableBody::None,
    }
}

impl Prepared {
    fn portable(&self, body: PortableBody) -> Portable {
        let is_default = |field: &Field| {
            DEFAULTS
                .iter()
                .any(|(name, value)| field.is(name) && show(&field.value) == *value)
        };
        // The other tool makes these itself, from the login and from the parts.
        let is_derived = |field: &Field| {
            let basic = self.credentials.basic.is_some() || self.credentials.from_url;
            (basic && field.is("Authorization"))
                || (matches!(body, PortableBody::Parts(_)) && field.is("Content-Type"))
        };
        let own = self
            .headers
            .iter()
            .filter(|field| !is_default(field) && !is_derived(field));
        let mut headers: Vec<_> = own
            .map(|it| Header {
                name: show(&it.name),
                value: show(&it.value),
            })
            .collect();
        let login = |user, password, scheme| PortableLogin {
            user: show(user),
            password: show(password),
            scheme,
        };
        let login = match (&self.credentials.basic, &self.credentials.late) {
            (Some([user, password]), _) => Some(login(user, password, LoginScheme::Basic)),
            (_, Some(Late::Digest([user, password]))) => {
                Some(login(user, password, LoginScheme::Digest))
            }
            (_, Some(Late::Aws(fields))) => {
                let [access_key, secret_key, token, region, service] = &**fields;
                let token = Some(show(token)).filter(|token| !token.is_empty());
                headers.extend(token.map(|value| Header {
                    name: "X-Amz-Security-Token".into(),
                    value,
                }));
                let [region, service] = aws_scope(show(region).trim(), show(service).trim());
                Some(login(
                    access_key,
                    secret_key,
                    LoginScheme::Aws { region, service },
                ))
            }
            (_, Some(Late::OAuth(_))) => {
                headers.push(Header {
                    name: "Authorization".into(),
                    value: "Bearer {{accessToken}}".into(),
                });
                None
            }
            (None, None) => None,
        };
        Portable {
            method: self.method.to_string(),
            url: self.address.masked(View::Portable),
            compressed: self
                .headers
                .iter()
                .any(|field| field.is("Accept-Encoding") && is_default(field)),
            client_certificate: self.credentials.identity().is_some(),
            settings: self.settings,
            headers,
            login,
            body,
        }
    }
}
