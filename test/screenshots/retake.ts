// Retakes the pictures in docs/images: all of them, or those of the parts that are named.
import { readdirSync } from 'node:fs';

const all = readdirSync('test/screenshots').flatMap((file) => (file === 'retake.ts' ? [] : file.replace('.ts', '')));
const named = process.argv.slice(2);

for (const part of named.length ? named : all) {
  console.log(`Retaking ${part}`);
  const { default: retake } = await import(`./${part}.ts`);
  await retake();
}
