import type { Vec3 } from './vector.ts';

/** Unit vectors spread evenly over the sphere, along a golden spiral. */
export function directionsAllRound(count: number): Vec3[] {
  return Array.from({ length: count }, (_, i): Vec3 => {
    const z = (2 * i + 1) / count - 1;
    const [radius, angle] = [Math.sqrt(1 - z * z), i * Math.PI * (3 - Math.sqrt(5))];
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  });
}

/** No row or grid that people draw is square to this direction, so few points share a place along it. */
export const SKEW_DIRECTION: Vec3 = [0.4472135955, 0.5773502692, 0.6831300511];
