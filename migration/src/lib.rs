//! hushpost's schema, the same on SQLite and PostgreSQL. Append only: a released migration is never edited.

mod m0001_core;
mod m0002_libraries;
mod m0003_flows;
mod m0004_team;
mod m0005_accountability;
mod m0006_project_trees;
mod m0007_heartbeat;
mod m0008_versions;
mod m0009_live;
mod m0010_agents;
mod m0011_bases;
mod m0012_history_search;
mod m0013_sign_on;
mod m0014_audit_detail;
mod m0015_administrators_tokens;
mod parts;

pub use sea_orm_migration::MigratorTrait;

pub struct Migrator;

impl MigratorTrait for Migrator {
    fn migrations() -> Vec<Box<dyn sea_orm_migration::MigrationTrait>> {
        vec![
            Box::new(m0001_core::Migration),
            Box::new(m0002_libraries::Migration),
            Box::new(m0003_flows::Migration),
            Box::new(m0004_team::Migration),
            Box::new(m0005_accountability::Migration),
            Box::new(m0006_project_trees::Migration),
            Box::new(m0007_heartbeat::Migration),
            Box::new(m0008_versions::Migration),
            Box::new(m0009_live::Migration),
            Box::new(m0010_agents::Migration),
            Box::new(m0011_bases::Migration),
            Box::new(m0012_history_search::Migration),
            Box::new(m0013_sign_on::Migration),
            Box::new(m0014_audit_detail::Migration),
            Box::new(m0015_administrators_tokens::Migration),
        ]
    }
}
