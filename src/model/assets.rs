//! The files that are built into the binary.

use std::borrow::Cow;

/// Gives the content of the file at a relative path.
pub type AssetFolder = fn(&str) -> Option<Cow<'static, [u8]>>;

#[derive(Clone, Copy)]
pub struct Assets {
    pub web_client: AssetFolder,
    /// The JavaScript modules behind `pm`.
    pub script_api: AssetFolder,
    /// What scripts can `require`.
    pub script_libraries: AssetFolder,
}
