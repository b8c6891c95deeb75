// What `inspect features` prints and `validate` asserts. The search itself loads only when one of them is asked for.

import { isConsistentlyWound } from '../../mesh/edges.ts';
import type { Mesh } from '../../mesh/mesh.ts';
import { shellsOf } from '../../mesh/shells.ts';
import { type FieldOptions, type Fields, field, type Shape } from '../../report/fields.ts';
import { hasInvertedBody } from '../shell-kinds.ts';
import { hasSoundBodies } from '../volume.ts';
import type { Features } from './features.ts';

/** What is searched: bodies that overlap or share a face are one piece, so a hole that one of them plugs is none. */
export async function featuredMesh(mesh: Mesh): Promise<Mesh> {
  if (shellsOf(mesh).count < 2 || !hasSoundBodies(mesh)) return mesh;
  return (await import('../wall-solid.ts')).wallSolid(mesh);
}

async function search(mesh: Mesh): Promise<Features> {
  const { featuresOf } = await import('./features.ts');
  return featuresOf(await featuredMesh(mesh));
}

const facingOut: FieldOptions<Mesh> = {
  whyUntrusted: (mesh) =>
    !isConsistentlyWound(mesh) || hasInvertedBody(mesh)
      ? 'Some faces point inward, so a hole cannot be told from a boss.'
      : null,
};

function fitted(kind: 'holes' | 'bosses' | 'fillets'): FieldOptions<Mesh> {
  return {
    ...facingOut,
    confidence: async (mesh) => ({
      tier: 'exact',
      error_abs: (await search(mesh))[kind].error,
      basis: "circle through the facets' corners",
    }),
  };
}

const place = { center: 'position', axis: 'axis' } as const;
const counterbore: Shape = { group: { diameter: 'length', depth: 'length' } };
const countersink: Shape = { group: { diameter: 'length', angle_deg: 'angle' } };

const HOLES: Shape = {
  list: {
    kind: 'text',
    diameter: 'length',
    depth: 'length',
    through: 'flag',
    ...place,
    facet_count: 'count',
    counterbore,
    countersink,
    far_counterbore: counterbore,
    far_countersink: countersink,
    tip_angle_deg: 'angle',
  },
};
const BOSSES: Shape = { list: { diameter: 'length', height: 'length', ...place } };
const FILLETS: Shape = {
  list: { kind: 'text', radius: 'length', angle_deg: 'angle', length: 'length', ...place, around_diameter: 'length' },
};
const PATTERNS: Shape = {
  list: {
    kind: 'text',
    count: 'count',
    hole_diameter: 'length',
    pitch: 'length',
    ...place,
    diameter: 'length',
    angle_deg: 'angle',
    direction: 'axis',
  },
};

export const featureFields = {
  hole_count: field('count', 'Round holes', async (mesh: Mesh) => (await search(mesh)).holes.items.length, facingOut),
  boss_count: field('count', 'Round bosses', async (mesh: Mesh) => (await search(mesh)).bosses.items.length, facingOut),
  fillet_count: field('count', 'Fillets', async (mesh: Mesh) => (await search(mesh)).fillets.items.length, facingOut),
  holes: field(
    HOLES,
    'Holes like these: [{"count": 6, "through": true, "diameter": 9}]',
    async (mesh: Mesh) => (await search(mesh)).holes.items,
    fitted('holes'),
  ),
  bosses: field(
    BOSSES,
    'Bosses like these: [{"count": 4, "diameter": 7, "height": 12}]',
    async (mesh: Mesh) => (await search(mesh)).bosses.items,
    fitted('bosses'),
  ),
  fillets: field(
    FILLETS,
    'Fillets like these: [{"kind": "inner", "radius": 5}]',
    async (mesh: Mesh) => (await search(mesh)).fillets.items,
    fitted('fillets'),
  ),
  patterns: field(
    PATTERNS,
    'Bolt circles and rows like these: [{"kind": "polar", "count": 6, "diameter": 75}]',
    async (mesh: Mesh) => (await search(mesh)).patterns,
    fitted('holes'),
  ),
} satisfies Fields<Mesh>;
