// The resources that give a triangle its colour: materials, colour groups, textures, and mixes of them.
import {
  type Appearance,
  blankAppearance,
  NO_COLOR,
  packColor,
  paintFace,
  type Texture,
  type TextureWrap,
  WHITE,
} from '../../mesh/appearance.ts';
import type { Finding } from '../../report/report.ts';
import { missingSideFile } from '../paint.ts';
import type { Xml } from './xml.ts';
import type { Archive } from './zip.ts';

/** What a corner looks like: a colour with its opacity, or a point of a texture. */
interface Look {
  color: number;
  opacity: number;
  texture?: number;
  u?: number;
  v?: number;
}

const MOST_LAYERS = 16;
const NO_LOOK: Look = { color: NO_COLOR, opacity: 0 };
const WRAPS = new Map<string | undefined, TextureWrap>([
  ['mirror', 'mirror'],
  ['clamp', 'clamp'],
  ['none', 'clamp'],
]);

const numbersIn = (text = ''): number[] => text.trim().split(/\s+/).map(Number);

function parseColor(text = ''): Look {
  const [, rgb, alpha = 'ff'] = /^\s*#([\da-f]{6})([\da-f]{2})?\s*$/i.exec(text) ?? [];
  return rgb ? { color: Number.parseInt(rgb, 16), opacity: Number.parseInt(alpha, 16) / 255 } : NO_LOOK;
}

function mix(looks: Look[], weights: number[]): Look {
  const shares = looks.map(({ color }, i) => (color === NO_COLOR ? 0 : weights[i] || 0));
  const total = shares.reduce((sum, share) => sum + share, 0);
  const channel = (shift: number): number =>
    looks.reduce((sum, { color }, i) => sum + shares[i] * ((color >> shift) & 255), 0) / total;
  return total > 0 ? { color: packColor(channel(16), channel(8), channel(0)), opacity: 1 } : NO_LOOK;
}

/** A texture is taken as opaque, and is not tinted by a layer over it. */
function layer(under: Look, over: Look, method = 'mix'): Look {
  if (over.texture !== undefined || under.color === NO_COLOR) return over;
  if (under.texture !== undefined || over.color === NO_COLOR) return under;
  if (method !== 'multiply') return mix([under, over], [1 - over.opacity, over.opacity]);
  const channel = (shift: number): number => (((under.color >> shift) & 255) * ((over.color >> shift) & 255)) / 255;
  return { color: packColor(channel(16), channel(8), channel(0)), opacity: 1 };
}

/** What all the models of a package share. */
export interface Package {
  archive: Archive;
  textures: Texture[];
  findings: Finding[];
}

/** One model's property groups, by id. A reference to one that is not there gives no colour. */
export class Properties {
  private readonly groups = new Map<number, Look[]>();
  private readonly textureIds = new Map<number, number>();
  private readonly within: Package;

  constructor(within: Package) {
    this.within = within;
  }

  /** Reads the resource at the cursor, if it is one of these. */
  read(xml: Xml): void {
    const kind = xml.name;
    const { depth } = xml;
    const group = xml.attributes();
    if (kind === 'texture2d') this.readTexture(group);
    const lookOf = this.entryReader(kind, group);
    if (!lookOf) return;
    const looks: Look[] = [];
    while (xml.nextChild(depth)) if (xml.name) looks.push(lookOf(xml.attributes()));
    this.groups.set(Number(group.get('id')), looks);
  }

  /** `references` has four numbers a face: a group's id, or −1, and an index into it for each corner. */
  appearance(references: Int32Array): Appearance | null {
    if (references.length === 0) return null;
    const appearance = blankAppearance(references.length / 4, this.within.textures);
    for (let face = 0; 4 * face < references.length; face++) {
      const lookAt = (k: number): Look => this.look(references[4 * face], references[4 * face + 1 + k]);
      paintFace(appearance, face, lookAt(0).color, lookAt(1).color, lookAt(2).color);
      const { texture } = lookAt(0);
      if (texture === undefined) continue;
      appearance.faceTextures[face] = texture;
      for (let k = 0; k < 3; k++) {
        appearance.cornerUvs[6 * face + 2 * k] = lookAt(k).u ?? 0;
        appearance.cornerUvs[6 * face + 2 * k + 1] = 1 - (lookAt(k).v ?? 0);
      }
    }
    return appearance.isColored.includes(1) ? appearance : null;
  }

  private look(group: number, index: number): Look {
    return this.groups.get(group)?.[index] ?? NO_LOOK;
  }

  private readTexture(attributes: Map<string, string>): void {
    const { archive, textures, findings } = this.within;
    const name = attributes.get('path') ?? '';
    const bytes = archive.read(name);
    const [wrapU, wrapV] = ['tilestyleu', 'tilestylev'].map((key) => WRAPS.get(attributes.get(key)) ?? 'repeat');
    if (bytes) this.textureIds.set(Number(attributes.get('id')), textures.push({ name, bytes, wrapU, wrapV }) - 1);
    else findings.push(missingSideFile('texture', name));
  }

  private entryReader(kind: string, group: Map<string, string>): ((entry: Map<string, string>) => Look) | null {
    if (kind === 'basematerials') return (entry) => parseColor(entry.get('displaycolor'));
    if (kind === 'colorgroup') return (entry) => parseColor(entry.get('color'));
    if (kind === 'texture2dgroup') {
      const texture = this.textureIds.get(Number(group.get('texid')));
      if (texture === undefined) return null;
      return (entry) => ({ color: WHITE, opacity: 1, texture, u: Number(entry.get('u')), v: Number(entry.get('v')) });
    }
    if (kind === 'compositematerials') {
      const bases = numbersIn(group.get('matindices')).map((index) => this.look(Number(group.get('matid')), index));
      return (entry) => {
        const weights = numbersIn(entry.get('values'));
        return mix(bases.slice(0, weights.length), weights);
      };
    }
    if (kind !== 'multiproperties') return null;
    const layers = numbersIn(group.get('pids')).slice(0, MOST_LAYERS);
    const methods = group.get('blendmethods')?.split(' ') ?? [];
    return (entry) => {
      const indices = numbersIn(entry.get('pindices'));
      return layers.reduce((under, id, i) => layer(under, this.look(id, indices[i] ?? 0), methods[i - 1]), NO_LOOK);
    };
  }
}
