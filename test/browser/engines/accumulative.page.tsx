/** @jsxImportSource react */
import { AccumulativeShadows, RandomizedLight } from '@react-three/drei/core/AccumulativeShadows.js';
import { Canvas } from '@react-three/fiber';
import { Scalable } from 'cvarcade/r3f';
import { createRoot } from 'react-dom/client';
import { kept, quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';

export const show = () =>
  createRoot(document.body.appendChild(document.createElement('div'))).render(
    <Canvas
      shadows="percentage"
      style={{ width: 48, height: 48 }}
      gl={{ preserveDrawingBuffer: true }}
      camera={{ position: [0, 5, 0] }}
    >
      <Scalable quality={quality} />
      <color attach="background" args={['white']} />
      <mesh position={[-3, 3, 0]} castShadow>
        <boxGeometry args={[1.5, 0.1, 1.5]} />
      </mesh>
      <AccumulativeShadows ref={(bake) => void (kept.bake = bake)} temporal frames={4} resolution={32}>
        <RandomizedLight amount={1} radius={0.1} ambient={0} position={[-6, 6, 0]} mapSize={64} />
      </AccumulativeShadows>
    </Canvas>,
  );

export const draw = () => pictureOf(document.querySelector('canvas'));
