//! The gateway: curl or an SDK uses a team's key by changing its base URL.

mod approvals;
mod calls;
mod long_bodies;
mod matching;
mod replies;
mod things;

use crate::support::*;

/// A project whose auth is the bound secret `key`, a gateway to its API, and a runner.
struct Scene {
    world: World,
    gateway: String,
    runner: Client,
}

impl Scene {
    fn new(allow: &str) -> Self {
        Self::on(World::new(), allow)
    }

    fn on(world: World, allow: &str) -> Self {
        world.bound_secret(&world.staging, "key", CANARY, &world.api.url);
        world.edit_project(json!({"auth": {"type": "bearer", "token": "{{key}}"}}));
        Self {
            gateway: world.gateway(json!({"allow": allow})),
            runner: world.member("runner"),
            world,
        }
    }

    /// Makes `GET /x` into `GET /gateway/ID/x`.
    fn through(&self, line: &str) -> String {
        line.replacen(' ', &format!(" /gateway/{}", self.gateway), 1)
    }

    #[track_caller]
    fn call(&self, line: &str) -> Answer {
        self.runner.raw(&self.through(line), &[], "")
    }

    fn edit_gateway(&self, changes: Value) {
        self.world
            .patch(&format!("/gateways/{}", self.gateway), changes);
    }

    /// The execution that an answer names, once it is in history.
    #[track_caller]
    fn stored(&self, execution: &str) -> Value {
        let line = format!("GET /executions/{execution}");
        eventually(|| self.world.answer(&line, "").status == 200);
        self.world.answer(&line, "").json()
    }
}

/// The status and the code of one of hushpost's own refusals.
fn refusal(answer: &Answer) -> (u16, &str) {
    (answer.status, answer.header("Hushpost-Error"))
}
