const UNREADABLE = "The browser could not read it. It may have been moved or changed since it was chosen.";

const byExceptionName: Record<string, string> = {
  NotAllowedError: "The browser did not allow that. Check this site's permissions.",
  SecurityError: "The browser did not allow that. Check this site's permissions.",
  NotFoundError: UNREADABLE,
  NotReadableError: UNREADABLE,
  QuotaExceededError: "The browser's storage is full.",
  AbortError: "It was cancelled.",
};

const UNEXPECTED = "Something went wrong in this page. Check your connection, or reload the page, and try again.";

/** The page and the server write their errors to be shown. The browser's own are for programmers. */
export function wordsFor(error: Error) {
  if (error instanceof DOMException) return byExceptionName[error.name] ?? UNEXPECTED;

  const isTheBrowsers = [TypeError, SyntaxError, RangeError, ReferenceError, URIError].some(
    (kind) => error instanceof kind,
  );
  return isTheBrowsers ? UNEXPECTED : error.message;
}
