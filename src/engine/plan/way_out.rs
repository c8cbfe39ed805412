//! Says beforehand that a request has no way to its target.

use super::{FilledRequest, Planner};
use crate::{
    engine::{
        http::{Refusal, allow_flag, not_connected},
        variables::{Findings, Trust},
    },
    model::{Code, Notice},
};

impl Planner<'_> {
    pub(super) fn check_way_out(
        &self,
        request: &FilledRequest,
        trust: Trust,
        findings: &mut Findings,
    ) {
        match self.connector {
            Some(connector) if connector.is_connected() => {}
            Some(_) => findings.fail(not_connected()),
            None => self.check_egress(request, trust, findings),
        }
    }

    fn check_egress(&self, request: &FilledRequest, trust: Trust, findings: &mut Findings) {
        // A preview must tell nothing of a secret host. The send refuses it all the same.
        let host = request.address.host();
        let Some(url) = request.url().filter(|_| !host.has_masked()) else {
            return;
        };
        let Some(refusal) = self.transport.foreseen_refusal(url) else {
            return;
        };

        let mut message = refusal.to_string();
        if refusal == Refusal::Private && trust == Trust::Editor {
            // History keeps this message, and never an override.
            let allow = allow_flag(url).filter(|_| host.is_plain());
            let allow = allow.as_deref().unwrap_or("[HOST:]PORT");
            message += &format!(
                " To send it from your own machine, run `hushpost connect --allow {allow}` there."
            );
        }
        findings.fail(Notice::new(Code::EgressDenied, message));
    }
}
