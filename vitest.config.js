import { defineConfig } from 'vitest/config';

export default defineConfig({
  // The CLI, the MCP server and worker threads run from the bundle, so it is rebuilt first.
  test: { include: ['tests/**/*.test.ts'], globalSetup: '.config/bundle-for-tests.js', testTimeout: 120_000 },
});
