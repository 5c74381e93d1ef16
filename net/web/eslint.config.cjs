const { configs } = require("@eslint/js");

const parsesHTML = ["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe", "createContextualFragment", "srcdoc", "write"];

module.exports = [
  configs.recommended,
  {
    rules: {
      "no-undef": "off", // tsc checks names, and knows the browser's
      "no-restricted-properties": ["error", ...parsesHTML.map((property) => ({ property, message: "Text enters the page only as text nodes." }))],
      "no-eval": "error",
      "no-new-func": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      eqeqeq: "error",
    },
  },
];
