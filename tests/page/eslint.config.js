// ESLint looks only below its working folder, so scripts/lint-page runs it from the root with this file.
import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      'no-eval': 'error',
      'no-console': 'error',
      // Pasted text must stay text.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { files: ['app/page/**'], languageOptions: { globals: globals.browser } },
  { files: ['tests/page/**'], languageOptions: { globals: globals.node } },
];
