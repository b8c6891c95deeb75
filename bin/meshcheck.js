#!/usr/bin/env node
// CommonJS, by the package.json beside it: starting the loader of ES modules would slow every run.
require('../dist/cli.cjs');
