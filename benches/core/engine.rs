//! The engine's cases. This is compiled as a module of `engine`, whose stages are private.

use std::sync::Arc;

use super::{
    Engine, Keyring, Network, Outputs, Session, ValuesAsk, plan::Preparation, redact::Needles,
    resolve::View,
};
use crate::model::{
    Bundle, Folder, Library, MASK, Project, Request, Row, SavedRequest, Scope, StoredValue, Tree,
    Variable, VariableOptions, Workspace,
};

/// A name, a budget in milliseconds, and the work, which checks its own result.
pub type Case = (&'static str, f64, Box<dyn FnMut()>);

pub fn engine_cases() -> Vec<Case> {
    vec![
        (
            "Resolve a request among 1,000 definitions, 50 of them secrets",
            1.0,
            resolve(),
        ),
        ("Redact 1 MiB of JSON for 20 secrets", 10.0, redact()),
        (
            "Resolve 10,000 tagged values over 5 libraries",
            20.0,
            tagged(),
        ),
    ]
}

fn session(bundle: Bundle) -> Session {
    Session::new(
        Arc::new(Tree::new(bundle).expect("it has a workspace")),
        String::new(),
        Outputs::default(),
    )
}

fn plain(scope: &Scope, name: String, value: String, tags: Vec<String>) -> Variable {
    Variable {
        value: StoredValue::Plain(value),
        ..Variable::new(
            scope.meta.id,
            name,
            VariableOptions {
                tags,
                ..VariableOptions::default()
            },
        )
    }
}

fn resolve() -> Box<dyn FnMut()> {
    let (keyring, workspace) = (Keyring::ephemeral(), Scope::new(None, Workspace::default()));
    let project = Scope::new(Some(&workspace.meta), Project::default());
    let folder = Scope::new(Some(&project.meta), Folder::default());
    let request = Request {
        url: "https://api.example.test/{{v14}}/{{v501}}".into(),
        headers: vec![
            Row::new("X-Key", "{{v20}}"),
            Row::new("X-Nested", "{{v999}}"),
        ],
        folder_id: Some(folder.meta.id),
        ..Request::default()
    };
    let request = Scope::new(Some(&project.meta), request)
        .narrow()
        .expect("a request");
    let scopes = vec![workspace, project, folder];
    let variable = |n: usize| {
        let text = if n % 5 < 2 {
            format!("value-{n}")
        } else {
            format!("{{{{v{}}}}}-x", n - 1)
        };
        let mut variable = plain(&scopes[n % 3], format!("v{n}"), text, Vec::new());
        if n.is_multiple_of(20) {
            variable.value =
                StoredValue::Secret(keyring.seal(&format!("fake-secret-{n}").into(), variable.id));
        }
        variable
    };
    let variables = (0..1_000).map(variable).collect();
    let (session, saved) = (
        session(Bundle { scopes, variables }),
        SavedRequest {
            request,
            variables: Vec::new(),
        },
    );
    Box::new(move || {
        let preparation = Preparation {
            keyring: &keyring,
            session: &session,
            from: session.viewpoint(&saved),
            draws: &session.draws(),
        };
        let fields = &saved.request.fields;
        let plan = preparation
            .resolve(|resolver| preparation.prepare(resolver, fields, &fields.auth).0.plan());
        assert_eq!(
            plan.expect("a plan").url.path(),
            "/value-11-x-x-x/value-501"
        );
    })
}

fn redact() -> Box<dyn FnMut()> {
    let secret = |n: usize| {
        format!(
            "fake/{}+key",
            uuid::Uuid::from_u128(
                (n as u128 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835)
            )
        )
    };
    let row = |n: usize| {
        serde_json::json!({
            "id": uuid::Uuid::from_u128((n as u128).wrapping_mul(0xC2B2_AE3D_27D4_EB4F_1656_67B1_9E37_79F9)),
            "name": format!("Item {n}, 27\" wide"), "url": format!("https://api.example.test/items/{n}?q=a%20b&page=2"),
            "price": n * 7, "tags": ["new", "sale"], "note": if n < 20 { secret(n) } else { "Nothing to add here.".into() },
        })
    };
    let mut text = String::from("[");
    for n in 0.. {
        text += &format!("{},", row(n));
        if text.len() >= 1 << 20 {
            break;
        }
    }
    text += "null]";
    Box::new(move || {
        let mut needles = Needles::default();
        (0..20).for_each(|n| needles.add_secret(&secret(n)));
        assert_eq!(
            needles.build().redact(&text, View::Stored)[..10_000]
                .matches(MASK)
                .count(),
            20
        );
    })
}

fn tagged() -> Box<dyn FnMut()> {
    let mut scopes = vec![Scope::new(None, Workspace::default())];
    for n in 0..5 {
        let parent_id = Some(scopes[n].meta.id).filter(|_| n > 0);
        scopes.push(Scope::new(
            Some(&scopes[0].meta),
            Library {
                parent_id,
                ..Library::default()
            },
        ));
    }
    let variable = |n: usize| {
        let tags = vec![format!("Region/r{}", n % 2), format!("Tenant/t{}", n % 5)];
        plain(
            &scopes[1 + n / 3 % 5],
            format!("v{}", n / 10),
            format!("value-{n}"),
            tags,
        )
    };
    let (variables, libraries) = (
        (0..10_000).map(variable).collect(),
        Some(vec![scopes[5].meta.id]),
    );
    let mut session = session(Bundle { scopes, variables });
    session.tags = vec!["Region/r1".into(), "Tenant/t3".into()];
    let ask = ValuesAsk {
        libraries,
        names: Default::default(),
        substitute: true,
        reveal: false,
        explain: false,
    };
    let engine = Engine::new(Keyring::ephemeral(), Network::default());
    Box::new(move || {
        let values = engine
            .winners(&session, &ask)
            .0
            .into_values()
            .expect("all resolve");
        assert!(crate::model::json::text(&values).contains(r#""v999":"value-9993""#));
    })
}
