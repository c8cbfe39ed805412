//! Connections to PostgreSQL.

use std::time::Duration;

use sea_orm::{
    ConnectOptions, Database,
    sqlx::{
        self, Connection,
        postgres::{PgConnectOptions, PgConnection},
    },
};
use zeroize::Zeroizing;

use super::Pools;
use crate::{
    model::{Error, Result},
    store::errors,
};

const TIMEOUT: Duration = Duration::from_secs(10);

/// The codes for a prepared statement that is unknown, and for one that exists already.
const MIXED_UP_STATEMENTS: [&str; 2] = ["26000", "42P05"];

const POOLER_ADVICE: &str = "The database is behind a pooler that does not keep prepared \
    statements apart. In PgBouncer, set `pool_mode = session`, or from version 1.21 \
    `max_prepared_statements = 200`.";

pub struct Postgres {
    /// It may hold a password.
    pub url: Zeroizing<String>,
    /// Certificate authorities to trust beside the public ones, in PEM.
    pub authorities: Vec<u8>,
    pub connections: u32,
}

pub(super) async fn connect(settings: &Postgres) -> Result<Pools> {
    let mut options = ConnectOptions::new(settings.url.as_str());
    options
        .max_connections(settings.connections)
        .acquire_timeout(TIMEOUT)
        .sqlx_logging(false);

    let authorities = settings.authorities.clone();
    let names_its_own = settings.url.contains("sslrootcert=");
    options.map_sqlx_postgres_opts(move |options| {
        // PgBouncer refuses this parameter, and no column holds a float.
        let options = options.extra_float_digits(None);
        if authorities.is_empty() || names_its_own {
            return options;
        }
        options.ssl_root_cert_from_pem(authorities.clone())
    });

    let connected = Database::connect(options).await;
    let pool = connected.map_err(errors::not_opened)?;
    check_pooler(&pool.get_postgres_connection_pool().connect_options()).await?;

    Ok(Pools {
        reader: pool.clone(),
        history_writer: pool.clone(),
        writer: pool,
        // The other half stays free for reads, which every call needs.
        writers_at_once: settings.connections.div_ceil(2) as usize,
    })
}

/// Behind such a pooler one client's query can run another's statement, and give wrong rows.
async fn check_pooler(options: &PgConnectOptions) -> Result<()> {
    let tried = tokio::time::timeout(TIMEOUT, interleave_two_clients(options)).await;
    let Ok(Err(sqlx::Error::Database(error))) = tried else {
        return Ok(());
    };

    let code = error.code().unwrap_or_default();
    if MIXED_UP_STATEMENTS.contains(&code.as_ref()) {
        return Err(Error::Unavailable(POOLER_ADVICE.into()));
    }
    Ok(())
}

/// If the two share server connections, the second takes over the one that the first has used.
async fn interleave_two_clients(options: &PgConnectOptions) -> sqlx::Result<()> {
    let mut first = PgConnection::connect_with(options).await?;
    let mut second = PgConnection::connect_with(options).await?;

    sqlx::query("SELECT 1").execute(&mut first).await?;
    let mut transaction = second.begin().await?;
    sqlx::query("SELECT 2").execute(&mut *transaction).await?;
    sqlx::query("SELECT 1").execute(&mut first).await?;
    transaction.rollback().await?;

    first.close().await?;
    second.close().await
}
