// Generated from the definitions by `npm run generate`.
import { functionFor } from '../../src/command/library.ts';
import { commands } from '../index.ts';

export * from '../../src/command/public.ts';

/** Check a mesh against expectations; with none, that it is a sound solid. */
export const validateMesh = functionFor(commands, 'validate_mesh');

/** Check the count, shape and place of the copies in a linear or polar array. */
export const validateArray = functionFor(commands, 'validate_array');

/** Run a file of checks over many meshes, on all cores. */
export const validateSuite = functionFor(commands, 'validate_suite');

/** Check that a mesh is the union, difference or intersection of two others. */
export const validateBoolean = functionFor(commands, 'validate_boolean');

/** Measure a mesh and locate its defects. */
export const inspectMesh = functionFor(commands, 'inspect_mesh');

/** Find the least gap between two parts, or where they overlap. */
export const checkClearance = functionFor(commands, 'check_clearance');

/** Fit a plane, sphere or cylinder to the surface in a region. */
export const fitFeature = functionFor(commands, 'fit_feature');

/** Find holes, bosses, fillets, bolt circles and rows of holes. */
export const findFeatures = functionFor(commands, 'find_features');

/** Find every mirror plane and the highest rotational fold. */
export const detectSymmetry = functionFor(commands, 'detect_symmetry');

/** Check declared units and size, and name a likely mix-up. */
export const unitsSanity = functionFor(commands, 'units_sanity');

/** Draw labelled views of a mesh, whole, cut open or close up. */
export const renderMesh = functionFor(commands, 'render_mesh');
