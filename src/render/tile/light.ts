import { addScaled, normalize, times, type Vec3 } from '../../geometry/vector.ts';
import type { View } from '../views.ts';

/** Studio lamps that move with the camera: a key from the upper left, and a soft fill from the camera itself. */
export class Lamps {
  private readonly toward: Vec3;
  private readonly key: Vec3;

  constructor({ right, up, toward }: View) {
    this.toward = toward;
    this.key = normalize(addScaled(addScaled(times(toward, 0.62), up, 0.66), right, -0.42));
  }

  /** The light on a surface with this unit normal, on whichever side faces the camera. */
  lightOn(normals: ArrayLike<number>, at: number, side: number): number {
    const { toward, key } = this;
    const x = side * normals[at];
    const y = side * normals[at + 1];
    const z = side * normals[at + 2];
    const facing = x * toward[0] + y * toward[1] + z * toward[2];
    const keyed = x * key[0] + y * key[1] + z * key[2];
    const sheen = keyed > 0.75 ? 3.2 * (keyed - 0.75) * (keyed - 0.75) : 0;
    return 0.62 + 0.14 * facing + 0.35 * keyed + sheen;
  }
}
