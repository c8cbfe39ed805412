//! A command that is pasted into the web client, where it becomes one request.

use crate::{
    formats::{finish, text},
    model::{Auth, Code, Error, Fields, Notice, Request, Result, require},
};

/// The place of the warnings.
const PLACE: &str = "The command";

/// A pasted cURL command as a request that is not saved yet.
pub struct PastedCommand {
    /// Its credentials are still as typed, because only saving can make secrets of them.
    pub request: Request,
    pub warnings: Vec<Notice>,
}

/// Reads the first request of a pasted cURL command.
pub fn read(bytes: &[u8]) -> Result<PastedCommand> {
    let no_url = || Error::Invalid("The command has no HTTP URL.".into());

    let text = text::decode(bytes)?;
    require!(
        super::recognises(&text),
        "The text does not start with a curl command."
    );
    let mut draft = super::read(&text)?;
    finish::mend(&mut draft);
    let project = draft.project.take().ok_or_else(no_url)?;

    for variable in &project.variables {
        let name = &variable.name;
        let message =
            format!("the value assigned to `{name}` is left out. Define it as a variable.");
        draft.warn_of(&[name], Code::NotImported, PLACE, message);
    }
    if project.children.len() > 1 {
        let message = "only its first request is taken. Import it as a file for all.";
        draft.warn(Code::NotImported, PLACE, message);
    }

    let first = project.children.into_iter().next().ok_or_else(no_url)?;
    let Fields::Request(mut request) = first.fields else {
        return Err(no_url());
    };
    // It is pasted into a project, whose credential must not go to the command's host.
    if request.auth.inherits() {
        request.auth = Auth::None {};
    }
    // curl has no cookie jar unless it is asked for one, which says nothing of what is wanted here.
    request.settings.use_cookies = true;

    Ok(PastedCommand {
        request: *request,
        warnings: draft.warnings,
    })
}
