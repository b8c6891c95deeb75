// Helpers for the printing tests.
import { solid } from '../support/meshes.ts';
import { block } from '../support/parts.ts';
import { run } from '../support/run.ts';

export const audit = (mesh, options = {}) => run('audit', { path: mesh, full: true, ...options });

/** A solid from a small vocabulary: `part(({ block, rod }) => block([0, 0, 0], [9, 9, 9]).subtract(rod(2, 9)))`. */
export function part(build) {
  return solid(({ Manifold, CrossSection }) =>
    build({
      Manifold,
      CrossSection,
      block: (min, max) => block({ Manifold }, min, max),
      rod: (diameter, length, facets = 32) => Manifold.cylinder(length, diameter / 2, diameter / 2, facets),
      /** An outline in x and z, anticlockwise, from y = 0 to `depth`. */
      profile: (outline, depth) =>
        new CrossSection([outline]).extrude(depth).rotate([90, 0, 0]).translate([0, depth, 0]),
    }),
  );
}

export const findingsOf = (report, code) => report.findings.filter((finding) => finding.code === code);
