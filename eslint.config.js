import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: ["build/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: ["web/**"], ignores: ["web/node/**"], languageOptions: { globals: globals.browser } },
  {
    files: ["web/node/**", "scripts/**", "datasets/**", "gallery/**"],
    languageOptions: { globals: globals.node },
  },
  // These hand functions to the browser they drive.
  { files: ["tests/**", "bench/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
