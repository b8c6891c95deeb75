import type { Manifold, ManifoldToplevel } from 'manifold-3d';
import { createMesh, type Mesh } from '../mesh/mesh.ts';
import { MeshcheckError, messageOf } from '../report/errors.ts';

/** The kernel for the length of one job. */
export interface Session {
  kernel: ManifoldToplevel;
  /** Has a kernel object freed when the job ends. Everything that the kernel returns must pass through it. */
  own<T extends { delete(): void }>(object: T): T;
  /** The mesh must be watertight and consistently wound. The kernel does not check for crossing or inversion. */
  toSolid(mesh: Mesh): Manifold;
}

let loading: Promise<ManifoldToplevel> | undefined;

async function loadKernel(): Promise<ManifoldToplevel> {
  const { default: instantiate } = await import('manifold-3d');
  const kernel = await instantiate();
  kernel.setup();
  return kernel;
}

/** Runs a job on manifold-3d, which loads on first use. The job must return plain data. */
export async function withKernel<T>(job: (session: Session) => T): Promise<T> {
  loading ??= loadKernel();
  const kernel = await loading;
  let owned: { delete(): void }[] = [];
  const own: Session['own'] = (object) => {
    owned.push(object);
    return object;
  };
  // Only a Mesh64 is read as float64.
  const toSolid = ({ positions, indices }: Mesh): Manifold =>
    own(new kernel.Manifold(new kernel.Mesh64({ numProp: 3, vertProperties: positions, triVerts: indices })));
  try {
    return job({ kernel, own, toSolid });
  } catch (error) {
    if (error instanceof MeshcheckError) throw error;
    if ((error as Error).name !== 'ManifoldError') {
      // Unless it only refused its input, its heap cannot be trusted or freed, so the next job gets a new kernel.
      loading = undefined;
      owned = [];
    }
    const hint = 'Run meshcheck validate on each mesh. If they are sound, try them with fewer faces.';
    throw new MeshcheckError('KERNEL_FAILED', `The solid kernel failed: ${messageOf(error)}`, hint);
  } finally {
    for (const object of owned) object.delete();
  }
}

/** A solid's surface, which may have no faces. Its precision, units and name follow `like`. */
export function fromSolid(solid: Manifold, like: Mesh): Mesh {
  const { vertProperties, triVerts } = solid.getMesh64();
  return createMesh(vertProperties, triVerts, like);
}
