//! hushpost's tables, one a file. Keys and indexes are declared by the migrations.

pub mod account;
pub mod approval;
pub mod audit_entry;
pub mod bin_entry;
pub mod binned_scope;
pub mod change_entry;
pub mod credential;
pub mod data_key;
pub mod execution;
pub mod execution_override;
pub mod execution_part;
pub mod heartbeat;
pub mod live_execution;
pub mod live_signal;
pub mod member;
pub mod output;
pub mod release;
pub mod release_value;
pub mod replica;
pub mod run;
pub mod scope;
pub mod scope_version;
pub mod secret_store;
pub mod upload;
pub mod variable;
pub mod variable_version;
