import { expect, test } from "vitest";
import { splitForShortening } from "./shortening";

test.each([
  ["List orders", ""],
  ["List the secrets of an organization", " organization"],
  ["listAllSecretsOfAnOrganization", "ganization"],
])("of '%s', the end '%s' is kept", (name, end) => {
  expect(splitForShortening(name)).toEqual({ start: name.slice(0, name.length - end.length), end });
});
