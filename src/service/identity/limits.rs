//! Checks the limits that an owner gives to a member or a service.

use std::{collections::HashMap, sync::Arc};

use crate::{
    model::{Kind, Limits, Result, Uuid, require},
    store::{self, Tx},
};

/// One list of ids in the limits.
struct IdList {
    field: &'static str,
    ids: fn(&Limits) -> &Option<Vec<Uuid>>,
    kinds: &'static [Kind],
    wanted: &'static str,
}

const ID_LISTS: [IdList; 3] = [
    IdList {
        field: "scopeIds",
        ids: |limits| &limits.scope_ids,
        kinds: &[Kind::Project, Kind::Folder, Kind::Request],
        wanted: "a project, a folder or a request",
    },
    IdList {
        field: "environmentIds",
        ids: |limits| &limits.environment_ids,
        kinds: &[Kind::Environment],
        wanted: "an environment",
    },
    IdList {
        field: "gatewayIds",
        ids: |limits| &limits.gateway_ids,
        kinds: &[Kind::Gateway],
        wanted: "a gateway",
    },
];

/// An id that is in the `earlier` limits may stay, even if its thing is gone.
pub(super) async fn checked(
    tx: &Tx,
    workspace: Uuid,
    limits: Option<Limits>,
    earlier: Option<&Limits>,
) -> Result<Option<Arc<Limits>>> {
    let Some(mut limits) = limits else {
        return Ok(None);
    };
    limits.check()?;

    let outline = store::scopes::outline(tx, workspace).await?;
    let kinds: HashMap<_, _> = outline.iter().map(|scope| (scope.id, scope.kind)).collect();
    for list in ID_LISTS {
        let listed_earlier = earlier
            .and_then(|earlier| (list.ids)(earlier).as_deref())
            .unwrap_or_default();
        for (index, id) in (list.ids)(&limits).iter().flatten().enumerate() {
            let fits = kinds.get(id).is_some_and(|kind| list.kinds.contains(kind));
            require!(
                fits || listed_earlier.contains(id),
                "`limits.{}[{index}]` must be the id of {} of this workspace.",
                list.field,
                list.wanted
            );
        }
    }
    Ok(Some(Arc::new(limits)))
}
