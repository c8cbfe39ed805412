//! The cost of checking a token and a role, on SQLite. This is compiled as a module of `service`.

use std::path::Path;

use zeroize::Zeroizing;

use crate::{
    engine::{MasterKey, bench::Case},
    model::{Result, Role, Scope, Uuid, json},
    service::{
        App,
        access::{Execute, Granted, Person},
        editing::scopes,
        identity::{
            credentials,
            tokens::{self, NewToken},
        },
        operating::{
            housekeeping::Retention,
            start::{IfMissing, KeySource, Location, Settings, start},
        },
    },
};

const ADMIN_TOKEN: &str = "fake-admin-token-for-the-benchmark";
const BUDGET_MS: f64 = 0.2;

pub fn access_case(directory: &Path) -> Case {
    let runtime = tokio::runtime::Runtime::new().expect("a runtime");
    let fixture = runtime.block_on(Fixture::new(directory));
    let fixture = fixture.expect("a new database");

    let check = move || {
        let role = runtime.block_on(fixture.check_access());
        assert_eq!(role.ok(), Some(Role::Runner));
    };
    Case {
        name: "Check a token, its credits and its role, and load the thing",
        budget_ms: BUDGET_MS,
        work: Box::new(check),
    }
}

/// A new server with one workspace, and a runner's token for it.
struct Fixture {
    app: App,
    workspace_id: Uuid,
    token: Zeroizing<String>,
}

impl Fixture {
    async fn new(directory: &Path) -> Result<Self> {
        let settings = Settings {
            database: Location::Sqlite(directory.join("hushpost.db")),
            network: Default::default(),
            retention: Retention {
                days: 1,
                executions: 1,
                bytes: None,
                bin_days: 30,
            },
            memory_budget: 512 << 20,
            rate_limit: 60_000,
            public_url: None,
            approval_webhook: None,
            policy: Default::default(),
            sign_on_provider: None,
        };
        let app = start(settings, &ThrowawayKeys).await?.app;

        let administrator = Person::try_from(credentials::by_token(&app, ADMIN_TOKEN).await?)?;
        let fields = json::object(br#"{"name": "Benchmark"}"#)?;
        let workspace = scopes::create_workspace(&app, &administrator, fields).await?;
        let workspace_id = workspace.meta.id;

        let wanted = NewToken {
            name: "CI".into(),
            role: Some(Role::Runner),
            read_secrets: false,
            limits: None,
            expires_at: None,
        };
        let owned = Granted::load(&app, &administrator, workspace_id).await?;
        let issued = tokens::create_for_service(owned, wanted).await?;

        Ok(Self {
            app,
            workspace_id,
            token: issued.token,
        })
    }

    /// What every call does before its use case begins.
    async fn check_access(&self) -> Result<Role> {
        let caller = credentials::by_token(&self.app, &self.token).await?;
        let granted =
            Granted::<Scope, Execute>::load(&self.app, &caller, self.workspace_id).await?;
        Ok(granted.role)
    }
}

struct ThrowawayKeys;

impl KeySource for ThrowawayKeys {
    fn master_key(&self, _: IfMissing) -> Result<MasterKey> {
        MasterKey::parse(&MasterKey::generate())
    }

    fn admin_token(&self, _: IfMissing) -> Result<Option<Zeroizing<String>>> {
        Ok(Some(ADMIN_TOKEN.to_owned().into()))
    }
}
