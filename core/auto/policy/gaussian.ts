// A Kalman filter that also takes "somewhere between", which is all that a frame under vsync says.

export interface Gaussian {
  mean: Float64Array;
  /** Row by row. */
  covariance: Float64Array;
}

/** The logarithm of the chance that a standard normal is below `z`. Within 1% down to -3, and falling beyond. */
export function logChance(z: number): number {
  if (z < -3) return -0.5 * z * z - Math.log(-z * 2.75);
  return -Math.log1p(Math.exp(-z * (1.5976 + 0.070566 * z * z)));
}

/** The variance of the sum of the unknowns, each times its slope. */
export function varianceAlong({ covariance }: Gaussian, slopes: Float64Array): number {
  const size = slopes.length;
  let variance = 0;
  for (let row = 0; row < size; row++) {
    if (!slopes[row]) continue;
    // The matrix is symmetric, so half of it will do.
    let across = 0;
    for (let column = 0; column < row; column++) across += covariance[row * size + column]! * slopes[column]!;
    variance += (2 * across + covariance[row * size + row]! * slopes[row]!) * slopes[row]!;
  }
  return variance;
}

/** The mean and variance of a standard normal that is known to lie between two bounds, by the midpoint rule. */
function truncated(low: number, high: number): [mean: number, variance: number] {
  const points = 24;
  const from = Math.max(low, Math.min(high, 0) - 4);
  const step = (Math.min(high, Math.max(low, 0) + 4) - from) / points;
  const nearest = Math.max(low, Math.min(high, 0));
  let [mass, first, second] = [0, 0, 0];
  for (let index = 0; index < points; index++) {
    const z = from + (index + 0.5) * step;
    const density = Math.exp((nearest * nearest - z * z) / 2);
    mass += density;
    first += density * z;
    second += density * z * z;
  }
  return mass ? [first / mass, Math.min(1, second / mass - (first / mass) ** 2)] : [nearest, 0];
}

/** Learns that a noisy quantity, which moves with the unknowns by `slopes`, was from `low` to `high` above its forecast. */
export function learn(belief: Gaussian, slopes: Float64Array, low: number, high: number, noise: number): void {
  const { mean, covariance } = belief;
  const size = slopes.length;
  const pull = new Float64Array(size);
  let variance = noise * noise;
  for (let row = 0; row < size; row++) {
    for (let column = 0; column < size; column++) pull[row]! += covariance[row * size + column]! * slopes[column]!;
    variance += pull[row]! * slopes[row]!;
  }
  const deviation = Math.sqrt(variance);
  const [shift, left] = truncated(low / deviation, high / deviation);
  for (let row = 0; row < size; row++) {
    mean[row]! += (pull[row]! * shift) / deviation;
    const share = (pull[row]! * (1 - left)) / variance;
    for (let column = 0; column < size; column++) covariance[row * size + column]! -= share * pull[column]!;
  }
}
