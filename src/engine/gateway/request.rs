//! The request that a call to a gateway stands for.

use bytes::Bytes;
use sha2::{Digest, Sha256};

use super::{GatewayCall, GatewayRoutes, headers::comparable};
use crate::{
    engine::{
        parts::Field,
        variables::{Expansion, Variables, Viewpoint},
    },
    model::{
        Auth, Body, FileBody, KeyPlace, Notice, Request, Row, SavedRequest, Settings, TextBody,
        Thing, Upload, Uuid, credentials, limits, now, template,
    },
};

pub struct AsRequest {
    /// It has the id of the saved request that it matches, or else the gateway's.
    pub saved: SavedRequest,
    /// A body that is no text.
    pub upload: Option<Upload>,
    /// Why it may not go.
    pub refusal: Option<Notice>,
}

/// Where an auth goes, if that is not `Authorization`. A caller's text there would take its place.
struct AuthSlot {
    place: KeyPlace,
    name: String,
}

impl GatewayRoutes {
    pub(in crate::engine) fn request_for(
        &self,
        call: &GatewayCall,
        variables: &Variables,
        is_in_reach: &dyn Fn(Uuid) -> bool,
    ) -> AsRequest {
        let found = self.find(call, is_in_reach);
        let mut saved = match found {
            Ok(Some(matched)) => self.taken_from(matched, variables),
            Ok(None) => {
                let mut saved = self.of_folder(Auth::Inherit {});
                saved.request.fields.headers = self.secret_headers(&saved, variables);
                saved
            }
            Err(_) => self.of_folder(Auth::None {}),
        };

        let mut tail = call.tail.clone();
        let mut auth_header = None;
        match self.slot_of_auth(&saved, variables) {
            Some(AuthSlot {
                place: KeyPlace::Header,
                name,
            }) => auth_header = Some(name),
            Some(AuthSlot {
                place: KeyPlace::Query,
                name,
            }) => tail.drop_pairs(|given| given.name == name),
            None => {}
        }

        let request = &mut saved.request.fields;
        let teams_names: Vec<_> = request
            .headers
            .iter()
            .map(|row| row.name.as_str())
            .chain(auth_header.as_deref())
            .map(comparable)
            .collect();
        for header in &call.headers {
            if !teams_names.contains(&comparable(&header.name)) {
                request.headers.push(Row {
                    literal: true,
                    ..Row::new(&header.name, &header.value)
                });
            }
        }

        request.method = call.method.clone();
        request.url = self.gateway.fields.url.clone();
        request.url_tail = Some(tail);
        request.settings.use_cookies = false;
        request.settings.close_after = None;
        let upload = set_body(request, &call.body);
        AsRequest {
            saved,
            upload,
            refusal: found.err(),
        }
    }

    /// Of a saved request it takes the auth, the settings and the headers that hold a secret.
    fn taken_from(&self, matched: &SavedRequest, variables: &Variables) -> SavedRequest {
        let saved = &matched.request.fields;
        let request = Request {
            name: saved.name.clone(),
            folder_id: saved.folder_id,
            headers: self.secret_headers(matched, variables),
            auth: saved.auth.clone(),
            client_certificate: saved.client_certificate.clone(),
            settings: saved.settings,
            ..Request::default()
        };
        SavedRequest {
            request: Thing::from_parts(matched.request.meta.clone(), request),
            variables: matched.variables.clone(),
        }
    }

    /// Nobody has said how long such a call may take, so its caller decides by hanging up.
    fn of_folder(&self, auth: Auth) -> SavedRequest {
        let request = Request {
            name: self.gateway.fields.name.clone(),
            folder_id: self.gateway.fields.folder_id,
            auth,
            settings: Settings {
                timeout_ms: limits::TIMEOUT_MS,
                ..Settings::default()
            },
            ..Request::default()
        };
        SavedRequest {
            request: Thing::from_parts(self.gateway.meta.clone(), request),
            variables: Vec::new(),
        }
    }

    fn secret_headers(&self, matched: &SavedRequest, variables: &Variables) -> Vec<Row> {
        let holds_secret = |row: &&Row| {
            let names: Vec<_> = template::placeholder_names(&row.value).collect();
            // A login has yet to give the value, so its name is all that there is to go by.
            let needs_login = names
                .iter()
                .any(|name| variables.tree.login_for(name).is_some());
            let is_credential =
                credentials::looks_like_credential(&row.name) && !row.value.is_empty();
            needs_login
                || is_credential
                || (!names.is_empty() && self.expand(row, matched, variables).value.has_masked())
        };
        let whole = variables.tree.with_inherited_headers(matched);
        let live = whole
            .request
            .fields
            .headers
            .iter()
            .filter(|row| row.is_live());
        live.filter(holds_secret)
            .map(|row| Row::new(&row.name, &row.value))
            .collect()
    }

    fn slot_of_auth(&self, saved: &SavedRequest, variables: &Variables) -> Option<AuthSlot> {
        let slot = |place, typed: &str| {
            let field = self.expand(&Row::new(typed, ""), saved, variables);
            let name = field.name.expose().to_owned();
            Some(AuthSlot { place, name })
        };
        match variables.tree.auth(&saved.request.fields).auth {
            Auth::ApiKey(key) => slot(key.place, &key.name),
            Auth::Hmac(hmac) => slot(KeyPlace::Header, &hmac.header),
            _ => None,
        }
    }

    fn expand(&self, row: &Row, saved: &SavedRequest, variables: &Variables) -> Field {
        let from = Viewpoint::of_request(saved, self.gateway.fields.environments());
        variables.resolve_for_texts(&from, &[&row.name, &row.value], |resolver| {
            Field::expand(&row.name, &row.value, &mut Expansion::new(resolver))
        })
    }
}

/// Returns the upload that stands for a body which is no text. The caller's header gives the type.
fn set_body(request: &mut Request, bytes: &Bytes) -> Option<Upload> {
    let no_type = Some(String::new());
    if bytes.is_empty() {
        return None;
    }
    if let Ok(text) = str::from_utf8(bytes) {
        request.body = Body::Text(TextBody {
            literal: true,
            ..TextBody::new(text.to_owned(), no_type)
        });
        return None;
    }

    // A fingerprint takes an upload by its id, so that has to follow from the content.
    let digest = Sha256::digest(bytes);
    let id = Uuid::from_slice(&digest[..16]).expect("an id has 16 bytes");
    request.body = Body::File(FileBody {
        file_id: Some(id),
        file_name: None,
        content_type: no_type,
    });
    Some(Upload {
        id,
        project_id: Uuid::nil(),
        name: "from the caller".to_owned(),
        content_type: String::new(),
        size: bytes.len() as i64,
        created_at: now(),
        content: bytes.clone(),
    })
}
