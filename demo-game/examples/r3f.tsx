/** @jsxImportSource react */
import { Canvas, useFrame } from '@react-three/fiber';
import { Bloom, EffectComposer, TiltShift, Vignette } from '@react-three/postprocessing';
import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { Scalable, useCvar, useFilter } from 'cvarcade/r3f';
import { BlendFunction } from 'postprocessing';
import { StrictMode, useRef, type ReactNode } from 'react';
import { createRoot } from 'react-dom/client';
import type { Group } from 'three';
import { addControls, drawnSize } from './controls.ts';

if (import.meta.env.DEV) mountOverlay();

const quality = createScalability({ id: 'cvarcade-r3f', development: import.meta.env.DEV });

function Orrery(): ReactNode {
  const planets = useRef<Group>(null);
  useFrame((_, delta) => planets.current?.rotateY(delta / 4));
  const sides = useCvar(quality.cvar('r.QualityTier')) === 'low' ? 1 : 6;
  return (
    <group ref={planets}>
      <mesh position-y={1.2}>
        <icosahedronGeometry args={[0.8, sides]} />
        <meshBasicMaterial color={[3, 1.6, 0.5]} />
      </mesh>
      {Array.from({ length: 24 }, (_, index) => (
        <group key={index} rotation-y={index * 2.4} userData={{ detailMode: index % 3 }}>
          <mesh position={[1.8 + index / 9, 0.6, 0]} castShadow>
            <icosahedronGeometry args={[0.36 - (index % 3) / 9, sides]} />
            <meshLambertMaterial color={`hsl(${170 + index * 7}, 70%, 65%)`} />
          </mesh>
        </group>
      ))}
    </group>
  );
}

function Effects(): ReactNode {
  return (
    <EffectComposer multisampling={0}>
      <TiltShift ref={useFilter(3)} blendFunction={BlendFunction.NORMAL} focusArea={0.25} feather={0.2} />
      <Bloom ref={useFilter(2)} luminanceThreshold={1} />
      <Vignette ref={useFilter(1)} />
    </EffectComposer>
  );
}

createRoot(document.querySelector('#game')!).render(
  <StrictMode>
    <Canvas shadows="percentage" camera={{ position: [0, 5, 8], fov: 45 }}>
      <Scalable quality={quality} />
      <color attach="background" args={['#141a2e']} />
      <ambientLight intensity={0.6} />
      <directionalLight position={[3, 8, 2]} intensity={2} castShadow shadow-mapSize={[2048, 2048]} />
      <mesh rotation-x={-Math.PI / 2} receiveShadow>
        <circleGeometry args={[5, 64]} />
        <meshLambertMaterial color="#4a5486" />
      </mesh>
      <Orrery />
      <Effects />
    </Canvas>
  </StrictMode>,
);

addControls(quality, () => `${drawnSize(quality)}, ${quality.cvar('r.ScreenPercentage').value}%`);
