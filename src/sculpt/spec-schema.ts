// The ObjectSculptSpec contract. Keys that it does not name are the agent's own, and pass.
import * as z from 'zod';

export const TIERS = ['simple', 'moderate', 'complex', 'ultra-complex'] as const;

export type Tier = (typeof TIERS)[number];

/** The least of each count, for each tier in turn. */
const MINIMUMS = {
  macroComponents: [1, 2, 3, 5],
  mesoComponents: [0, 3, 8, 16],
  microFeatureGroups: [0, 2, 5, 8],
  materialLayers: [1, 2, 3, 4],
  repetitionSystems: [0, 0, 1, 2],
  reviewViewpoints: [2, 3, 4, 5],
  detailInventory: [3, 6, 10, 16],
};

export type DepthKey = keyof typeof MINIMUMS;
export type Depth = Record<DepthKey, number>;

export const DEPTH_KEYS = Object.keys(MINIMUMS) as DepthKey[];

export function depthBy(countOf: (key: DepthKey) => number): Depth {
  return Object.fromEntries(DEPTH_KEYS.map((key) => [key, countOf(key)])) as Depth;
}

export const minimumsOf = (tier: Tier): Depth => depthBy((key) => MINIMUMS[key][TIERS.indexOf(tier)]);

const text = z.string().regex(/\S/, 'text that is not blank');
const anyObject = z.looseObject({});
const count = z.number().min(0, 'a number from 0 up');
const entries = (description: string): z.ZodArray =>
  z
    .array(z.unknown())
    .describe(`${description}, as names or objects. Nulls, empty entries and duplicates do not count.`);

const component = z.looseObject({
  id: text.describe('Unique in the list.'),
  level: z.enum(['macro', 'meso', 'micro']).optional().describe('A main mass, a part on one, or a small detail.'),
  localFeatures: entries('Small features of this component').optional(),
});

export const specSchema = z
  .looseObject({
    schemaVersion: z.unknown().optional().describe('Not checked.'),
    targetName: text.describe('What is being built.'),
    suitability: z
      .enum(['pass', 'conditional', 'reject'])
      .describe('Whether the reference is usable. "reject" fails the gate.'),
    coordinateFrame: anyObject.describe('Axes, origin and scale.'),
    silhouette: anyObject.describe('The outline and its proportions.'),
    componentTree: z.array(component).min(1, 'at least 1 component').describe('Every part, in one flat list.'),
    materials: z.array(anyObject).min(1, 'at least 1 material').describe('Empty entries and duplicates do not count.'),
    repetitionSystems: z.array(anyObject).optional().describe('Parts that repeat by a rule.'),
    proceduralStrategy: z.array(text).min(1, 'at least 1 step').describe('How the geometry will be made.'),
    preSpecAssessment: z.looseObject({
      complexity: z.looseObject({ tier: z.enum(TIERS).describe('Sets the least depth of the spec.') }),
      detailInventory: z.looseObject({ details: entries('The details that identify the object') }),
    }),
    qualityContract: z.looseObject({
      minimumSpecDepth: z
        .looseObject({
          ...Object.fromEntries(DEPTH_KEYS.map((key) => [key, count])),
          detailInventory: count.optional(),
        })
        .describe("Each must be the tier's minimum or more. One that is more is enforced."),
    }),
    qualityTargets: z.looseObject({ reviewViewpoints: entries('The views from which each pass is reviewed') }),
  })
  .meta({
    title: 'ObjectSculptSpec',
    description: 'The plan of a procedural model. `meshcheck sculpt-gate spec` also checks its depth.',
  });
