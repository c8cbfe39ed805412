import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  globalIgnores(["dist", "test-results", "playwright-report", "src/api/schema.d.ts"]),
  js.configs.recommended,
  typescript.configs.strict,
  {
    files: ["src/**"],
    extends: [reactHooks.configs.flat.recommended],
    rules: {
      curly: ["error", "multi-line"],
      "no-nested-ternary": "error",
      // This rule only says what the React Compiler would skip, and the build does not use it.
      "react-hooks/incompatible-library": "off",
      "no-restricted-syntax": [
        "error",
        {
          selector: "JSXAttribute[name.name='dangerouslySetInnerHTML'], MemberExpression[property.name='innerHTML']",
          message: "Names and responses are shown as text, never as markup.",
        },
      ],
    },
  },
);
