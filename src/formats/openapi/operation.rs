//! Makes the request for one operation.

use serde_json::Value;

use super::{body, context::Context, media, parameters, path, security::Security, servers};
use crate::{
    formats::{
        draft::Node,
        lenient::{entries, first_text},
        wire,
    },
    model::{Request, Result, Row},
};

pub struct Operation<'a> {
    pub method: String,
    pub path: &'a str,
    /// The path's own object, which holds what its operations share.
    pub item: &'a Value,
    pub fields: &'a Value,
}

impl<'a> Operation<'a> {
    pub fn label(&self) -> String {
        format!("{} {}", self.method, self.path)
    }

    pub fn read(&self, project_security: &Security, context: &mut Context<'a>) -> Result<Node> {
        let mut request = self.empty_request();
        self.add_parameters_and_body(&mut request, context)?;
        if wire::header(&request.headers, "Accept").is_none() {
            let accept = media::accept_header(self.fields, context);
            request.headers.extend(accept);
        }
        self.add_security(&mut request, project_security, context)?;
        join_cookies(&mut request.headers);

        let mut variables = path::set_url(&mut request, self.path);
        if let Some(server) = self.own_server() {
            variables.extend(servers::variables(server, context)?);
        }
        if entries(&self.fields["callbacks"]).next().is_some() {
            context
                .reading
                .warn("its callbacks are calls from the API, so they are skipped.");
        }

        let mut node = Node::new(request);
        node.variables = variables;
        Ok(node)
    }

    fn empty_request(&self) -> Request {
        let name = first_text([&self.fields["summary"], &self.fields["operationId"]]);
        let description = first_text([&self.fields["description"], &self.item["description"]]);
        Request {
            name: name.unwrap_or_else(|| self.label()),
            description: description.unwrap_or_default(),
            method: self.method.clone(),
            operation_id: first_text([&self.fields["operationId"]]),
            deprecated: self.fields["deprecated"] == true,
            ..Request::default()
        }
    }

    fn add_parameters_and_body(
        &self,
        request: &mut Request,
        context: &mut Context<'a>,
    ) -> Result<()> {
        let mut in_body = Vec::new();
        for parameter in parameters::of(self, context)? {
            if matches!(parameters::location(parameter), "body" | "formData") {
                in_body.push(parameter);
            } else {
                parameters::add(parameter, request, context)?;
            }
        }

        request.body = if in_body.is_empty() {
            body::from_request_body(self.fields, context)?
        } else {
            body::from_parameters(self.fields, &in_body, context)?
        };
        Ok(())
    }

    fn add_security(
        &self,
        request: &mut Request,
        project_security: &Security,
        context: &mut Context<'a>,
    ) -> Result<()> {
        let Some(alternatives) = self.fields.get("security") else {
            project_security.add_keys(request);
            return Ok(());
        };

        let security = Security::read(alternatives, context)?;
        security.add_keys(request);
        if security.auth != project_security.auth {
            request.auth = security.auth;
        }
        Ok(())
    }

    fn own_server(&self) -> Option<&'a Value> {
        let of_path = self.item["servers"].get(0);
        self.fields["servers"].get(0).or(of_path)
    }
}

/// Parameters and keys each add a `Cookie` header, and a request may send only one.
fn join_cookies(headers: &mut Vec<Row>) {
    let mut cookies = Vec::new();
    let mut descriptions = Vec::new();
    for row in headers.extract_if(.., |row| row.enabled && row.name == "Cookie") {
        cookies.push(row.value);
        descriptions.push(row.description);
    }
    descriptions.retain(|description| !description.is_empty());

    if !cookies.is_empty() {
        headers.push(Row {
            description: descriptions.join("\n"),
            ..Row::new("Cookie", cookies.join("; "))
        });
    }
}
