import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Names from a link must stay text: use textContent.";

export default [
  { ignores: ["lib/glue.js"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": ["error", ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP }))],
    },
  },
  { files: ["test/**", "game/build.js", "lib/node.js"], languageOptions: { globals: globals.node } },
];
