//! A session's part in a call to a gateway.

use super::{Audience, Session};
use crate::{
    engine::{
        Engine,
        gateway::{AsRequest, GatewayCall, GatewayRoutes},
        redact::Record,
        send::Relay,
    },
    model::{Gateway, SavedRequest, Thing, Uuid},
};

impl Session {
    /// The session must have no outputs. `requests` are those in the gateway's folder.
    pub fn gateway_routes(
        &self,
        gateway: Thing<Gateway>,
        requests: Vec<SavedRequest>,
    ) -> GatewayRoutes {
        GatewayRoutes::new(gateway, requests, &self.variables)
    }

    /// The request that a call stands for. If the gateway does not allow it, its execution is blocked.
    ///
    /// `is_in_reach` takes the id of a request, or the gateway's for all of its folder.
    pub fn take_gateway_call(
        &mut self,
        routes: &GatewayRoutes,
        call: &GatewayCall,
        is_in_reach: &dyn Fn(Uuid) -> bool,
    ) -> SavedRequest {
        let AsRequest {
            saved,
            upload,
            refusal,
        } = routes.request_for(call, &self.variables, is_in_reach);
        self.gateway_id = Some(routes.gateway_id());
        self.call_faults.extend(refusal);
        self.uploads
            .extend(upload.map(|upload| (upload.id, upload)));
        saved
    }

    /// Returns the records of the logins that it needed, and then its own.
    pub async fn relay(
        &mut self,
        engine: &Engine,
        saved: &SavedRequest,
        id: Uuid,
        relay: &Relay,
    ) -> Vec<Record> {
        let audience = Audience::Gateway { id, relay };
        let finished = self.execute_for(engine, saved, None, audience).await;
        finished.into_records()
    }
}
