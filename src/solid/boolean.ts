import type { Mesh } from '../mesh/mesh.ts';
import { fromSolid, withKernel } from './kernel.ts';

export type Operation = 'union' | 'difference' | 'intersection';

/** A boolean of two meshes that each have a volume. The result may have no faces. */
export function combine(operation: Operation, a: Mesh, b: Mesh): Promise<Mesh> {
  return withKernel(({ kernel, own, toSolid }) =>
    fromSolid(own(kernel.Manifold[operation](toSolid(a), toSolid(b))), a),
  );
}

/** The union of a mesh's solids, each with its own cavities. No body may cross itself or be inside out. */
export function uniteBodies(mesh: Mesh): Promise<Mesh> {
  return withKernel(({ kernel, own, toSolid }) =>
    fromSolid(own(kernel.Manifold.union(toSolid(mesh).decompose().map(own))), mesh),
  );
}
