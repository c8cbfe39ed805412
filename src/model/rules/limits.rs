//! The fixed limits. docs/operating.md lists them for users.

const MIB: usize = 1 << 20;

pub const API_BODY: usize = 16 * MIB;
pub const IMPORT: usize = 64 * MIB;
pub const NAME_CHARS: usize = 256;
pub const VALUE: usize = MIB;
pub const NESTING: usize = 32;
pub const VARIABLE_DEPTH: usize = 20;
pub const EXPANSION: usize = 16 * MIB;
pub const URL: usize = 65_000;
pub const HEADERS: usize = 1_000;
pub const TIMEOUT_MS: u32 = 600_000;
pub const REDIRECTS: u8 = 50;
pub const EXPRESSION: usize = 1_000;
pub const OUTPUTS: usize = 5_000;
pub const ITERATIONS: u32 = 1_000_000;
/// `setNextRequest` jumps in one iteration.
pub const JUMPS: u32 = 10_000;
pub const PAGE: u64 = 1_000;
