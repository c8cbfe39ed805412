import { expect, test } from "vitest";
import { warningsOf } from "./warnings";

const emptyToken = { code: "empty_secret", message: "The secret `token` is empty.", names: ["token"] };
const codeWith = (script: string) =>
  warningsOf([emptyToken], { url: "/", scripts: ["", script], isScratch: false })[0]?.code;

test("a script that mentions an empty secret may set it", () => {
  expect(codeWith('pm.environment.set("token", made)')).toBe("script_may_set");
});

test("a longer name is no mention", () => {
  expect(codeWith('pm.environment.set("refresh_token", tokens)')).toBe("empty_secret");
});

test("what follows a # is named", () => {
  expect(warningsOf([], { url: "/a?colour=#fff&b=1", scripts: [], isScratch: false })).toMatchObject([
    { message: "A # ends a URL, so `#fff&b=1` is not sent." },
  ]);
});
