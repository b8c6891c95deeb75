/** The share of full light on a surface, from its unit normal in screen space: a key lamp at the upper left, and a fill at the camera. */
export function lightOn(x: number, y: number, z: number): number {
  const keyed = -0.42 * x - 0.66 * y - 0.62 * z;
  const sheen = Math.max(keyed - 0.75, 0);
  return 0.62 - 0.14 * z + 0.35 * keyed + 3.2 * sheen * sheen;
}

/** How much darker the farthest face is than the nearest, when both are seen straight on. */
const DEPTH_CUE = 0.2;

/** Parallel faces get the same light, so those seen straight on are told apart by a depth from −1 to 1. */
export function depthCue(facing: number, depth: number): number {
  const squareness = Math.max(5 * facing - 4, 0);
  return 1 - (DEPTH_CUE / 2) * (Math.min(Math.max(depth, -1), 1) + 0.5) * squareness * squareness;
}
