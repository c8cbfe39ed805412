//! The one request that a call is about, saved or not, and the session in which it is shown or sent.

use super::{call::Call, session};
use crate::{
    engine::Session,
    model::{
        Error, Gateway, Kind, Request, Result, SavedRequest, Scope, Settings, Thing, json, require,
    },
    service::{
        access::{Access, Edit, Execute, Granted, Permission},
        editing::links,
    },
};

const UNSAVED_NAME: &str = "Unsaved request";

pub struct Target<P> {
    access: Access<P>,
    saved: SavedRequest,
    pub call: Call,
}

/// A request with its inputs filled in, and all that it will read.
pub struct Opened<P> {
    pub access: Access<P>,
    pub saved: SavedRequest,
    pub session: Session,
}

impl<P: Permission> Target<P> {
    /// The fields of the call's draft take the place of the saved ones.
    pub async fn saved(granted: Granted<Thing<Request>, P>, mut call: Call) -> Result<Self> {
        require!(!call.private, "`private` is only for an unsaved request.");
        let (request, access) = granted.into_parts();
        let saved = session::load_request(&access, request, call.draft.take()).await?;
        Ok(Self {
            access,
            saved,
            call,
        })
    }

    /// The call's draft, as if it stood in a project or a folder. It takes that scope's id.
    pub async fn unsaved(granted: Granted<Scope, P>, mut call: Call) -> Result<Self> {
        let (scope, access) = granted.into_parts();
        access.upgrade::<Edit>("An unsaved request")?;
        let folder_id = match scope.meta.kind {
            Kind::Project => None,
            Kind::Folder => Some(scope.meta.id),
            _ => {
                return Err(Error::Invalid(
                    "An unsaved request stands in a project or a folder.".into(),
                ));
            }
        };
        let Some(mut draft) = call.draft.take() else {
            return Err(Error::Invalid(
                "`draft` is required: the request's fields.".into(),
            ));
        };

        Settings::choose_redirect_method(&mut draft);
        let mut fields: Request = json::fields(draft)?;
        fields.folder_id = folder_id;
        if fields.name.is_empty() {
            fields.name = UNSAVED_NAME.to_owned();
        }
        let mut request = Thing::from_parts(scope.meta, fields).widen();
        request.fields.check()?;
        links::check(access.app.store.read(), &access, &request).await?;

        let saved = SavedRequest {
            request: request.narrow().ok_or(Error::Internal)?,
            variables: Vec::new(),
        };
        Ok(Self {
            access,
            saved,
            call,
        })
    }

    /// A GET of a gateway's own URL, under its environments and with its folder's auth.
    pub fn of_gateway(granted: Granted<Thing<Gateway>, P>) -> Self {
        let (gateway, access) = granted.into_parts();
        let fields = Request {
            url: gateway.fields.url,
            folder_id: gateway.fields.folder_id,
            workspace_environment_id: gateway.fields.workspace_environment_id,
            project_environment_id: gateway.fields.project_environment_id,

            ..Request::default()
        };
        let saved = SavedRequest {
            request: Thing::from_parts(gateway.meta, fields),
            variables: Vec::new(),
        };
        Self {
            access,
            saved,
            call: Call::default(),
        }
    }

    pub async fn open_to_show(mut self) -> Result<Opened<P>> {
        let inputs = std::mem::take(&mut self.call.inputs);
        let mut session = session::open_to_show(&self.access, self.call, &self.saved).await?;
        session
            .take_inputs(&self.access.app.engine, &mut self.saved, inputs)
            .await;
        Ok(Opened {
            access: self.access,
            saved: self.saved,
            session,
        })
    }
}

impl Target<Execute> {
    pub async fn open_to_send(mut self) -> Result<Opened<Execute>> {
        let inputs = std::mem::take(&mut self.call.inputs);
        let requests = std::slice::from_ref(&self.saved);
        let mut session = session::open_to_send(&self.access, self.call, requests).await?;
        session
            .take_inputs(&self.access.app.engine, &mut self.saved, inputs)
            .await;
        Ok(Opened {
            access: self.access,
            saved: self.saved,
            session,
        })
    }
}
