// Generated from the definitions by `npm run generate`.
import { functionFor } from '../../src/command/library.ts';
import { commands } from '../index.ts';

export * from '../../src/command/public.ts';

/** Check a mesh against expectations; with none, that it is a sound solid. */
export const validateMesh = functionFor(commands, 'validate_mesh');

/** Run a file of checks over many meshes, on all cores. */
export const validateSuite = functionFor(commands, 'validate_suite');

/** Measure a mesh and locate its defects. */
export const inspectMesh = functionFor(commands, 'inspect_mesh');

/** Draw labelled views of a mesh, whole, cut open or close up. */
export const renderMesh = functionFor(commands, 'render_mesh');
