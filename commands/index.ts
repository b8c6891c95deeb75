import type { CommandEntry } from '../src/command/define.ts';

/** Every command, in the order of the help. */
// biome-ignore format: one command a line
export const commands = [
  { name: 'validate', tool: 'validate_mesh', summary: 'Check a mesh against expectations; with none, that it is a sound solid', load: () => import('./validate.ts') },
  { name: 'validate array', tool: 'validate_array', summary: 'Check the count, shape and place of the copies in a linear or polar array', load: () => import('./validate-array.ts') },
  { name: 'validate generative', tool: 'validate_generative', summary: 'Check that a mesh is the extrusion or revolve of a profile', load: () => import('./validate-generative.ts') },
  { name: 'validate suite', tool: 'validate_suite', summary: 'Run a file of checks over many meshes, on all cores', load: () => import('./validate-suite.ts') },
  { name: 'validate boolean', tool: 'validate_boolean', summary: 'Check that a mesh is the union, difference or intersection of two others', load: () => import('./validate-boolean.ts') },
  { name: 'inspect', tool: 'inspect_mesh', summary: 'Measure a mesh and locate its defects', load: () => import('./inspect.ts') },
  { name: 'inspect colors', tool: 'inspect_appearance', summary: 'List the colours on a mesh, with the share and place of each', load: () => import('./inspect-colors.ts') },
  { name: 'inspect find-color', tool: 'find_color_region', summary: 'Locate a colour, as a region that other commands accept', load: () => import('./inspect-find-color.ts') },
  { name: 'compare clearance', tool: 'check_clearance', summary: 'Find the least gap between two parts, or where they overlap', load: () => import('./compare-clearance.ts') },
  { name: 'inspect section', tool: 'inspect_section', summary: 'Cut a mesh with a plane: loops, areas, and a profile along an axis', load: () => import('./inspect-section.ts') },
  { name: 'inspect thickness', tool: 'measure_thickness', summary: 'Find the thinnest wall, thin patches and knife edges', load: () => import('./inspect-thickness.ts') },
  { name: 'inspect draft', tool: 'analyze_draft', summary: 'Measure draft and undercuts for a two-part mould', load: () => import('./inspect-draft.ts') },
  { name: 'inspect fit', tool: 'fit_feature', summary: 'Fit a plane, sphere or cylinder to the surface in a region', load: () => import('./inspect-fit.ts') },
  { name: 'inspect features', tool: 'find_features', summary: 'Find holes, bosses, fillets, bolt circles and rows of holes', load: () => import('./inspect-features.ts') },
  { name: 'inspect symmetry', tool: 'detect_symmetry', summary: 'Find every mirror plane and the highest rotational fold', load: () => import('./inspect-symmetry.ts') },
  { name: 'inspect units', tool: 'units_sanity', summary: 'Check declared units and size, and name a likely mix-up', load: () => import('./inspect-units.ts') },
  { name: 'audit', tool: 'audit_stl', summary: 'Decide whether a part will 3D-print, with a score and what to repair', load: () => import('./audit.ts') },
  { name: 'audit dfm', tool: 'validate_dfm', summary: 'Check walls, draft, undercuts and trapped voids as one verdict', load: () => import('./audit-dfm.ts') },
  { name: 'audit orient', tool: 'suggest_orientation', summary: 'Suggest the best ways to stand a part for printing', load: () => import('./audit-orient.ts') },
  { name: 'audit reference-box', tool: 'generate_reference_box', summary: 'Write a known-good box and audit it', load: () => import('./audit-reference-box.ts') },
  { name: 'audit presets', tool: 'list_presets', summary: 'List the parametric OpenSCAD presets, or print one', load: () => import('./audit-presets.ts') },
  { name: 'render', tool: 'render_mesh', summary: 'Draw labelled views of a mesh, whole, cut open or close up', load: () => import('./render.ts') },
  { name: 'sculpt-gate plan', tool: 'sculpt_plan', summary: 'Check a reference image; get the passes, pages to read and a spec template', load: () => import('./sculpt-gate-plan.ts') },
  { name: 'sculpt-gate spec', tool: 'sculpt_spec_gate', summary: 'Check that a sculpt spec is complete and deep enough, before any code', load: () => import('./sculpt-gate-spec.ts') },
  { name: 'sculpt-gate compare', tool: 'sculpt_compare', summary: "Score a capture's object against the reference's, and say what differs where", load: () => import('./sculpt-gate-compare.ts') },
  { name: 'sculpt-gate pass', tool: 'sculpt_pass_gate', summary: 'Decide from a comparison and your review: advance, retry or stop', load: () => import('./sculpt-gate-pass.ts') },
  { name: 'sculpt-gate grimoire', tool: 'sculpt_grimoire', summary: 'Read a page on procedural Three.js modelling, or list the topics', load: () => import('./sculpt-gate-grimoire.ts') },
] as const satisfies readonly CommandEntry[];
