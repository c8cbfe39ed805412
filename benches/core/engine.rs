//! The engine's cases. This is compiled as a module of `engine`, whose stages are private.

use std::sync::Arc;

use serde_json::json;
use uuid::Uuid;

use super::{
    Engine, Keyring, Network, ValuesAsk,
    parts::Uploads,
    plan::Planner,
    redact::{KnownSecrets, View},
    secrets::Secrecy,
    variables::{Variables, Viewpoint},
};
use crate::model::{
    Bundle, Environments, Folder, Library, MASK, Project, Request, Row, SavedRequest, Scope,
    StoredValue, Tree, Variable, VariableOptions, Workspace,
};

pub struct Case {
    pub name: &'static str,
    pub budget_ms: f64,
    /// It checks its own result.
    pub work: Box<dyn FnMut()>,
}

pub fn engine_cases() -> Vec<Case> {
    vec![
        Case {
            name: "Resolve a request among 1,000 definitions, 50 of them secrets",
            budget_ms: 1.0,
            work: resolve_request(),
        },
        Case {
            name: "Redact 1 MiB of JSON for 20 secrets",
            budget_ms: 10.0,
            work: redact_json(),
        },
        Case {
            name: "Resolve 10,000 tagged values over 5 libraries",
            budget_ms: 20.0,
            work: resolve_tagged(),
        },
    ]
}

fn new_engine() -> Engine {
    Engine::new(Keyring::ephemeral(), Network::default())
}

fn variables_of(engine: &Engine, bundle: Bundle) -> Variables {
    let tree = Tree::new(bundle).expect("it has a workspace");
    Variables::new(engine.keyring.clone(), Arc::new(tree))
}

fn plain_variable(scope: &Scope, name: String, value: String) -> Variable {
    let mut variable = Variable::new(scope.meta.id, name, VariableOptions::default());
    variable.value = StoredValue::Plain(value);
    variable
}

fn resolve_request() -> Box<dyn FnMut()> {
    let engine = new_engine();
    let workspace = Scope::new(None, Workspace::default());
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
    let saved = SavedRequest {
        request: Scope::new(Some(&project.meta), request)
            .narrow()
            .expect("a request"),
        variables: Vec::new(),
    };

    let scopes = vec![workspace, project, folder];
    let variables = (0..1_000)
        .map(|number| numbered_variable(number, &scopes, &engine))
        .collect();
    let variables = variables_of(&engine, Bundle { scopes, variables });
    let uploads = Uploads::new();
    Box::new(move || {
        let planner = Planner {
            transport: &engine.transport,
            secret_stores: &engine.secret_stores,
            uploads: &uploads,
            confirmed: false,
            connector: None,
        };
        let request = &saved.request.fields;
        let from = Viewpoint::of_request(&saved, Environments::default());
        let prepared = planner.with_preparation(request, &variables, &from, |preparation| {
            preparation.prepare()
        });
        let plan = prepared.plan().expect("a plan").into_parts();
        assert_eq!(plan.request.url.path(), "/value-11-x-x-x/value-501");
    })
}

/// Three in five use the one before them, and one in twenty is a secret.
fn numbered_variable(number: usize, scopes: &[Scope], engine: &Engine) -> Variable {
    let text = if number % 5 < 2 {
        format!("value-{number}")
    } else {
        format!("{{{{v{}}}}}-x", number - 1)
    };
    let mut variable = plain_variable(&scopes[number % 3], format!("v{number}"), text);
    if number.is_multiple_of(20) {
        let secret = format!("fake-secret-{number}").into();
        variable.value = StoredValue::Secret(engine.keyring.seal(&secret, variable.id));
    }
    variable
}

fn redact_json() -> Box<dyn FnMut()> {
    let mut text = String::from("[");
    let mut number = 0;
    while text.len() < 1 << 20 {
        text += &format!("{},", json_row(number));
        number += 1;
    }
    text += "null]";

    Box::new(move || {
        let mut secrets = KnownSecrets::default();
        for number in 0..20 {
            secrets.add_secret(&numbered_secret(number), Secrecy::Marked);
        }
        let redacted = secrets.mask().redact(&text, View::Stored);
        assert_eq!(redacted[..10_000].matches(MASK).count(), 20);
    })
}

fn numbered_secret(number: usize) -> String {
    let scrambled = (number as u128 + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15_F39C_C060_5CED_C835);
    format!("fake/{}+key", Uuid::from_u128(scrambled))
}

/// The first 20 rows hold a secret.
fn json_row(number: usize) -> serde_json::Value {
    let scrambled = (number as u128).wrapping_mul(0xC2B2_AE3D_27D4_EB4F_1656_67B1_9E37_79F9);
    let note = if number < 20 {
        numbered_secret(number)
    } else {
        "Nothing to add here.".into()
    };
    json!({
        "id": Uuid::from_u128(scrambled),
        "name": format!("Item {number}, 27\" wide"),
        "url": format!("https://api.example.test/items/{number}?q=a%20b&page=2"),
        "price": number * 7,
        "tags": ["new", "sale"],
        "note": note,
    })
}

fn resolve_tagged() -> Box<dyn FnMut()> {
    let workspace = Scope::new(None, Workspace::default());
    let mut libraries: Vec<Scope> = Vec::new();
    for _ in 0..5 {
        let library = Library {
            parent_id: libraries.last().map(|parent| parent.meta.id),
            ..Library::default()
        };
        libraries.push(Scope::new(Some(&workspace.meta), library));
    }
    let ask = ValuesAsk {
        libraries: Some(vec![libraries[4].meta.id]),
        names: Default::default(),
        substitute: true,
        explain: false,
        reveal: None,
    };

    let mut bundle = Bundle::default();
    for number in 0..10_000 {
        let library = &libraries[number / 3 % 5];
        let mut variable = plain_variable(
            library,
            format!("v{}", number / 10),
            format!("value-{number}"),
        );
        variable.options.tags = vec![
            format!("Region/r{}", number % 2),
            format!("Tenant/t{}", number % 5),
        ];
        bundle.variables.push(variable);
    }
    bundle.scopes.push(workspace);
    bundle.scopes.extend(libraries);
    let mut variables = variables_of(&new_engine(), bundle);
    variables.tags = vec!["Region/r1".into(), "Tenant/t3".into()];

    Box::new(move || {
        let flat = variables.flat_values(Environments::default(), &ask);
        let values = flat.winners.into_values().expect("all resolve");
        assert!(crate::model::json::text(&values).contains(r#""v999":"value-9993""#));
    })
}
