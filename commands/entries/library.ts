// Generated from the definitions by `npm run generate`.
import { type FunctionOf, functionFor } from '../../src/command/library.ts';
import { commands } from '../index.ts';

export * from '../../src/command/public.ts';

type Tool<Name> = FunctionOf<Extract<(typeof commands)[number], { tool: Name }>>;

/** Check a mesh against expectations; with none, that it is a sound solid. */
export const validateMesh: Tool<'validate_mesh'> = functionFor(commands, 'validate_mesh');

/** Check the count, shape and place of the copies in a linear or polar array. */
export const validateArray: Tool<'validate_array'> = functionFor(commands, 'validate_array');

/** Run a file of checks over many meshes, on all cores. */
export const validateSuite: Tool<'validate_suite'> = functionFor(commands, 'validate_suite');

/** Check that a mesh is the union, difference or intersection of two others. */
export const validateBoolean: Tool<'validate_boolean'> = functionFor(commands, 'validate_boolean');

/** Measure a mesh and locate its defects. */
export const inspectMesh: Tool<'inspect_mesh'> = functionFor(commands, 'inspect_mesh');

/** Find the least gap between two parts, or where they overlap. */
export const checkClearance: Tool<'check_clearance'> = functionFor(commands, 'check_clearance');

/** Fit a plane, sphere or cylinder to the surface in a region. */
export const fitFeature: Tool<'fit_feature'> = functionFor(commands, 'fit_feature');

/** Find holes, bosses, fillets, bolt circles and rows of holes. */
export const findFeatures: Tool<'find_features'> = functionFor(commands, 'find_features');

/** Find every mirror plane and the highest rotational fold. */
export const detectSymmetry: Tool<'detect_symmetry'> = functionFor(commands, 'detect_symmetry');

/** Check declared units and size, and name a likely mix-up. */
export const unitsSanity: Tool<'units_sanity'> = functionFor(commands, 'units_sanity');

/** Draw labelled views of a mesh, whole, cut open or close up. */
export const renderMesh: Tool<'render_mesh'> = functionFor(commands, 'render_mesh');
