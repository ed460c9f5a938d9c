import js from "@eslint/js";
import globals from "globals";

const MARKUP = "Names from a scenario must stay text: use textContent.";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({ property, message: MARKUP })),
      ],
    },
  },
  { files: ["test/**"], languageOptions: { globals: globals.node } },
];
