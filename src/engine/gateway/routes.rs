//! The calls that a gateway allows. They follow from the saved definitions alone, so no caller's
//! outputs can add one.

use std::collections::BTreeSet;

use indexmap::IndexSet;

use super::{GatewayCall, pattern::PathPattern};
use crate::{
    engine::{
        parts::{Address, websocket_not_allowed},
        variables::{Expansion, Variables, Viewpoint},
    },
    model::{Allow, Code, Gateway, Notice, Request, SavedRequest, Thing, UsedVariable, Uuid},
};

/// How many of the allowed calls a refusal lists.
const MOST_OFFERED: usize = 10;

/// It holds no secret: in the URLs that it compares, each has its placeholder.
pub struct GatewayRoutes {
    pub(super) gateway: Thing<Gateway>,
    /// The error is why no call can go.
    base: Result<ResolvedUrl, Notice>,
    /// Those with literal segments first, and then in tree order.
    routes: Vec<SavedRoute>,
}

struct SavedRoute {
    method: String,
    path: PathPattern,
    saved: SavedRequest,
}

struct ResolvedUrl {
    /// The origin and the path.
    text: String,
    used: Vec<UsedVariable>,
}

impl ResolvedUrl {
    fn new(typed: &str, variables: &Variables, from: &Viewpoint) -> Result<Self, Notice> {
        let without_query = typed.split('?').next().unwrap_or_default();
        variables.resolve_for_texts(from, &[without_query], |resolver| {
            let mut expansion = Expansion::new(resolver);
            let request = Request {
                url: without_query.to_owned(),
                ..Request::default()
            };
            let mut address = Address::of_request(&request, &mut expansion);
            address.parse(&mut expansion.findings);
            if address.is_websocket() {
                return Err(websocket_not_allowed());
            }
            match expansion.findings.first_error() {
                Some(error) => Err(error),
                None => Ok(Self {
                    text: address.portable_without_query(),
                    used: resolver.used_variables(&expansion.findings),
                }),
            }
        })
    }

    /// Two secrets of one name have the same placeholder, so where each comes from counts too.
    fn is_same_as(&self, other: &Self) -> bool {
        let secrets = |url: &Self| -> Vec<_> {
            let secret = url.used.iter().filter(|variable| variable.secret);
            secret.map(|variable| variable.origin.clone()).collect()
        };
        self.text == other.text && secrets(self) == secrets(other)
    }

    fn path_below<'u>(&self, url: &'u Self) -> Option<&'u str> {
        let rest = url.text.strip_prefix(self.text.trim_end_matches('/'))?;
        (rest.is_empty() || rest.starts_with('/')).then_some(rest)
    }
}

impl GatewayRoutes {
    /// `requests` are those in its folder, in tree order. `variables` must hold no outputs.
    pub(in crate::engine) fn new(
        gateway: Thing<Gateway>,
        requests: Vec<SavedRequest>,
        variables: &Variables,
    ) -> Self {
        let base = resolve_base(&gateway, variables);
        let mut routes = Vec::new();
        if let Ok(base) = &base {
            let to_route = |saved| SavedRoute::new(saved, &gateway.fields, base, variables);
            routes.extend(requests.into_iter().filter_map(to_route));
        }
        routes.sort_by_cached_key(|route| route.path.looseness());
        Self {
            gateway,
            base,
            routes,
        }
    }

    pub fn gateway_id(&self) -> Uuid {
        self.gateway.meta.id
    }

    /// The names that make up the gateway's URL. A caller's outputs must not stand in for them.
    pub fn names_in_url(&self) -> BTreeSet<&str> {
        let used = self.base.iter().flat_map(|base| &base.used);
        used.map(|variable| variable.name.as_str()).collect()
    }

    /// The saved request that a call matches, or `None` if the gateway needs none.
    ///
    /// `is_in_reach` takes the id of a request, or the gateway's for all of its folder.
    pub(super) fn find(
        &self,
        call: &GatewayCall,
        is_in_reach: &dyn Fn(Uuid) -> bool,
    ) -> Result<Option<&SavedRequest>, Notice> {
        self.base.as_ref().map_err(Notice::clone)?;
        if matches!(call.method.as_str(), "TRACE" | "CONNECT") {
            return Err(Notice::new(
                Code::NotAllowed,
                "A gateway never passes TRACE or CONNECT on.",
            ));
        }
        if self.gateway.fields.allow == Allow::Any && is_in_reach(self.gateway.meta.id) {
            return Ok(None);
        }

        let in_reach = self
            .routes
            .iter()
            .filter(|route| is_in_reach(route.saved.request.meta.id));
        let is_match = |route: &&SavedRoute| {
            route.method == call.method && route.path.matches(&call.tail.path)
        };
        match in_reach.clone().find(is_match) {
            Some(route) => Ok(Some(&route.saved)),
            None => Err(no_match(call, in_reach.collect())),
        }
    }
}

fn resolve_base(gateway: &Thing<Gateway>, variables: &Variables) -> Result<ResolvedUrl, Notice> {
    // The levels below that environment may well be those of another host.
    if gateway.meta.deleted_environments.ids().next().is_some() {
        let message = "The environment that this gateway selected was deleted. An editor has to \
                       restore it, or choose another or none.";
        return Err(Notice::new(Code::EnvironmentDeleted, message));
    }
    let from = Viewpoint {
        folder: gateway.fields.folder_id,
        ..Viewpoint::of_project(gateway.fields.environments())
    };
    ResolvedUrl::new(&gateway.fields.url, variables, &from)
}

impl SavedRoute {
    /// `None` for a request that does not lie below the gateway's URL.
    fn new(
        saved: SavedRequest,
        gateway: &Gateway,
        base: &ResolvedUrl,
        variables: &Variables,
    ) -> Option<Self> {
        let from = Viewpoint::of_request(&saved, gateway.environments());
        // A call is resolved as its request is, and must still go to the gateway's URL.
        let base_from_there = ResolvedUrl::new(&gateway.url, variables, &from).ok()?;
        if !base_from_there.is_same_as(base) {
            return None;
        }

        let request = &saved.request.fields;
        let url = ResolvedUrl::new(&request.url, variables, &from).ok()?;
        Some(Self {
            method: request.method.to_ascii_uppercase(),
            path: PathPattern::new(base.path_below(&url)?),
            saved,
        })
    }
}

/// It offers the calls whose paths start most like this one's.
fn no_match(call: &GatewayCall, mut in_reach: Vec<&SavedRoute>) -> Notice {
    let shared_start = |route: &SavedRoute| {
        let pairs = route.path.text.bytes().zip(call.tail.path.bytes());
        pairs.take_while(|(saved, given)| saved == given).count()
    };
    in_reach.sort_by_key(|route| std::cmp::Reverse(shared_start(route)));

    let calls: IndexSet<_> = in_reach
        .iter()
        .map(|route| format!("{} {}", route.method, route.path.text))
        .collect();
    let offered: Vec<_> = calls.iter().take(MOST_OFFERED).cloned().collect();
    let advice = match calls.len() {
        0 => "It allows you none. An editor has to save a request below its URL.".to_owned(),
        1..=MOST_OFFERED => format!("It allows {}.", offered.join(", ")),
        count => format!(
            "It allows {} and {} more.",
            offered.join(", "),
            count - MOST_OFFERED
        ),
    };
    let message =
        format!("This gateway passes on only the methods and paths of saved requests. {advice}");
    Notice::new(Code::NotAllowed, message)
}
