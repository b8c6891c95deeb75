// What `inspect features` prints and `validate` asserts. The search itself loads only when one of them is asked for.
import type { Mesh } from '../../mesh/mesh.ts';
import { type FieldOptions, type Fields, field, type Shape } from '../../report/fields.ts';
import type { Features } from './features.ts';

async function search(mesh: Mesh): Promise<Features> {
  const { featuresOf } = await import('./features.ts');
  return featuresOf(mesh);
}

function fitted(kind: 'holes' | 'bosses' | 'fillets'): FieldOptions<Mesh> {
  return {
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
  hole_count: field('count', 'Round holes', async (mesh: Mesh) => (await search(mesh)).holes.items.length),
  boss_count: field('count', 'Round bosses', async (mesh: Mesh) => (await search(mesh)).bosses.items.length),
  fillet_count: field('count', 'Fillets', async (mesh: Mesh) => (await search(mesh)).fillets.items.length),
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
