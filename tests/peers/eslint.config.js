import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import globals from "globals";

export default defineConfig(js.configs.recommended, {
  languageOptions: { globals: globals.nodeBuiltin },
  rules: { "prefer-const": "error", eqeqeq: ["error", "always", { null: "ignore" }] },
});
