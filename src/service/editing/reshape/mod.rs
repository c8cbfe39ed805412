//! Makes a stored project what a snapshot says, by the same steps and rules as single edits.

mod plan;
mod stored;
mod variables;

use std::collections::HashMap;

use self::plan::{Changed, Planned};
pub use self::stored::StoredProject;
use super::{bin, scopes, uploads, variables::audit_new, write::Write};
use crate::{
    formats::snapshot::Snapshot,
    load,
    model::{
        AuditTarget, Bundle, Code, Fields, Kind, Notice, Result, Scope, Upload, Uuid, Variable,
        Verb, group_by_scope,
    },
    service::access::{Access, Edit},
    store,
};

/// `access` is about the project, or about the workspace if the project is to be made. `stored` must
/// have been read in `write`. It returns warnings.
pub async fn reshape(
    write: &mut Write,
    access: &Access<Edit>,
    stored: &StoredProject,
    wanted: &Snapshot,
) -> Result<Vec<Notice>> {
    let plan = load::compute_long(|| plan::plan(stored, wanted, &access.scope))?;
    let mut reshaper = Reshaper {
        path: access.scope_path(&write.tx).await?,
        old_variables: group_by_scope(&stored.export.bundle.variables),
        write,
        access,
        stored,
        wanted,
        warnings: Vec::new(),
    };

    // Things move into new folders, and out of removed ones, so the order matters.
    reshaper.create(plan.created).await?;
    reshaper.add_uploads(&plan.uploads).await?;
    for changed in plan.changed {
        let place = wanted.place(changed.old.meta.id);
        reshaper
            .change(changed)
            .await
            .map_err(|error| error.in_place(&place))?;
    }
    reshaper.remove(&plan.removed).await?;

    for (step, ids) in plan.shifted {
        store::scopes::shift_among(&reshaper.write.tx, &ids, step).await?;
    }
    Ok(reshaper.warnings)
}

struct Reshaper<'a> {
    write: &'a mut Write,
    access: &'a Access<Edit>,
    stored: &'a StoredProject,
    wanted: &'a Snapshot,
    /// The names down to the project, with which a place in the bin starts.
    path: Vec<String>,
    old_variables: HashMap<Uuid, Vec<&'a Variable>>,
    warnings: Vec<Notice>,
}

impl Reshaper<'_> {
    async fn create(&mut self, created: Vec<Planned>) -> Result<()> {
        let mut bundle = Bundle::default();

        for Planned { scope, variables } in created {
            let id = scope.meta.id;
            for wanted in variables {
                let variable = variables::new(self.access, id, wanted);
                let variable = variable.map_err(|error| error.in_place(&self.wanted.place(id)))?;
                self.warn_if_empty_secret(&variable);
                bundle.variables.push(variable);
            }
            bundle.scopes.push(scope);
        }

        self.write.insert(&mut bundle, Verb::Create).await?;
        for variable in &bundle.variables {
            audit_new(&self.write.tx, self.access, variable).await?;
        }
        Ok(())
    }

    async fn add_uploads(&mut self, added: &[Upload]) -> Result<()> {
        for upload in added {
            uploads::insert(&self.write.tx, &self.access.app, upload).await?;

            // The entry of a new project stands for all that it holds.
            if self.access.scope.kind == Kind::Project {
                let target = uploads::change_target(upload, &self.access.scope);
                self.write.log(Verb::Create, target).await?;
            }
        }
        Ok(())
    }

    async fn change(&mut self, changed: Changed<'_>) -> Result<()> {
        let Changed {
            old,
            mut new,
            changes_scope,
        } = changed;
        let id = old.meta.id;

        if changes_scope {
            self.write.update_scope(old, &mut new.scope).await?;
        }
        if let Some(action) = scopes::protection_change(&old.fields, &new.scope.fields) {
            let target = AuditTarget::new(id, new.scope.fields.name());
            self.access.audit(&self.write.tx, action, target).await?;
        }

        let mut holders = self.holders_of(id);
        if old.meta.kind != Kind::Project {
            holders.push(old.fields.name().to_owned());
        }
        let holder = variables::Holder {
            meta: &old.meta,
            path: &holders,
            variables: self.old_variables.remove(&id).unwrap_or_default(),
        };
        let created =
            variables::replace_all(self.write, self.access, holder, new.variables).await?;
        for variable in created {
            self.warn_if_empty_secret(&variable);
        }
        Ok(())
    }

    async fn remove(&mut self, removed: &[&Scope]) -> Result<()> {
        for scope in removed {
            let id = scope.meta.id;
            let target = AuditTarget::new(id, scope.fields.name()).within(&self.holders_of(id));
            bin::put_scope(self.write, self.access, scope, target).await?;
        }

        self.warn_of_gateways();
        Ok(())
    }

    /// They are not in a snapshot, so nothing else says what becomes of them.
    fn warn_of_gateways(&mut self) {
        let is_removed = |id: Uuid| !self.wanted.things.contains_key(&id);

        for scope in &self.stored.export.bundle.scopes {
            let Fields::Gateway(gateway) = &scope.fields else {
                continue;
            };
            let fate = if gateway.folder_id.is_some_and(is_removed) {
                "goes to the bin with its folder"
            } else if gateway.project_environment_id.is_some_and(is_removed) {
                "loses its environment, and passes nothing on until it has another"
            } else {
                continue;
            };

            let message = format!("The gateway {} {fate}.", gateway.name);
            self.warnings.push(Notice::new(Code::NotMerged, message));
        }
    }

    fn holders_of(&self, id: Uuid) -> Vec<String> {
        [self.path.clone(), self.stored.snapshot.folder_names(id)].concat()
    }

    fn warn_if_empty_secret(&mut self, variable: &Variable) {
        if variable.is_empty_secret() {
            let place = self.wanted.place(variable.scope_id);
            let name = &variable.name;
            let message = format!("{place}: the new secret `{name}` is empty. Give it its value.");
            self.warnings
                .push(Notice::new(Code::EmptySecret, message).naming([name]));
        }
    }
}
