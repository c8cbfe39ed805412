//! Wipes text that has become secret from the places that remember it.
//!
//! A variable's own versions are wiped in the transaction that makes it secret. Searching the rest
//! of the workspace takes as long as its past is large, so that follows the commit, in batches.

use std::collections::BTreeMap;

use crate::{
    engine::Wiper,
    load,
    model::{Result, Role, Scope, StoredValue, Uuid, Variable, json, template::placeholder_names},
    service::access::{Access, Edit},
    store::{
        self, Tx,
        old_texts::{self, Batch, OldText, Source},
    },
};

/// An edit that adds more placeholders than this is no replacement of a credential by its name.
const MOST_NEW_NAMES: usize = 100;

/// What a write leaves to wipe.
pub(super) struct Wipe {
    access: Access<Edit>,
    /// Their text may stand in versions and in the bin.
    secrets: Vec<Variable>,
    /// Plain text was overwritten, and may still be in the database's files.
    has_overwritten: bool,
}

impl Wipe {
    pub fn new(access: Access<Edit>) -> Self {
        Self {
            access,
            secrets: Vec::new(),
            has_overwritten: false,
        }
    }

    pub fn note_overwritten(&mut self) {
        self.has_overwritten = true;
    }

    pub fn note_new_value(&mut self, variable: &Variable) {
        if variable.is_secret() {
            self.secrets.push(variable.clone());
        }
    }

    /// `old` must be among the versions already.
    pub async fn note_changed_variable(
        &mut self,
        tx: &Tx,
        old: &Variable,
        new: &Variable,
    ) -> Result<()> {
        match (&old.value, &new.value) {
            (StoredValue::Plain(_), StoredValue::Secret(_)) => {
                self.has_overwritten = true;
                forget_plain_values(tx, new.id).await
            }
            (StoredValue::Plain(old_text), StoredValue::Plain(new_text)) => {
                let is_in_old = |wiper: &Wiper| wiper.wipe(old_text).is_some();
                let names = new_names(old_text, new_text);
                self.note_named_secrets(tx, names, is_in_old).await
            }
            (StoredValue::Secret(_), _) => Ok(()),
        }
    }

    pub async fn note_changed_scope(&mut self, tx: &Tx, old: &Scope, new: &Scope) -> Result<()> {
        let old_fields = json::text(&old.fields);
        let new_fields = json::text(&new.fields);
        let is_in_old = |wiper: &Wiper| wiper.wipe_fields(&old_fields).is_some();
        let names = new_names(&old_fields, &new_fields);
        self.note_named_secrets(tx, names, is_in_old).await
    }

    /// Someone who moves a credential by hand makes the secret first, and then types its
    /// placeholder over the text. Only that second step puts the text into a version.
    ///
    /// This is limited to secrets that the caller has set or may read. With any other, they could
    /// save guesses and see which one is wiped.
    async fn note_named_secrets(
        &mut self,
        tx: &Tx,
        names: Vec<&str>,
        is_in_old: impl Fn(&Wiper) -> bool,
    ) -> Result<()> {
        if names.is_empty() || names.len() > MOST_NEW_NAMES {
            return Ok(());
        }

        let access = &self.access;
        let mut named =
            store::variables::secrets_named(tx, access.scope.workspace_id, &names).await?;
        named.retain(|secret| {
            let setter = secret.value_set.as_ref().map(|set| set.by_id);
            access.role == Role::Owner || setter == Some(access.caller.account.id)
        });

        let wiper = access.app.engine.keyring().wiper(&named);
        if wiper.is_some_and(|wiper| is_in_old(&wiper)) {
            self.secrets.extend(named);
        }
        Ok(())
    }

    pub async fn commit(self, tx: Tx) -> Result<()> {
        if self.secrets.is_empty() && !self.has_overwritten {
            return tx.commit().await;
        }

        // A caller who hangs up must not leave the text behind.
        let app = self.access.app.clone();
        let committing_and_wiping = async move {
            tx.commit().await?;
            self.finish().await
        };
        app.detach(committing_and_wiping).await?
    }

    async fn finish(mut self) -> Result<()> {
        if !self.secrets.is_empty() {
            self.search_workspace().await?;
        }
        if self.has_overwritten {
            self.access.app.store.wipe_old_values().await?;
        }
        Ok(())
    }

    async fn search_workspace(&mut self) -> Result<()> {
        let app = &self.access.app;
        let batches = old_texts::batches(app.store.read(), self.access.scope.workspace_id).await?;
        if batches.is_empty() {
            return Ok(());
        }

        let bytes: usize = batches.iter().map(|batch| batch.bytes as usize).sum();
        load::expect_work_on(bytes + self.secrets.iter().map(Variable::size).sum::<usize>()).await;
        let Some(wiper) = app.engine.keyring().wiper(&self.secrets) else {
            return Ok(());
        };

        for batch in batches {
            let texts = batch.read(app.store.read()).await?;
            if texts
                .iter()
                .any(|old| wiped(&wiper, batch.source, &old.text).is_some())
            {
                self.wipe_batch(&wiper, &batch).await?;
                self.has_overwritten = true;
            }
        }
        Ok(())
    }

    /// Reads the batch again, now that nobody else can change it.
    async fn wipe_batch(&self, wiper: &Wiper, batch: &Batch) -> Result<()> {
        let tx = self.access.begin_bin_edit().await?;
        for OldText { key, text } in batch.read(&tx).await? {
            let Some(wiped_text) = wiped(wiper, batch.source, &text) else {
                continue;
            };

            if batch.source == Source::VariableInBin {
                // As a secret it loses nothing, and works again when it is restored.
                let sealed = self.access.app.engine.keyring().seal(&text.into(), key.id);
                old_texts::seal_variable(&tx, key.id, sealed).await?;
                forget_plain_values(&tx, key.id).await?;
            } else {
                let new = OldText {
                    key,
                    text: wiped_text,
                };
                old_texts::replace(&tx, batch.source, new).await?;
            }
        }
        tx.commit().await
    }
}

fn wiped(wiper: &Wiper, source: Source, text: &str) -> Option<String> {
    if source.is_json_of_fields() {
        wiper.wipe_fields(text)
    } else {
        wiper.wipe(text)
    }
}

/// For a variable that has become secret.
async fn forget_plain_values(tx: &Tx, variable: Uuid) -> Result<()> {
    store::versions::forget_values(tx, variable).await?;
    store::releases::forget_text(tx, variable).await
}

/// The names that the new text uses more often than the old one.
fn new_names<'a>(old: &'a str, new: &'a str) -> Vec<&'a str> {
    let mut added: BTreeMap<&str, isize> = BTreeMap::new();
    for name in placeholder_names(new) {
        *added.entry(name).or_default() += 1;
    }
    for name in placeholder_names(old) {
        *added.entry(name).or_default() -= 1;
    }

    added.retain(|_, count| *count > 0);
    added.into_keys().collect()
}
