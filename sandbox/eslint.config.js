import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

export default defineConfig(
  globalIgnores(["dist"]),
  js.configs.recommended,
  { rules: { "prefer-const": "error", eqeqeq: ["error", "always", { null: "ignore" }] } },
  // The runtime gets no globals beyond the language's: QuickJS has none.
  { files: ["build*.js", "tests/**"], languageOptions: { globals: globals.nodeBuiltin } },
  { files: ["libraries/**"], languageOptions: { globals: { setImmediate: "readonly", library: "readonly" } } },
);
