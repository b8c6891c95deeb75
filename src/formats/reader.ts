import type { Appearance } from '../mesh/appearance.ts';
import type { MeshObject } from '../mesh/mesh.ts';
import type { Units, UpAxis } from '../mesh/units.ts';
import type { Finding } from '../report/report.ts';

export interface FileObject extends MeshObject {
  /** A slicer's negative part: it is cut from the other objects of its build item. */
  isNegative?: boolean;
  /** Other names that select it, such as those of the assemblies that it is in. */
  aliases?: string[];
}

/** A file's triangles as it stores them: transforms applied, nothing welded. */
export interface FileMesh {
  /** x, y, z of each vertex, all finite. */
  positions: Float32Array | Float64Array;
  /** Three vertices a face, all in range. Null when every corner has a vertex of its own, as in STL. */
  indices: Uint32Array | null;
  /** One step of the file's precision at its largest coordinate: float32, a quantisation grid or a last digit. */
  step: number;
  units: Units | null;
  up: UpAxis;
  /** In face order, covering every face. */
  objects: FileObject[];
  appearance: Appearance | null;
  findings: Finding[];
  /** The file lacks its closing line. It counts as cut off unless its surface is closed. */
  isUnfinished?: boolean;
}

export type SideFileKind = 'buffer' | 'material' | 'image';

/** What a reader may know and do beyond its bytes. */
export interface ReadContext {
  /** The file's base name, for messages. */
  name: string;
  maxFaces: number;
  maxBytes: number;
  /** A regular local file that the mesh names, relative to it. Null if it is missing or not a file of that kind. */
  readSideFile(reference: string, kind: SideFileKind): Uint8Array | null;
}

/** Gives the whole mesh, or throws a MeshcheckError that names the cause. It may write over `bytes`. */
export type Reader = (bytes: Buffer, context: ReadContext) => FileMesh | Promise<FileMesh>;
