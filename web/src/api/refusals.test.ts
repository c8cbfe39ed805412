import { expect, test } from "vitest";
import { ApiError } from "./client";

test.each([
  [400, "`assertions[3].expr` is wrong.", "“Expression” of test 4 is wrong.", "Assertion 4 expression"],
  [400, "`assertions[0].value` is wrong.", "“Expected” of test 1 is wrong.", "Assertion 1 expected"],
  [400, "`captures[0].expiresIn` is wrong.", "“Expires in” of capture 1 is wrong.", "Capture 1 expires in"],
  [400, "`hosts[0]` is wrong.", "Entry 1 of “Hosts” is wrong.", "Hosts"],
  [400, "`limits.scopeIds[1]` is wrong.", "Entry 2 of “Requests” is wrong.", "Requests"],
  [400, "`currentPassword` is wrong.", "“Current password” is wrong.", "Current password"],
  [400, "`settings.maxRedirects` is over 50.", "“Most redirects” is over 50.", "Most redirects"],
  [400, "`name` must start with `_`.", "“Name” must start with `_`.", "Name"],
  [400, "Removing `ref` needs a new `value`.", "Removing “Reference” needs a new “Value”.", "Value"],
  [409, "There is a user with that `email`.", "There is a user with that email.", "Email"],
])("a %i that says %j names the page's field", (status, detail, message, control) => {
  expect(new ApiError(status, detail)).toMatchObject({ message, control });
});

test.each([
  [409, "This scope already has `url`, ignoring case."],
  [422, "The secret `token` is unavailable."],
  [400, "`item[0].request` and `constructor` are wrong."],
])("a %i that says %j keeps the user's own names", (status, detail) => {
  expect(new ApiError(status, detail)).toMatchObject({ message: detail, control: undefined });
});
