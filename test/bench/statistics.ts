export const median = (samples: number[]) => samples.toSorted((a, b) => a - b)[samples.length >> 1]!;
