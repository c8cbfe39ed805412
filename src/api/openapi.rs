//! The OpenAPI document. The routes and their types give every schema. This file adds only what all
//! operations share: the credential, the ids in a path, and the form of a refusal.

use std::sync::LazyLock;

use utoipa::{
    IntoParams, OpenApi as _, PartialSchema, ToSchema,
    openapi::{
        Content, InfoBuilder, KnownFormat, ObjectBuilder, OpenApi, Ref, RefOr, Required, Response,
        ResponseBuilder, SchemaFormat, SecurityRequirement, Type,
        path::{Operation, Parameter, ParameterBuilder, ParameterIn, PathItem},
        security::{Http, HttpAuthScheme, SecurityScheme},
    },
};

use super::problem::Problem;
use crate::{
    model::{Meta, ResponseHead, Started},
    service::{Expected, sending::runs::RunFields},
};

const SECURITY_SCHEME: &str = "token";

/// Raw bytes, in a body.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub(super) struct Binary(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

/// The schemas that no route names. Clients made from the first release's document refer to
/// `Meta` and `RunFields`.
#[derive(utoipa::OpenApi)]
#[openapi(components(schemas(Problem, Meta, RunFields, Started, ResponseHead)))]
struct OtherSchemas;

impl IntoParams for Expected {
    fn into_params(_: impl Fn() -> Option<ParameterIn>) -> Vec<Parameter> {
        let about = "The revision that this expects to replace, in quotes. A stale one is 412.";
        let header = ParameterBuilder::new()
            .name("If-Match")
            .parameter_in(ParameterIn::Header)
            .required(Required::False)
            .description(Some(about))
            .schema(Some(String::schema()));
        vec![header.build()]
    }
}

pub fn document() -> &'static str {
    static DOCUMENT: LazyLock<String> = LazyLock::new(|| {
        let text = build().to_pretty_json();
        text.expect("an OpenAPI document has only text keys") + "\n"
    });
    &DOCUMENT
}

fn build() -> OpenApi {
    let mut document = super::routes().into_openapi();
    document.merge(OtherSchemas::openapi());
    document.info = InfoBuilder::new()
        .title("hushpost")
        .description(Some(
            "A self-hosted API client for teams: use a secret without ever seeing it",
        ))
        .version(env!("CARGO_PKG_VERSION"))
        .build();
    require_token(&mut document);

    for (path, item) in &mut document.paths.paths {
        for operation in operations(item) {
            add_path_ids(operation, path);
            add_outcomes(operation);
        }
    }
    document
}

fn require_token(document: &mut OpenApi) {
    let bearer = SecurityScheme::Http(Http::new(HttpAuthScheme::Bearer));
    let components = document.components.get_or_insert_default();
    components.add_security_scheme(SECURITY_SCHEME, bearer);

    let no_scopes: [&str; 0] = [];
    document.security = Some(vec![SecurityRequirement::new(SECURITY_SCHEME, no_scopes)]);
}

fn operations(item: &mut PathItem) -> impl Iterator<Item = &mut Operation> {
    let methods = [
        &mut item.get,
        &mut item.post,
        &mut item.put,
        &mut item.patch,
        &mut item.delete,
    ];
    methods.into_iter().flatten()
}

/// Every parameter in a path is an id, but for a revision.
fn add_path_ids(operation: &mut Operation, path: &str) {
    let mut parameters = Vec::new();
    for segment in path.split('/') {
        if segment.starts_with('{') {
            let name = segment.trim_matches(['{', '}']);
            parameters.push(RefOr::T(path_id(name)));
        }
    }

    parameters.extend(operation.parameters.take().unwrap_or_default());
    operation.parameters = Some(parameters);
}

fn path_id(name: &str) -> Parameter {
    let schema = if name == "revision" {
        ObjectBuilder::new().schema_type(Type::Integer)
    } else {
        ObjectBuilder::new()
            .schema_type(Type::String)
            .format(Some(SchemaFormat::KnownFormat(KnownFormat::Uuid)))
    };

    ParameterBuilder::new()
        .name(name)
        .parameter_in(ParameterIn::Path)
        .required(Required::True)
        .schema(Some(schema))
        .build()
}

/// A route lists only its success, and OpenAPI 3.1 wants a description of each response.
fn add_outcomes(operation: &mut Operation) {
    let responses = &mut operation.responses.responses;
    for response in responses.values_mut() {
        if let RefOr::T(success) = response {
            success.description = "Done.".into();
        }
    }
    responses.insert("default".into(), RefOr::T(refusal()));
}

fn refusal() -> Response {
    let problem = Content::new(Some(Ref::from_schema_name(Problem::name())));
    ResponseBuilder::new()
        .description("Refused.")
        .content("application/problem+json", problem)
        .build()
}
