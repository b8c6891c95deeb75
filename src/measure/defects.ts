// Each kind of fault in a mesh, as findings and as marks for a picture.
import { groupAt, indicesOf } from '../geometry/arrays.ts';
import { type Box, placeOf } from '../geometry/box.ts';
import { edgesOf, isConsistentlyWound, nextInFace } from '../mesh/edges.ts';
import { faceIsDegenerate } from '../mesh/faces.ts';
import type { Mesh } from '../mesh/mesh.ts';
import { facePatches, placeOfFaces, placeOfVertices } from '../mesh/patches.ts';
import { shellFaces, shellsOf } from '../mesh/shells.ts';
import type { Finding, Severity } from '../report/report.ts';
import { plural } from '../report/text.ts';
import { crossingsOf } from './crossing.ts';
import { facesUnderQuality, SLIVER_QUALITY } from './quality.ts';
import { selfIntersectingFaces } from './self-intersection.ts';
import { type ShellKind, shellKinds } from './shell-kinds.ts';
import {
  boundaryChains,
  duplicateFaces,
  edgeChains,
  flippedFaces,
  pinchedVertices,
  unmergedVertices,
} from './topology.ts';

/** Neighbouring elements with one fault. `box` narrows it down, where the elements reach far beyond it. */
export interface Site {
  elements: Uint32Array;
  box?: Box;
}

export interface Defect {
  code: string;
  severity: Severity;
  /** What the sites' elements are. An edge is given as one of its half-edges. */
  of: 'faces' | 'edges' | 'vertices';
  label: string;
  hint: string;
  message(count: number): string;
  sites(mesh: Mesh): Site[];
}

/** Past this many sites of one fault, the smallest are reported together. */
const MOST_SITES = 1000;

const asSites = (groups: Uint32Array[]): Site[] => groups.map((elements) => ({ elements }));
export const faceSites = (mesh: Mesh, faces: Uint32Array): Site[] => asSites(facePatches(mesh, faces));
const eachAlone = (vertices: Uint32Array): Site[] =>
  Array.from(vertices, (_, i) => ({ elements: vertices.subarray(i, i + 1) }));

function shellSites(mesh: Mesh, kind: ShellKind): Site[] {
  const { labels } = shellsOf(mesh);
  // A body with flipped faces has no sure inside, and one that crosses another is only partly in it.
  const unsure = new Set(Array.from(isConsistentlyWound(mesh) ? [] : flippedFaces(mesh), (face) => labels[face]));
  if (kind === 'nested') for (const face of crossingsOf(mesh).faces) unsure.add(labels[face]);
  const shells = [...shellKinds(mesh).keys()].filter((shell) => shellKinds(mesh)[shell] === kind && !unsure.has(shell));
  return asSites(shells.map((shell) => groupAt(shellFaces(mesh), shell)));
}

export const DEFECTS = {
  openEdges: {
    code: 'OPEN_EDGES',
    severity: 'error',
    of: 'edges',
    label: 'open edges',
    message: (count) => `A hole or crack with ${plural(count, 'open edge')}`,
    hint: 'Add the missing faces, or make the two sides share their vertices. --weld DISTANCE shows if it is only a gap.',
    sites: (mesh) => asSites(boundaryChains(mesh)),
  },
  nonManifoldEdges: {
    code: 'NON_MANIFOLD',
    severity: 'error',
    of: 'edges',
    label: 'non-manifold edges',
    message: (count) => `${plural(count, 'edge')} with three or more faces`,
    hint: 'Remove inner or doubled faces. Where parts touch along an edge, overlap and unite them, or move them apart.',
    sites: (mesh) => asSites(edgeChains(mesh, edgesOf(mesh).nonManifold)),
  },
  flippedFaces: {
    code: 'FLIPPED_FACES',
    severity: 'error',
    of: 'faces',
    label: 'flipped faces',
    message: (count) => `${plural(count, 'face')} wound against the surface round it`,
    hint: 'Reverse their corners, so that every face runs anticlockwise seen from outside.',
    sites: (mesh) => faceSites(mesh, flippedFaces(mesh)),
  },
  crossingFaces: {
    code: 'SELF_INTERSECTION',
    severity: 'error',
    of: 'faces',
    label: 'crossing faces',
    message: (count) => `${plural(count, 'face')} passing through or lying on others`,
    hint: 'Unite overlapping bodies with a boolean. Within one body, reduce the offset or displacement that folds it.',
    sites: (mesh) => crossingsOf(mesh).places.map(({ faces, box }) => ({ elements: faces, box })),
  },
  invertedBodies: {
    code: 'INVERTED_BODY',
    severity: 'error',
    of: 'faces',
    label: 'inside out',
    message: (count) => `An inside-out body of ${plural(count, 'face')}`,
    hint: 'Reverse all its faces. Mirroring a mesh without reversing them has this effect.',
    sites: (mesh) => shellSites(mesh, 'inverted'),
  },
  nestedBodies: {
    code: 'NESTED_BODY',
    severity: 'error',
    of: 'faces',
    label: 'nested body',
    message: (count) => `A solid of ${plural(count, 'face')} inside another solid`,
    hint: 'Remove it, or reverse its faces if it was meant as a cavity.',
    sites: (mesh) => shellSites(mesh, 'nested'),
  },
  flatBodies: {
    code: 'FLAT_BODY',
    severity: 'warning',
    of: 'faces',
    label: 'no thickness',
    message: (count) => `A closed body of ${plural(count, 'face')} that encloses nothing`,
    hint: 'Give it a thickness, or remove it.',
    sites: (mesh) => shellSites(mesh, 'flat'),
  },
  duplicateFaces: {
    code: 'DUPLICATE_FACES',
    severity: 'warning',
    of: 'faces',
    label: 'duplicate faces',
    message: (count) => `${plural(count, 'face')} with the same corners as another`,
    hint: 'Remove the copies, or both faces where two parts were joined without a union.',
    sites: (mesh) => faceSites(mesh, duplicateFaces(mesh)),
  },
  degenerateFaces: {
    code: 'DEGENERATE_FACES',
    severity: 'warning',
    of: 'faces',
    label: 'degenerate faces',
    message: (count) => `${plural(count, 'face')} with no area`,
    hint: 'They do not change the shape. Collapse or flip their edges if a later tool objects.',
    sites: (mesh) => faceSites(mesh, indicesOf(faceIsDegenerate(mesh))),
  },
  pinchedVertices: {
    code: 'NON_MANIFOLD_VERTEX',
    severity: 'warning',
    of: 'vertices',
    label: 'pinched vertices',
    message: (count) => `${plural(count, 'vertex', 'vertices')} where surfaces meet in a point`,
    hint: 'Overlap and unite the parts there, or move them apart.',
    sites: (mesh) => eachAlone(pinchedVertices(mesh)),
  },
  touchingFaces: {
    code: 'SURFACE_CONTACT',
    severity: 'info',
    of: 'faces',
    label: 'touching faces',
    message: (count) => `${plural(count, 'face')} touching others without crossing`,
    hint: 'Stacked parts and rounded slivers do this, and it is harmless. A union removes it.',
    sites(mesh) {
      const crossing = new Set(crossingsOf(mesh).faces);
      return faceSites(
        mesh,
        selfIntersectingFaces(mesh).filter((face) => !crossing.has(face)),
      );
    },
  },
} satisfies Record<string, Defect>;

/** The defects that can leave a mesh without a volume. */
export const VOLUME_DEFECTS: Defect[] = [
  ...Object.values(DEFECTS).filter(({ severity }) => severity === 'error'),
  DEFECTS.flatBodies,
];

/** Thin triangles are usual in CAD exports, so they are a defect only where a limit is asserted. */
export function poorFaces(limit = SLIVER_QUALITY): Defect {
  return {
    code: 'SLIVER_FACES',
    severity: 'warning',
    of: 'faces',
    label: 'slivers',
    message: (count) => `${plural(count, 'face')} of quality under ${limit}`,
    hint: 'Remesh the part, or export it with a limit on edge length.',
    sites: (mesh) => faceSites(mesh, facesUnderQuality(mesh, limit)),
  };
}

/** Parts that touch keep their own vertices, so this too is a defect only where it is asserted. */
export const UNMERGED_VERTICES: Defect = {
  code: 'UNMERGED_VERTICES',
  severity: 'warning',
  of: 'vertices',
  label: 'unmerged vertices',
  message: (count) => `${plural(count, 'vertex', 'vertices')} at the same position as another`,
  hint: 'Unite the parts that touch there, or read the file with --weld exact.',
  sites: (mesh) => eachAlone(unmergedVertices(mesh)),
};

function findingAt(mesh: Mesh, { code, severity, of, hint, message }: Defect, { elements, box }: Site): Finding {
  const finding = { code, severity, message: message(elements.length), hint, count: elements.length };
  if (of === 'faces') return { ...finding, ...placeOfFaces(mesh, elements), ...(box && placeOf(box)) };
  const ends = (halfEdge: number): number[] => [mesh.indices[halfEdge], mesh.indices[nextInFace(halfEdge)]];
  return { ...finding, ...placeOfVertices(mesh, of === 'edges' ? [...elements].flatMap(ends) : elements) };
}

export function elementsOf(sites: Site[]): Uint32Array {
  const all = new Uint32Array(sites.reduce((sum, site) => sum + site.elements.length, 0));
  let length = 0;
  for (const { elements } of sites) for (let i = 0; i < elements.length; i++) all[length++] = elements[i];
  return all;
}

export function findingsOf(mesh: Mesh, defects: Defect[]): Finding[] {
  return defects.flatMap((defect) => {
    const sites = defect.sites(mesh).toSorted((a, b) => b.elements.length - a.elements.length);
    const findings = sites.slice(0, MOST_SITES).map((site) => findingAt(mesh, defect, site));
    const rest = sites.slice(MOST_SITES);
    if (rest.length === 0) return findings;
    const message = (count: number): string => `${count} more ${defect.label}, in ${rest.length} other places`;
    return [...findings, findingAt(mesh, { ...defect, message }, { elements: elementsOf(rest) })];
  });
}
