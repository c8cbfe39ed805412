//! The plain text that a workspace keeps only so that changes can be undone: in earlier versions,
//! and in the bin. It is read to wipe what has become secret.

use sea_orm::{
    Condition, QueryResult,
    sea_query::{Expr, ExprTrait, Query},
};

use super::{Db, scopes::hidden, select_tuples, unreadable, variables};
use crate::model::{Result, Uuid};

const BATCH_ROWS: usize = 200;
const BATCH_BYTES: i64 = 2 << 20;

/// Where a text is kept.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    ScopeVersion,
    VariableVersion,
    ScopeInBin,
    VariableInBin,
}

impl Source {
    const ALL: [Self; 4] = [
        Self::ScopeVersion,
        Self::VariableVersion,
        Self::ScopeInBin,
        Self::VariableInBin,
    ];

    /// Otherwise the text is a variable's value.
    pub fn is_json_of_fields(self) -> bool {
        matches!(self, Self::ScopeVersion | Self::ScopeInBin)
    }

    fn table(self) -> &'static str {
        match self {
            Self::ScopeVersion => "scope_version",
            Self::VariableVersion => "variable_version",
            Self::ScopeInBin => "scope",
            Self::VariableInBin => "variable",
        }
    }

    fn column(self) -> &'static str {
        if self.is_json_of_fields() {
            "fields"
        } else {
            "value"
        }
    }

    /// Which rows of its table hold old plain text.
    fn condition(self) -> String {
        let scope_is_live = hidden::IS_LIVE;
        let variable_is_live = variables::IS_LIVE;
        match self {
            Self::ScopeVersion => "TRUE".into(),
            Self::VariableVersion => "NOT variable_version.secret".into(),
            Self::ScopeInBin => format!("NOT ({scope_is_live})"),
            Self::VariableInBin => format!(
                "NOT variable.secret AND NOT ({variable_is_live} AND EXISTS \
                 (SELECT 1 FROM scope WHERE scope.id = variable.scope_id AND {scope_is_live}))"
            ),
        }
    }

    /// Which rows of its table belong to the workspace `$1`.
    fn in_workspace(self) -> String {
        let scopes = "SELECT id FROM scope WHERE workspace_id = $1";
        let has_bin = "EXISTS (SELECT 1 FROM bin_entry WHERE workspace_id = $1)";
        match self {
            Self::ScopeVersion => format!("id IN ({scopes})"),
            Self::VariableVersion => {
                format!("id IN (SELECT id FROM variable WHERE scope_id IN ({scopes}))")
            }
            Self::ScopeInBin => format!("{has_bin} AND workspace_id = $1"),
            Self::VariableInBin => format!("{has_bin} AND scope_id IN ({scopes})"),
        }
    }
}

/// One revision of a scope or a variable.
#[derive(Clone, Copy, PartialEq)]
pub struct Key {
    pub id: Uuid,
    pub revision: i64,
}

/// As many texts of one source as should be in memory at once.
pub struct Batch {
    pub source: Source,
    /// In order, and never empty.
    keys: Vec<Key>,
    pub bytes: i64,
}

pub struct OldText {
    pub key: Key,
    pub text: String,
}

/// All old texts of a workspace, unread.
///
/// Raw SQL, so that it is one statement: it runs whenever a secret is saved.
pub async fn batches(db: &impl Db, workspace: Uuid) -> Result<Vec<Batch>> {
    let mut selects = Vec::new();
    for (index, source) in Source::ALL.into_iter().enumerate() {
        selects.push(format!(
            "SELECT {index}, id, revision, CAST(octet_length({}) AS BIGINT) FROM {} WHERE {} AND {}",
            source.column(),
            source.table(),
            source.in_workspace(),
            source.condition()
        ));
    }
    let sql = selects.join(" UNION ALL ") + " ORDER BY 1, 2, 3";
    let rows: Vec<(i32, Uuid, i64, i64)> = select_tuples(db, &sql, [workspace.into()]).await?;

    let mut batches: Vec<Batch> = Vec::new();
    for (index, id, revision, bytes) in rows {
        let source = Source::ALL[index as usize];
        let key = Key { id, revision };
        match batches.last_mut() {
            Some(batch) if batch.source == source && batch.has_room() => {
                batch.keys.push(key);
                batch.bytes += bytes;
            }
            _ => batches.push(Batch {
                source,
                keys: vec![key],
                bytes,
            }),
        }
    }
    Ok(batches)
}

impl Batch {
    fn has_room(&self) -> bool {
        self.keys.len() < BATCH_ROWS && self.bytes < BATCH_BYTES
    }

    /// Leaves out what has been restored or removed since the batch was made.
    pub async fn read(&self, db: &impl Db) -> Result<Vec<OldText>> {
        let mut is_in_batch = Condition::any();
        for of_one_thing in self.keys.chunk_by(|left, right| left.id == right.id) {
            let first = of_one_thing[0];
            let last = of_one_thing[of_one_thing.len() - 1];
            let is_in_range = Expr::col("revision").between(first.revision, last.revision);
            is_in_batch = is_in_batch.add(Expr::col("id").eq(first.id).and(is_in_range));
        }
        let query = Query::select()
            .columns(["id", "revision", self.source.column()])
            .from(self.source.table())
            .cond_where(is_in_batch)
            .cond_where(Condition::all().add(Expr::cust(self.source.condition())))
            .take();

        let rows = db.query_all(&query).await?;
        rows.iter().map(|row| self.to_text(row)).collect()
    }

    fn to_text(&self, row: &QueryResult) -> Result<OldText> {
        let key = Key {
            id: row.try_get("", "id")?,
            revision: row.try_get("", "revision")?,
        };
        let text = if self.source.is_json_of_fields() {
            row.try_get("", "fields")?
        } else {
            String::from_utf8(row.try_get("", "value")?).map_err(|_| unreadable())?
        };
        Ok(OldText { key, text })
    }
}

pub async fn replace(db: &impl Db, source: Source, new: OldText) -> Result<()> {
    let value = if source.is_json_of_fields() {
        Expr::value(new.text)
    } else {
        Expr::value(new.text.into_bytes())
    };
    let mut update = Query::update();
    update
        .table(source.table())
        .value(source.column(), value)
        .and_where(Expr::col("id").eq(new.key.id))
        .and_where(Expr::col("revision").eq(new.key.revision));
    db.execute(&update).await?;
    Ok(())
}
