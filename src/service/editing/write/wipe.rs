//! Wipes text that has become secret from the places that remember it.
//!
//! A variable's own versions are wiped in the transaction that makes it secret. Searching the rest
//! of the workspace takes as long as its past is large, so that follows the commit, in batches.

use super::suspects::Suspects;
use crate::{
    engine::Wiper,
    load,
    model::{
        Fields, Result, Role, Scope, StoredValue, Variable,
        credentials::{self, looks_like_credential},
        json,
    },
    service::access::{Access, Edit},
    store::{
        self, Tx,
        old_texts::{self, Batch, OldText, Source},
    },
};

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
        let StoredValue::Plain(old_text) = &old.value else {
            return Ok(());
        };
        let StoredValue::Plain(new_text) = &new.value else {
            self.has_overwritten = true;
            store::versions::forget_values(tx, new.id).await?;
            return store::releases::forget_text(tx, new.id).await;
        };

        let suspects = if looks_like_credential(&old.name) && old_text != new_text {
            Suspects::All
        } else {
            Suspects::named_anew(old_text, new_text)
        };
        self.note_secrets_in(tx, Text::Value(old_text), suspects)
            .await
    }

    pub async fn note_changed_scope(&mut self, tx: &Tx, old: &Scope, new: &Scope) -> Result<()> {
        let old_fields = json::text(&old.fields);
        let new_fields = json::text(&new.fields);

        let had_credential = match &old.fields {
            Fields::Request(request) => !credentials::plain_in(request).is_empty(),
            _ => false,
        };
        let suspects = if had_credential {
            Suspects::All
        } else {
            Suspects::named_anew(&old_fields, &new_fields)
        };
        self.note_secrets_in(tx, Text::Fields(&old_fields), suspects)
            .await
    }

    pub async fn note_deleted_variable(&mut self, tx: &Tx, variable: &Variable) -> Result<()> {
        let StoredValue::Plain(text) = &variable.value else {
            return Ok(());
        };
        self.note_secrets_in(tx, Text::Value(text), Suspects::All)
            .await
    }

    pub async fn note_deleted_scope(&mut self, tx: &Tx, scope: &Scope) -> Result<()> {
        let fields = json::text(&scope.fields);
        self.note_secrets_in(tx, Text::Fields(&fields), Suspects::All)
            .await
    }

    /// Someone who moves a credential by hand makes the secret first, and then removes the plain
    /// text. Only that second step puts the text into a version or the bin.
    ///
    /// This is limited to secrets that the caller has set or may read. With any other, they could
    /// save guesses and see which one is wiped.
    async fn note_secrets_in(
        &mut self,
        tx: &Tx,
        old: Text<'_>,
        suspects: Suspects<'_>,
    ) -> Result<()> {
        let names = match &suspects {
            Suspects::None => return Ok(()),
            Suspects::Named(names) => Some(names.as_slice()),
            Suspects::All => None,
        };
        let access = &self.access;
        let setter = (access.role < Role::Owner).then_some(access.caller.account.id);
        let known = store::variables::secrets(tx, access.scope.workspace_id, names, setter).await?;

        let wiper = access.app.engine.keyring().wiper(&known);
        if wiper.is_some_and(|wiper| old.wiped(&wiper).is_some()) {
            self.secrets.extend(known);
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
            if texts.iter().any(|old| {
                Text::kept_in(batch.source, &old.text)
                    .wiped(&wiper)
                    .is_some()
            }) {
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
            if let Some(text) = Text::kept_in(batch.source, &text).wiped(wiper) {
                old_texts::replace(&tx, batch.source, OldText { key, text }).await?;
            }
        }
        tx.commit().await
    }
}

#[derive(Clone, Copy)]
enum Text<'a> {
    /// The JSON of a scope's fields.
    Fields(&'a str),
    /// A variable's value.
    Value(&'a str),
}

impl<'a> Text<'a> {
    fn kept_in(source: Source, text: &'a str) -> Self {
        if source.is_json_of_fields() {
            Self::Fields(text)
        } else {
            Self::Value(text)
        }
    }

    /// `None` if it holds none of the secrets.
    fn wiped(self, wiper: &Wiper) -> Option<String> {
        match self {
            Self::Fields(fields) => wiper.wipe_fields(fields),
            Self::Value(value) => wiper.wipe(value),
        }
    }
}
