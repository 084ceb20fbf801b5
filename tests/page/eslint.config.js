import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["target/"] },
  { files: ["prolog/**/*.js"], ...js.configs.recommended, languageOptions: { globals: globals.browser } },
  { files: ["tests/**/*.js"], ...js.configs.recommended, languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ["prolog/**/*.css"], language: "css/css", plugins: { css },
    // The page sets two variables in an attribute, and needs browsers of 2023 or later.
    rules: { ...css.configs.recommended.rules, "css/no-invalid-properties": ["error", { allowUnknownVariables: true }], "css/use-baseline": ["error", { available: 2023 }] },
  },
];
