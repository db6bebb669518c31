// Vectors are stored as one byte for each dimension. The hook runs these loops cold, so they keep to small integers.

/** A unit vector's components are about one over the root of its width, and seldom six times that. */
const scaleOf = (width: number): number => (127 * Math.sqrt(width)) / 6;

export function normalised(vector: Float32Array): Float32Array {
  const length = Math.hypot(...vector) || 1;
  return vector.map((component) => component / length);
}

/** For a vector no longer than one. */
export function quantised(vector: Float32Array): Int8Array {
  const scale = scaleOf(vector.length);
  return Int8Array.from(vector, (component) => Math.max(-127, Math.min(127, Math.round(component * scale))));
}

export function addScaled(sum: Float32Array, vector: Int8Array, weight: number): void {
  for (let place = 0; place < sum.length; place++)
    sum[place] = (sum[place] as number) + weight * (vector[place] as number);
}

function dot(vector: Int8Array, rows: Int8Array, start: number): number {
  let sum = 0;
  for (let place = 0; place < vector.length; place++)
    sum += (vector[place] as number) * (rows[start + place] as number);
  return sum;
}

/** Of a quantised unit vector and one of several that lie end to end. */
export function cosine(vector: Int8Array, rows: Int8Array, row = 0): number {
  return dot(vector, rows, row * vector.length) / scaleOf(vector.length) ** 2;
}
