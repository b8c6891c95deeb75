// The errors that lie in the mesh itself, whatever the printer.

import { indicesOf } from '../geometry/arrays.ts';
import { crossingsWithinBodies } from '../measure/crossing.ts';
import { DEFECTS, type Defect, faceSites, findingsOf } from '../measure/defects.ts';
import { massOf } from '../measure/mass.ts';
import { shellMeasures } from '../measure/shell-kinds.ts';
import { precisionOf } from '../mesh/bounds.ts';
import { edgesOf, isConsistentlyWound, isWatertight, twinOf } from '../mesh/edges.ts';
import { faceIsDegenerate, surfaceArea } from '../mesh/faces.ts';
import { derived, type Mesh } from '../mesh/mesh.ts';
import { placeOfFaces } from '../mesh/patches.ts';
import { shellFaces, shellsOf } from '../mesh/shells.ts';
import { marksOf } from '../render/defect-scene.ts';
import { brief, plural } from '../report/text.ts';
import { contactsOf } from './contacts.ts';
import { piecesOf } from './pieces.ts';
import { type Code, type Flaw, flaw } from './rules.ts';

/** Faces without area that hold nothing together. One that closes a T-junction is part of a sound surface. */
const needlessFaces = derived((mesh): Uint32Array => {
  const { across } = edgesOf(mesh);
  const closesSeam = (face: number): boolean =>
    [0, 1, 2].every((k) => twinOf(across, 3 * face + k) >= 0) &&
    shellMeasures(mesh).areas[shellsOf(mesh).labels[face]] > 0;
  return indicesOf(faceIsDegenerate(mesh)).filter((face) => !closesSeam(face));
});

const DEFECTS_BY_CODE: [Code, Defect][] = [
  ['NON_MANIFOLD', DEFECTS.openEdges],
  ['NON_MANIFOLD', DEFECTS.nonManifoldEdges],
  ['INVERTED_OR_ZERO_VOLUME', DEFECTS.invertedBodies],
  ['INVERTED_OR_ZERO_VOLUME', DEFECTS.flatBodies],
  ['DEGENERATE_TRIANGLES', { ...DEFECTS.degenerateFaces, sites: (mesh) => faceSites(mesh, needlessFaces(mesh)) }],
  ['FLIPPED_FACES', DEFECTS.flippedFaces],
  [
    'SELF_INTERSECTION',
    {
      ...DEFECTS.crossingFaces,
      message: (count) => `${plural(count, 'face')} crossing others of the same body`,
      sites: (mesh) => [
        ...crossingsWithinBodies(mesh).places.map(({ faces, box }) => ({ elements: faces, box })),
        ...faceSites(mesh, Uint32Array.from(contactsOf(mesh).breaches)),
      ],
    },
  ],
];

function defectFlaws(mesh: Mesh, code: Code, defect: Defect): Flaw[] {
  const [shown] = marksOf(mesh, defect);
  return findingsOf(mesh, [defect]).map(({ code: _code, severity: _severity, hint, ...found }, i) => {
    // The two kinds of bad edge are mended in different ways.
    const ownHint = defect.of === 'edges' ? { hint } : {};
    return flaw(code, { ...found, ...ownHint, measured: found.count, limit: 0 }, i === 0 ? { ...shown, mesh } : {});
  });
}

/** A surface with holes has no bodies to judge one by one, but as a whole it should still face outward. */
function openSurfaceFlaws(mesh: Mesh): Flaw[] {
  const { signedVolume } = massOf(mesh);
  if (isWatertight(mesh) || !isConsistentlyWound(mesh) || signedVolume > precisionOf(mesh) * surfaceArea(mesh))
    return [];
  const faces = shellFaces(mesh).items;
  const message = `The surface is flat or faces inward: its signed volume is ${brief(signedVolume)} mm³`;
  const place = faces.length > 0 ? placeOfFaces(mesh, faces) : {};
  return [flaw('INVERTED_OR_ZERO_VOLUME', { message, measured: signedVolume, limit: 0, ...place }, { mesh, faces })];
}

/** Each piece beyond the largest `allowed`. */
function loosePieceFlaws(mesh: Mesh, allowed: number): Flaw[] {
  const pieces = piecesOf(mesh);
  if (pieces.length <= allowed) return [];
  return pieces
    .map((faces) => ({ faces, place: placeOfFaces(mesh, faces) }))
    .sort((a, b) => b.place.area - a.place.area)
    .slice(allowed)
    .map(({ faces, place }) => {
      const message = `A loose piece: there are ${pieces.length}, and the limit is ${allowed}`;
      return flaw('MULTIPLE_SHELLS', { message, measured: pieces.length, limit: allowed, ...place }, { mesh, faces });
    });
}

export function meshFlaws(mesh: Mesh, allowedPieces: number): Flaw[] {
  return [
    ...DEFECTS_BY_CODE.flatMap(([code, defect]) => defectFlaws(mesh, code, defect)),
    ...openSurfaceFlaws(mesh),
    ...loosePieceFlaws(mesh, allowedPieces),
  ];
}
