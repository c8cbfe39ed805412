//! The fixed limits. docs/operating.md lists them for users.

const MIB: usize = 1 << 20;

/// Bytes of a call's body.
pub const API_BODY: usize = 16 * MIB;
/// Bytes of an imported file.
pub const IMPORT: usize = 64 * MIB;
/// Bytes of hushpost's own export file, which also holds the project's uploads.
pub const EXPORT: usize = 256 * MIB;
/// Values in an imported JSON file, at any depth. Parsed, each takes a hundred bytes or more.
pub const IMPORTED_VALUES: usize = 8_000_000;
/// Bytes of the body of a call that has no credential.
pub const ANONYMOUS_BODY: usize = MIB;
pub const NAME_CHARS: usize = 256;
/// Bytes of one variable's or output's value.
pub const VALUE: usize = MIB;
/// Folders within folders, and libraries below libraries.
pub const NESTING: usize = 32;
/// Values that refer to values.
pub const VARIABLE_DEPTH: usize = 20;
/// Bytes that resolving placeholders may produce.
pub const EXPANSION: usize = 16 * MIB;
pub const URL: usize = 65_000;
pub const HEADERS: usize = 1_000;
/// The headers of a request, with those that it inherits and those that its inputs add.
pub const SENT_HEADERS: usize = 10_000;

/// Example responses of one request.
pub const EXAMPLES: usize = 100;
/// Bytes of those examples together.
pub const EXAMPLE_BYTES: usize = 4 * MIB;
/// Bytes of a request's `operationId`.
pub const OPERATION_ID: usize = 1_000;

/// Items of a list that is given for one input.
pub const INPUT_ITEMS: usize = 1_000;
/// Messages that a WebSocket request saves.
pub const SAVED_MESSAGES: usize = 1_000;
/// Messages that one execution lists.
pub const MESSAGES: usize = 100_000;
/// Bytes of a message that is sent on an open WebSocket, as typed.
pub const LATER_MESSAGE: usize = MIB;
pub const TIMEOUT_MS: u32 = 600_000;
pub const REDIRECTS: u8 = 50;
/// Bytes of a JSONPath or a regular expression.
pub const EXPRESSION: usize = 1_000;
pub const OUTPUTS: usize = 5_000;
pub const ITERATIONS: u32 = 1_000_000;
/// `setNextRequest` jumps in one iteration.
pub const JUMPS: u32 = 10_000;
/// Items in one page of a list.
pub const PAGE: u64 = 1_000;
/// Versions of one thing, its current one included.
pub const VERSIONS: i64 = 100;
