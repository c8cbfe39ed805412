//! Memberships that follow from groups.

use super::*;

impl Company {
    /// Gives the mapping's path.
    fn map(&self, group: &str, role: &str) -> String {
        let path = self.in_workspace("group-mappings");
        let mapping = self.post(&path, json!({"group": group, "role": role}));
        format!("{path}/{}", mapping.id())
    }

    /// Signs on, and gives the role in the workspace.
    fn role_with(&self, groups: Value) -> Value {
        self.sign_on(json!({"groups": groups})).me()["roles"][&self.workspace].take()
    }

    fn member(&self) -> Value {
        self.items(&self.in_workspace("members"))[0].clone()
    }

    fn set_member(&self, fields: Value) {
        let user = self.items("/users")[0].id();
        let line = format!("PUT {}/{user}", self.in_workspace("members"));
        self.call(&line, fields, 200);
    }
}

#[test]
fn each_sign_on_adds_changes_and_removes_what_mappings_give() {
    let company = Company::new();
    company.map("leads", "owner");
    company.map("staff", "viewer");

    assert_eq!(company.role_with(json!(["staff", "other"])), "viewer");
    assert_eq!(company.role_with(json!(["staff"])), "viewer");
    assert_eq!(company.role_with(json!(["staff", "leads"])), "owner");
    assert_eq!(company.member()["group"], "leads");
    assert_eq!(company.role_with(json!(["LEADS"])), Value::Null);

    let set = company.audited("member.set");
    let newest_first = [
        "Developer as owner, by the group leads",
        "Developer as viewer, by the group staff",
    ];
    assert_eq!(set.each("targetName"), json!(newest_first));
    let removed = company.audited("member.remove");
    assert_eq!(removed.each("actor"), json!(["Single sign-on"]));
}

#[test]
fn no_claim_means_no_groups_and_other_credentials_lose_the_access_too() {
    let company = Company::new();
    company.map("staff", "editor");
    let session = company.sign_on(json!({"groups": ["staff"]})).session();
    let token = session.post("/me/tokens", json!({"name": "T"}));
    let client = company.with_token(token["token"].str());
    client.get(&company.at("requests"));
    let mut page = client.follow("/activity", &[]);
    page.expect("ready");

    assert_eq!(company.role_with(Value::Null), Value::Null);

    company.logged_line("the provider sent no groups");
    client.call(&format!("GET {}", company.at("requests")), Value::Null, 404);
    page.expect("access");
}

#[test]
fn a_userinfo_endpoint_that_fails_removes_no_membership() {
    let company = Company::new();
    company.map("staff", "editor");
    let info = Reply::json(json!({"sub": "subject-1", "groups": ["staff"]}));
    company.provider.publish_user_info(info);
    assert_eq!(company.role_with(Value::Null), "editor");

    company
        .provider
        .mock
        .on("/me", Reply::bytes("").status(401));

    assert_eq!(company.sign_on(json!({})).refusal(), "unusable");
    assert_eq!(company.member()["role"], "editor");
}

#[test]
fn the_operator_can_name_another_claim() {
    let company = Company::with(&["--oidc-groups-claim", "roles"]);
    company.map("staff", "editor");

    assert_eq!(company.role_with(json!(["staff"])), Value::Null);
    company.sign_on(json!({"roles": ["staff"]})).session();
    assert_eq!(company.member()["role"], "editor");
}

#[test]
fn a_hand_made_membership_is_neither_raised_nor_removed() {
    let company = Company::new();
    let mapping = company.map("staff", "owner");
    company.sign_on(json!({})).session();
    company.set_member(json!({"role": "viewer"}));

    assert_eq!(company.role_with(json!(["staff"])), "viewer");
    assert_eq!(company.role_with(json!([])), "viewer");
    company.delete(&mapping);
    assert_eq!(company.member()["role"], "viewer");
}

#[test]
fn a_role_that_is_set_by_hand_makes_the_membership_hand_made() {
    let company = Company::new();
    company.map("staff", "viewer");
    company.role_with(json!(["staff"]));

    company.set_member(json!({"role": "editor"}));

    assert_eq!(company.member()["group"], Value::Null);
    assert_eq!(company.role_with(json!([])), "editor");
}

#[test]
fn limits_outlast_a_sign_on_and_hold_the_role_down_but_keep_nobody_in() {
    let company = Company::new();
    company.map("staff", "viewer");
    company.map("leads", "owner");
    company.role_with(json!(["staff"]));
    let limits = json!({"methods": ["GET"]});
    company.set_member(json!({"role": "viewer", "limits": limits}));

    assert_eq!(company.role_with(json!(["leads"])), "runner");
    assert_eq!(company.member()["limits"], limits);
    assert_eq!(company.role_with(json!([])), Value::Null);
}

#[test]
fn nobody_gains_rights_by_leaving_and_signing_on_again() {
    let company = Company::new();
    company.map("staff", "runner");
    let session = company.sign_on(json!({"groups": ["staff"]})).session();
    let user = session.get("/me").id();
    let leave = format!("DELETE {}/{user}", company.in_workspace("members"));
    let limited = json!({"role": "runner", "limits": {"methods": ["GET"]}});
    let lowered = json!({"role": "viewer", "limits": null});

    for membership in [limited, lowered] {
        company.set_member(membership);
        assert_eq!(
            session.refused(&leave, Value::Null, 403),
            "One of your groups would bring you back with more rights than you have, so only an \
             owner can remove you."
        );
    }

    company.set_member(json!({"role": "runner"}));
    session.call(&leave, Value::Null, 204);
}

#[test]
fn a_mapping_takes_away_at_once_and_gives_only_at_a_sign_on() {
    let company = Company::new();
    let staff = company.map("staff", "viewer");
    let leads = company.map("leads", "editor");
    company.role_with(json!(["staff", "leads"]));
    let set_role = |role| company.call(&format!("PUT {leads}"), json!({"role": role}), 200);

    set_role("owner");
    assert_eq!(company.member()["role"], "editor");
    set_role("runner");
    assert_eq!(company.member()["role"], "runner");
    company.delete(&leads);
    assert_eq!(company.member()["role"], "viewer");
    company.delete(&staff);
    assert_eq!(company.items(&company.in_workspace("members")), json!([]));
}

#[test]
fn a_workspace_in_the_bin_comes_back_without_those_who_left_its_group() {
    let company = Company::new();
    company.map("staff", "owner");
    company.role_with(json!(["staff"]));
    company.delete(&format!("/workspaces/{}", company.workspace));

    company.role_with(json!([]));
    company.restore(&company.workspace);

    assert_eq!(company.items(&company.in_workspace("members")), json!([]));
}

#[test]
fn a_mapping_is_unique_and_belongs_to_its_own_workspace() {
    let company = Company::new();
    let mapping = company.map("staff", "viewer");
    let line = format!("POST {}", company.in_workspace("group-mappings"));
    let again = company.refused(&line, json!({"group": "staff", "role": "owner"}), 409);
    assert_eq!(again, "That `group` has a role here already.");

    let copy = company
        .post(&company.in_workspace("duplicate"), json!({}))
        .id();
    let in_copy = format!("/workspaces/{copy}/group-mappings");
    assert_eq!(company.items(&in_copy), json!([]));
    let elsewhere = mapping.replace(&company.workspace, &copy);
    company.call(&format!("DELETE {elsewhere}"), Value::Null, 404);
}
