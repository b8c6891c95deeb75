// What an agent should read, and the spec that it should fill in.
import { listPages } from './grimoire.ts';
import { minimumsOf, type Tier } from './spec-schema.ts';

export const CONTRACT =
  'Fill in specTemplate and pass sculpt_spec_gate before you write any code. Then build the passes in order: for each, capture every review viewpoint, compare it, review it, and go on only when sculpt_pass_gate says advance.';

const ALWAYS = ['intake/image_analysis', 'intake/quality_contract'];
const FOR_OBJECTS = ['build/geometry_patterns', 'feedback/render_capture'];

/** The pages that words in the intent call for. Whole words only: a "surface" is no face. */
const BY_INTENT: [words: RegExp, topic: string][] = [
  [
    /\b(characters?|creatures?|persons?|people|faces?|humans?|humanoids?|animals?|monsters?|avatars?|wom[ae]n|m[ae]n)\b/i,
    'character/reconstruction',
  ],
  [/\b(rig|rigs|rigged|rigging|animate|animated|animation|hinged?|articulated)\b/i, 'readiness/action_rigging'],
  [/\b(faces?|heads?|portraits?|busts?)\b/i, 'character/head_construction'],
  [/\b(hair|hairstyle|fur|mane)\b/i, 'character/stylized_hair_threejs'],
];

/** Four pages to read now, as URIs, and the topics of the rest. */
export function readingFor(intent: string): { grimoireResources: string[]; optionalTopics: string[] } {
  const wanted = BY_INTENT.filter(([words]) => words.test(intent)).map(([, topic]) => topic);
  const first = [...ALWAYS, ...wanted, ...FOR_OBJECTS].slice(0, 4);
  const pages = listPages();
  return {
    grimoireResources: first.flatMap((topic) => pages.find((page) => page.topic === topic)?.uri ?? []),
    optionalTopics: pages.map(({ topic }) => topic).filter((topic) => !first.includes(topic)),
  };
}

const fill = (what: string): string => `<fill: ${what}>`;

/** A spec with as many entries as the tier needs. It does not pass the gate until every placeholder is replaced. */
export function templateFor(tier: Tier): Record<string, unknown> {
  const { detailInventory, ...depth } = minimumsOf(tier);
  const times = <Entry>(length: number, entry: (i: number) => Entry): Entry[] =>
    Array.from({ length }, (_, i) => entry(i));
  const featuresOf = (i: number): string[] =>
    times(Math.ceil((depth.microFeatureGroups - i) / depth.macroComponents), () => fill('small feature'));
  return {
    schemaVersion: '2.1',
    targetName: fill('what the object is'),
    suitability: fill('pass, conditional or reject'),
    coordinateFrame: { up: '+Y', front: '+Z', origin: fill('where it stands'), height: fill('in metres') },
    silhouette: { outline: fill('its main shapes'), widthToHeight: fill('measured ratio') },
    componentTree: [
      ...times(depth.macroComponents, (i) => ({ id: fill('main mass'), level: 'macro', localFeatures: featuresOf(i) })),
      ...times(depth.mesoComponents, () => ({ id: fill('part'), level: 'meso', parent: fill('id') })),
    ],
    materials: times(depth.materialLayers, () => ({ id: fill('material'), color: fill('#rrggbb') })),
    repetitionSystems: times(depth.repetitionSystems, () => ({
      id: fill('what repeats'),
      rule: fill('count and spacing'),
    })),
    proceduralStrategy: [fill('how each main mass is built')],
    preSpecAssessment: {
      complexity: { tier },
      detailInventory: { details: times(detailInventory, () => ({ id: fill('identifying detail') })) },
    },
    qualityContract: { minimumSpecDepth: depth },
    qualityTargets: { reviewViewpoints: times(depth.reviewViewpoints, () => fill('view name')) },
  };
}
