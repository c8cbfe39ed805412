//! Calls every route of the OpenAPI document as nobody, as an outsider and as each role.

use std::collections::BTreeSet;

use super::{
    calls::Call,
    routes::{GROUPS, Takes},
    team::{Role, Team},
};
use crate::support::*;

#[test]
fn the_walk_lists_exactly_the_routes_of_the_document() {
    let server = Server::start(&Home::sqlite(), &[], &[]);
    let mut documented = BTreeSet::new();
    for (path, operations) in server.get("/openapi.json")["paths"].as_object().unwrap() {
        let path = path.strip_prefix("/api/v1").unwrap();
        for method in operations.as_object().unwrap().keys() {
            documented.insert(format!("{} {path}", method.to_uppercase()));
        }
    }

    let mut listed = BTreeSet::new();
    for group in GROUPS {
        listed.extend(group.routes.iter().map(|route| route.to_string()));
    }

    let differing: Vec<_> = documented.symmetric_difference(&listed).collect();
    assert!(
        differing.is_empty(),
        "these are in only one of the document and routes.rs: {differing:#?}"
    );
}

#[test]
fn every_route_allows_those_with_the_right_and_refuses_all_others() {
    let team = Team::new();
    let mut cases = Vec::new();
    for group in GROUPS {
        for route in group.routes {
            cases.push(case(*route, *route, group.takes));
        }
    }
    check_cases(cases, |route, takes| walk(&team, route, takes));
}

#[derive(Clone, Copy)]
enum Visitor {
    Outsider,
    Member(Role),
}

enum Verdict {
    Allowed,
    Refused(u16),
}

fn verdict(takes: Takes, visitor: Visitor) -> Verdict {
    match (takes, visitor) {
        (Takes::Nothing | Takes::AnyCredential, _) => Verdict::Allowed,
        // An outsider is not told that the thing exists.
        (Takes::Role(_), Visitor::Outsider) => Verdict::Refused(404),
        (Takes::Role(least), Visitor::Member(role)) if role >= least => Verdict::Allowed,
        (Takes::OwnerOfAnyWorkspace, Visitor::Outsider) => Verdict::Allowed,
        (Takes::OwnerOfAnyWorkspace, Visitor::Member(Role::Owner)) => Verdict::Allowed,
        _ => Verdict::Refused(403),
    }
}

fn walk(team: &Team, route: &str, takes: Takes) {
    // All who are refused make this one call, since a refusal leaves its thing as it was.
    let owners_call = Call::prepare(team, route, team.member(Role::Owner));

    let without_credential = owners_call.make_as(&team.world.anonymous());
    if matches!(takes, Takes::Nothing) {
        assert_allowed(route, &without_credential, "nobody");
    } else {
        assert_refused(&without_credential, 401, "nobody");
        let impostor = team.world.with_token("fake-wrong-token");
        assert_refused(&owners_call.make_as(&impostor), 401, "a wrong token");
    }

    let mut visitors = vec![Visitor::Outsider];
    visitors.extend(Role::ALL.map(Visitor::Member));
    for visitor in visitors {
        let person = match visitor {
            Visitor::Outsider => &team.outsider,
            Visitor::Member(role) => team.member(role),
        };
        match verdict(takes, visitor) {
            Verdict::Refused(status) => {
                assert_refused(&owners_call.make_by(person), status, &person.email);
            }
            // A read, too, leaves its thing for the next visitor.
            Verdict::Allowed if route.starts_with("GET") => {
                assert_allowed(route, &owners_call.make_by(person), &person.email);
            }
            Verdict::Allowed => {
                let own_call = Call::prepare(team, route, person);
                assert_allowed(route, &own_call.make_by(person), &person.email);
            }
        }
    }

    if matches!(takes, Takes::Administrator) {
        assert_allowed(
            route,
            &owners_call.make_as(&team.world),
            "the administrator",
        );
    }
}

#[track_caller]
fn assert_allowed(route: &str, answer: &Answer, who: &str) {
    let status = answer.status;
    // The walk's executions have ended, and its calls are no WebSockets. Both are found only once
    // the caller has been let in.
    let was_let_in = match route {
        "POST /executions/{id}/cancel" | "POST /executions/{id}/messages" => status == 409,
        "GET /connector" => status == 400,
        // Its server has no provider.
        "GET /oidc/callback" | "GET /oidc/start" => status == 404,
        _ => (200..300).contains(&status),
    };
    assert!(was_let_in, "as {who}: {status} {}", answer.text());
}

#[track_caller]
fn assert_refused(answer: &Answer, status: u16, who: &str) {
    assert_eq!(answer.status, status, "as {who}: {:.300}", answer.text());
}
