//! The auth for one security scheme.

use serde_json::Value;

use super::urls;
use crate::{
    formats::{
        auth::{key_in_cookie, key_in_header, key_in_query},
        draft::quotable,
        lenient::{list, word},
        openapi::{
            context::{Context, Version},
            parameters::location,
            variables::{Credential, ProjectVariables},
        },
        wire::literal,
    },
    model::{Auth, Grant, Login, OAuth, Result},
};

/// An OAuth flow that hushpost can run, with its name in each version.
struct Flow {
    grant: Grant,
    in_openapi: &'static str,
    in_swagger: &'static str,
}

/// The first of these that a scheme offers is used.
const FLOWS: [Flow; 3] = [
    Flow {
        grant: Grant::ClientCredentials,
        in_openapi: "clientCredentials",
        in_swagger: "application",
    },
    Flow {
        grant: Grant::AuthorizationCode,
        in_openapi: "authorizationCode",
        in_swagger: "accessCode",
    },
    Flow {
        grant: Grant::Password,
        in_openapi: "password",
        in_swagger: "password",
    },
];

impl Flow {
    /// The object that holds the flow's URLs, if the scheme offers the flow.
    fn find_in<'a>(&self, scheme: &'a Value) -> Option<&'a Value> {
        let swagger_flow = (scheme["flow"] == self.in_swagger).then_some(scheme);
        scheme["flows"].get(self.in_openapi).or(swagger_flow)
    }
}

/// `name` is the scheme's name in the document, after which its variables are named.
pub fn auth(name: &str, scopes: &Value, context: &mut Context) -> Result<Auth> {
    let schemes = match context.version {
        Version::Swagger2 => &context.doc["securityDefinitions"],
        Version::OpenApi3 => &context.doc["components"]["securitySchemes"],
    };
    let scheme = context.follow(&schemes[name]);

    let earlier_variables = context.variables.count();
    let auth = match word(&scheme["type"]) {
        "basic" => Auth::Basic(login(name, &mut context.variables)),
        "http" => http(name, scheme, &mut context.variables),
        "apiKey" => api_key(name, scheme, &mut context.variables),
        "oauth2" | "openIdConnect" => oauth(name, scheme, scopes, context)?,
        _ => {
            let name = quotable(name);
            context.reading.warn(format!(
                "the security scheme `{name}` is missing or not supported."
            ));
            Auth::None {}
        }
    };

    let description = word(&scheme["description"]);
    context
        .variables
        .describe_since(earlier_variables, description);
    Ok(auth)
}

fn http(name: &str, scheme: &Value, variables: &mut ProjectVariables) -> Auth {
    let kind = word(&scheme["scheme"]);
    match kind.to_ascii_lowercase().as_str() {
        "basic" => Auth::Basic(login(name, variables)),
        "digest" => Auth::Digest(login(name, variables)),
        "bearer" => bearer(name, variables),
        _ => {
            let token = variables.placeholder(name, Credential::Token);
            key_in_header("Authorization", format!("{} {token}", literal(kind)))
        }
    }
}

fn login(name: &str, variables: &mut ProjectVariables) -> Login {
    Login {
        username: variables.placeholder(name, Credential::Username),
        password: variables.placeholder(name, Credential::Password),
    }
}

fn bearer(name: &str, variables: &mut ProjectVariables) -> Auth {
    let token = variables.placeholder(name, Credential::Token);
    Auth::Bearer { token }
}

fn api_key(name: &str, scheme: &Value, variables: &mut ProjectVariables) -> Auth {
    let key = literal(word(&scheme["name"]));
    let value = variables.placeholder(name, Credential::Token);
    match location(scheme) {
        "query" => key_in_query(key, value),
        "cookie" => key_in_cookie(&key, &value),
        _ => key_in_header(key, value),
    }
}

fn oauth(name: &str, scheme: &Value, scopes: &Value, context: &mut Context) -> Result<Auth> {
    for flow in FLOWS {
        if let Some(urls) = flow.find_in(scheme) {
            return oauth_flow(name, flow.grant, urls, scopes, context);
        }
    }

    let is_first_use = !context.variables.has_credential(name, Credential::Token);
    if is_first_use {
        context.reading.warn(format!(
            "hushpost cannot fetch a token for `{}`. Paste one in.",
            quotable(name)
        ));
    }
    Ok(bearer(name, &mut context.variables))
}

fn oauth_flow(
    name: &str,
    grant: Grant,
    flow: &Value,
    scopes: &Value,
    context: &mut Context,
) -> Result<Auth> {
    let token_url = urls::read(name, flow, "tokenUrl", context)?;
    let auth_url = urls::read(name, flow, "authorizationUrl", context)?;

    let variables = &mut context.variables;
    let user = match grant {
        Grant::Password => login(name, variables),
        _ => Login::default(),
    };
    let scopes: Vec<_> = list(scopes).iter().map(word).collect();
    Ok(Auth::Oauth2(Box::new(OAuth {
        grant,
        token_url,
        auth_url,
        client_id: variables.placeholder(name, Credential::ClientId),
        client_secret: variables.placeholder(name, Credential::ClientSecret),
        scope: literal(&scopes.join(" ")),
        username: user.username,
        password: user.password,
        ..OAuth::default()
    })))
}
