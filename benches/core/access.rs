//! The cost of checking a token and a role, on SQLite. This is compiled as a module of `service`.

use serde_json::json;
use zeroize::Zeroizing;

use crate::service::{
    access::{Execute, Granted},
    editing::scopes,
    identity::sign_in,
    identity::tokens,
    operating::start::{Keeper, Location, Settings, start},
    sending::history::Retention,
};
use crate::{
    engine::{MasterKey, bench::Case},
    model::{Result, Role, Scope, json},
};

const ADMIN: &str = "fake-admin-token-for-the-benchmark";

struct Fresh;

impl Keeper for Fresh {
    fn master_key(&self, _: bool) -> Result<MasterKey> {
        MasterKey::parse(&MasterKey::generate())
    }

    fn admin_token(&self, _: bool) -> Result<Option<Zeroizing<String>>> {
        Ok(Some(ADMIN.to_owned().into()))
    }
}

pub fn access_case(directory: &std::path::Path) -> Case {
    let runtime = tokio::runtime::Runtime::new().expect("a runtime");
    let prepare = async {
        let settings = Settings {
            database: Location::Sqlite(directory.join("hushpost.db")),
            network: Default::default(),
            retention: Retention {
                days: 1,
                executions: 1,
            },
            rate_limit: 60_000,
            public_url: None,
        };
        let (app, _) = start(settings, &Fresh).await?;
        let admin = sign_in::by_token(&app, ADMIN).await?;
        let id = scopes::create_workspace(
            &app,
            &admin.clone().try_into()?,
            json::object(br#"{"name": "W"}"#)?,
        )
        .await?
        .meta
        .id;
        let wanted = json::from_deserializer(json!({"name": "CI", "role": "runner"}))?;
        let issued = json!(
            tokens::create_for_service(Granted::load(&app, &admin, id).await?, wanted).await?
        );
        Result::<_>::Ok((
            app,
            id,
            issued["token"].as_str().unwrap_or_default().to_owned(),
        ))
    };
    let (app, id, token) = runtime.block_on(prepare).expect("a new database");
    let check = move || {
        let granted = async {
            Granted::<Scope, Execute>::load(&app, &sign_in::by_token(&app, &token).await?, id).await
        };
        assert!(
            runtime
                .block_on(granted)
                .is_ok_and(|it| it.role == Role::Runner)
        );
    };
    (
        "Check a token, its credits and its role, and load the thing",
        0.2,
        Box::new(check),
    )
}
