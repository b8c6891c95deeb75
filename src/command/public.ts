// What the library exports beside its functions.
export type { Vec3 } from '../geometry/vector.ts';
export type { MeshData, MeshInput } from '../load/load.ts';
export type { Region } from '../mesh/region.ts';
export type { Units, UpAxis } from '../mesh/units.ts';
export { type ErrorCode, type ErrorEnvelope, MeshcheckError } from '../report/errors.ts';
export type { Check, Confidence, Finding, Report, Severity } from '../report/report.ts';
