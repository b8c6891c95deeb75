// Meshes kept between calls. What was derived from a mesh lives as long as the mesh, so it is kept too.
import { statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { warmThreads } from '../geometry/threads.ts';
import { faceCount, type Mesh } from '../mesh/mesh.ts';
import { resolvePath } from './files.ts';
import { type LoadOptions, loadMesh, type MeshInput } from './load.ts';

/** Plain data, so that one thread can hand it to another. */
export interface CachedMesh {
  /** The path and the options that it was loaded with. */
  key: string;
  /** The state of each of the mesh's files when it was read. */
  signature: string;
  mesh: Mesh;
}

interface Stamp {
  state: string;
  size: number;
  /** Milliseconds until any further write must show in `state`. */
  settlesIn: number;
}

const DEFAULT_MEGABYTES = 768;
/** A mesh with its edges, tree and the rest. */
const BYTES_PER_FACE = 300;
const LEAST_BYTES = 2 ** 21;
const BYTES_WORTH_COLLECTING = 2 ** 26;
const FILE_SIZE_WORTH_WAITING = 2 ** 20;
/** File times advance in ticks: a few milliseconds on most systems, and up to two seconds where they are whole. */
const [FINE_TICK, COARSE_TICK] = [25, 2000];

/** Two writes within one tick leave the same times, so a file says nothing of its content until its tick has passed. */
function stampOf(path: string, since: number): Stamp {
  try {
    const { dev, ino, size, mtimeMs, ctimeMs } = statSync(path);
    const waits = [mtimeMs, ctimeMs].map((time) => {
      const tick = time % 1000 === 0 ? COARSE_TICK : FINE_TICK;
      return time > Date.now() + tick ? 0 : time + tick - since;
    });
    return { state: [dev, ino, size, mtimeMs, ctimeMs].join(), size, settlesIn: Math.max(0, ...waits) };
  } catch {
    return { state: 'missing', size: 0, settlesIn: 0 };
  }
}

const stampsOf = (mesh: Mesh, since: number): Stamp[] => mesh.source.files.map((file) => stampOf(file, since));
const signatureOf = (stamps: Stamp[]): string => stamps.map(({ state }) => state).join(';');

function keyOf(path: string, { weld = 'auto', object, units, up }: LoadOptions): string {
  const options: Record<keyof LoadOptions, unknown> = { weld, object, units, up };
  return JSON.stringify([path, options]);
}

function bytesOf(mesh: Mesh): number {
  const textureBytes = mesh.appearance?.textures.reduce((sum, { bytes }) => sum + bytes.length, 0) ?? 0;
  return Math.max(LEAST_BYTES, BYTES_PER_FACE * faceCount(mesh) + textureBytes);
}

/** V8 does not count shared memory, so dropping a mesh would never prompt a collection by itself. */
function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}

/** The least recently used go first. The latest always stays, since its memory was needed anyway. */
export class MeshCache {
  readonly #entries = new Map<string, CachedMesh>();
  readonly #budget: number;
  readonly #onLoad: (entry: CachedMesh) => void;
  #bytes = 0;
  #droppedBytes = 0;

  /** `share` is the part of MESHCHECK_CACHE_MB that this cache may fill. */
  constructor(share = 1, onLoad: (entry: CachedMesh) => void = () => {}) {
    this.#budget = share * 2 ** 20 * (Number(process.env.MESHCHECK_CACHE_MB) || DEFAULT_MEGABYTES);
    this.#onLoad = onLoad;
  }

  /** Every entry for these files, whatever its options. */
  entriesFor(paths: string[]): CachedMesh[] {
    return [...this.#entries.values()].filter(({ mesh }) => paths.includes(mesh.source.files[0]));
  }

  /** An entry for the same state of the same file is preferred to a new one, since more is derived from it. */
  keep(entry: CachedMesh): void {
    const held = this.#entries.get(entry.key);
    if (held?.signature === entry.signature) {
      this.#entries.delete(held.key);
      this.#entries.set(held.key, held);
      return;
    }
    this.#drop(entry.key);
    this.#entries.set(entry.key, entry);
    this.#bytes += bytesOf(entry.mesh);
    for (const key of this.#entries.keys()) if (this.#bytes > this.#budget && key !== entry.key) this.#drop(key);
  }

  #drop(key: string): void {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#bytes -= bytesOf(entry.mesh);
    this.#droppedBytes += BYTES_PER_FACE * faceCount(entry.mesh);
    if (this.#droppedBytes < BYTES_WORTH_COLLECTING) return;
    this.#droppedBytes = 0;
    setImmediate(collectGarbage);
  }

  /** `loadMesh`, but for a file that has not changed, the same mesh as before. */
  readonly load = async (input: MeshInput, options: LoadOptions = {}, directory = process.cwd()): Promise<Mesh> => {
    if (typeof input !== 'string') return loadMesh(input, options, directory);
    const path = resolvePath(input, directory);
    const key = keyOf(path, options);
    const held = this.#entries.get(key);
    if (held && held.signature === signatureOf(stampsOf(held.mesh, Date.now()))) {
      this.keep(held);
      warmThreads(faceCount(held.mesh));
      return held.mesh;
    }
    this.#drop(key);

    const before = stampOf(path, Date.now());
    if (before.settlesIn > 0 && before.size >= FILE_SIZE_WORTH_WAITING) await sleep(FINE_TICK + 2);
    const start = Date.now();
    const mesh = await loadMesh(path, options, directory);
    const stamps = stampsOf(mesh, start);
    if (stamps[0].state === before.state && stamps.every(({ settlesIn }) => settlesIn === 0)) {
      const entry = { key, signature: signatureOf(stamps), mesh };
      this.keep(entry);
      this.#onLoad(entry);
    }
    return mesh;
  };
}
