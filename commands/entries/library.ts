// Generated from the definitions by `npm run generate`.
import { type FunctionOf, functionFor } from '../../src/command/library.ts';
import { commands } from '../index.ts';

export * from '../../src/command/public.ts';

type Tool<Name> = FunctionOf<Extract<(typeof commands)[number], { tool: Name }>>;

/** Check a mesh against expectations; with none, that it is a sound solid. */
export const validateMesh: Tool<'validate_mesh'> = functionFor(commands, 'validate_mesh');

/** Check that an operation kept named properties, such as volume or genus. */
export const assertProperties: Tool<'assert_properties'> = functionFor(commands, 'assert_properties');

/** Check that a mesh is the union, difference or intersection of two others. */
export const validateBoolean: Tool<'validate_boolean'> = functionFor(commands, 'validate_boolean');

/** Check the count, shape and place of the copies in a linear or polar array. */
export const validateArray: Tool<'validate_array'> = functionFor(commands, 'validate_array');

/** Check that a mesh is the extrusion or revolve of a profile. */
export const validateGenerative: Tool<'validate_generative'> = functionFor(commands, 'validate_generative');

/** Check that a remesh kept the shape and topology. */
export const validateRemesh: Tool<'validate_remesh'> = functionFor(commands, 'validate_remesh');

/** Run a file of checks over many meshes, on all cores. */
export const validateSuite: Tool<'validate_suite'> = functionFor(commands, 'validate_suite');

/** Measure a mesh and locate its defects. */
export const inspectMesh: Tool<'inspect_mesh'> = functionFor(commands, 'inspect_mesh');

/** List the colours on a mesh, with the share and place of each. */
export const inspectAppearance: Tool<'inspect_appearance'> = functionFor(commands, 'inspect_appearance');

/** Locate a colour, as a region that other commands accept. */
export const findColorRegion: Tool<'find_color_region'> = functionFor(commands, 'find_color_region');

/** Cut a mesh with a plane: loops, areas, and a profile along an axis. */
export const inspectSection: Tool<'inspect_section'> = functionFor(commands, 'inspect_section');

/** Find the thinnest wall, thin patches and knife edges. */
export const measureThickness: Tool<'measure_thickness'> = functionFor(commands, 'measure_thickness');

/** Measure draft and undercuts for a two-part mould. */
export const analyzeDraft: Tool<'analyze_draft'> = functionFor(commands, 'analyze_draft');

/** Fit a plane, sphere or cylinder to the surface in a region. */
export const fitFeature: Tool<'fit_feature'> = functionFor(commands, 'fit_feature');

/** Find holes, bosses, fillets, bolt circles and rows of holes. */
export const findFeatures: Tool<'find_features'> = functionFor(commands, 'find_features');

/** Find every mirror plane and the highest rotational fold. */
export const detectSymmetry: Tool<'detect_symmetry'> = functionFor(commands, 'detect_symmetry');

/** Check declared units and size, and name a likely mix-up. */
export const unitsSanity: Tool<'units_sanity'> = functionFor(commands, 'units_sanity');

/** Find what changed between two meshes, whatever their triangles. */
export const compareMeshes: Tool<'compare_meshes'> = functionFor(commands, 'compare_meshes');

/** Check that a mesh is the same shape as a reference. */
export const compareToGolden: Tool<'compare_to_golden'> = functionFor(commands, 'compare_to_golden');

/** Measure how far a surface moved, and which way. */
export const measureDisplacement: Tool<'measure_displacement'> = functionFor(commands, 'measure_displacement');

/** Measure how two outlines overlap, seen along an axis. */
export const compareSilhouette: Tool<'compare_silhouette'> = functionFor(commands, 'compare_silhouette');

/** Find the least gap between two parts, or where they overlap. */
export const checkClearance: Tool<'check_clearance'> = functionFor(commands, 'check_clearance');

/** Decide whether a part will 3D-print, with a score and what to repair. */
export const auditStl: Tool<'audit_stl'> = functionFor(commands, 'audit_stl');

/** Check walls, draft, undercuts and trapped voids as one verdict. */
export const validateDfm: Tool<'validate_dfm'> = functionFor(commands, 'validate_dfm');

/** Suggest the best ways to stand a part for printing. */
export const suggestOrientation: Tool<'suggest_orientation'> = functionFor(commands, 'suggest_orientation');

/** Write a known-good box and audit it. */
export const generateReferenceBox: Tool<'generate_reference_box'> = functionFor(commands, 'generate_reference_box');

/** List the parametric OpenSCAD presets, or print one. */
export const listPresets: Tool<'list_presets'> = functionFor(commands, 'list_presets');

/** Draw labelled views of a mesh, whole, cut open or close up. */
export const renderMesh: Tool<'render_mesh'> = functionFor(commands, 'render_mesh');

/** Check a reference image; get the passes, pages to read and a spec template. */
export const sculptPlan: Tool<'sculpt_plan'> = functionFor(commands, 'sculpt_plan');

/** Check that a sculpt spec is complete and deep enough, before any code. */
export const sculptSpecGate: Tool<'sculpt_spec_gate'> = functionFor(commands, 'sculpt_spec_gate');

/** Score a capture's object against the reference's, and say what differs where. */
export const sculptCompare: Tool<'sculpt_compare'> = functionFor(commands, 'sculpt_compare');

/** Decide from a comparison and your review: advance, retry or stop. */
export const sculptPassGate: Tool<'sculpt_pass_gate'> = functionFor(commands, 'sculpt_pass_gate');

/** Read a page on procedural Three.js modelling, or list the topics. */
export const sculptGrimoire: Tool<'sculpt_grimoire'> = functionFor(commands, 'sculpt_grimoire');
