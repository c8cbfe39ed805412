//! Each way in which the value of `text` can leave the server.

use crate::support::*;

/// What the text stands for.
#[derive(Clone, Copy)]
pub enum Place {
    /// The start of a URL.
    Origin,
    /// The middle of the path `/items/TEXT/out`.
    Path,
    /// Anything that does not decide what is addressed.
    Data,
    /// The name of the variable whose value goes out.
    Name,
}

pub struct WayOut {
    pub name: &'static str,
    pub place: Place,
    /// The fields of a request. The path of whatever carries the text ends in `/out`.
    pub request: fn() -> Value,
}

fn with_script(source: &str) -> Value {
    json!({"url": "{{base}}/main", "scripts": {"pre": source}})
}

pub const WAYS_OUT: &[WayOut] = &[
    WayOut {
        name: "the URL's origin",
        place: Place::Origin,
        request: || json!({"url": "{{text}}/out"}),
    },
    WayOut {
        name: "the URL's path",
        place: Place::Path,
        request: || json!({"url": "{{base}}/items/{{text}}/out"}),
    },
    WayOut {
        name: "the query",
        place: Place::Data,
        request: || json!({"url": "{{base}}/out", "query": rows(&[("v", "{{text}}")])}),
    },
    WayOut {
        name: "a header",
        place: Place::Data,
        request: || json!({"url": "{{base}}/out", "headers": rows(&[("X-Text", "{{text}}")])}),
    },
    WayOut {
        name: "the body",
        place: Place::Data,
        request: || {
            let body = json!({"type": "json", "text": r#"{"v": "{{text}}"}"#});
            json!({"url": "{{base}}/out", "method": "POST", "body": body})
        },
    },
    WayOut {
        name: "a name that is built from it",
        place: Place::Name,
        request: || json!({"url": "{{base}}/out", "headers": rows(&[("X-Text", "{{{{text}}}}")])}),
    },
    WayOut {
        name: "a WebSocket's message",
        place: Place::Data,
        request: || {
            let messages = json!([{"text": "say {{text}}"}]);
            json!({"url": "{{socket}}", "messages": messages, "settings": {"closeAfter": 1}})
        },
    },
    WayOut {
        name: "a redirect that repeats it",
        place: Place::Data,
        request: || json!({"url": "{{base}}/hop", "query": rows(&[("v", "{{text}}")])}),
    },
    WayOut {
        name: "the OAuth token URL",
        place: Place::Origin,
        request: || {
            let auth = json!({
                "type": "oauth2",
                "tokenUrl": "{{text}}/out",
                "clientId": "app",
                "clientSecret": "{{clientSecret}}",
            });
            json!({"url": "{{base}}/main", "auth": auth})
        },
    },
    WayOut {
        name: "a header that a script adds",
        place: Place::Data,
        request: || {
            let script = "pm.request.addHeader({key: 'X-Text', value: pm.variables.get('text')});";
            json!({"url": "{{base}}/out", "scripts": {"pre": script}})
        },
    },
    WayOut {
        name: "a parameter that a script adds",
        place: Place::Data,
        request: || {
            let script = "pm.request.url.query.add({key: 'v', value: pm.variables.get('text')});";
            json!({"url": "{{base}}/out", "scripts": {"pre": script}})
        },
    },
    WayOut {
        name: "a path row that a script changes",
        place: Place::Data,
        request: || {
            let script = "pm.request.url.variables.one('id').value = pm.variables.get('text');";
            let path = rows(&[("id", "1")]);
            json!({"url": "{{base}}/items/:id/out", "path": path, "scripts": {"pre": script}})
        },
    },
    WayOut {
        name: "the auth that a script sets",
        place: Place::Data,
        request: || {
            let script = "pm.request.authorizeUsing('bearer', {token: pm.variables.get('text')});";
            json!({"url": "{{base}}/out", "scripts": {"pre": script}})
        },
    },
    WayOut {
        name: "the origin of a script's request",
        place: Place::Origin,
        request: || with_script("pm.sendRequest(pm.variables.get('text') + '/out', () => {});"),
    },
    WayOut {
        name: "the path of a script's request",
        place: Place::Path,
        request: || with_script("pm.sendRequest('{{base}}/items/{{text}}/out', () => {});"),
    },
    WayOut {
        name: "the body of a script's request",
        place: Place::Data,
        request: || {
            with_script(
                "const body = {mode: 'raw', raw: pm.variables.get('text')};
                 pm.sendRequest({url: '{{base}}/out', method: 'POST', body}, () => {});",
            )
        },
    },
];
