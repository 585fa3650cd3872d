/** @jsxImportSource react */
import { Canvas, useThree } from '@react-three/fiber';
import { Bloom, EffectComposer, Vignette } from '@react-three/postprocessing';
import { Scalable, useCvar, useFilter } from 'cvarcade/r3f';
import { StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { kept, quality } from './common.page.ts';
import { pictureOf } from './picture.ts';

export * from './common.page.ts';

function Effects() {
  return (
    <EffectComposer multisampling={0} ref={(composer) => void (kept.composer = composer)}>
      <Bloom ref={useFilter(2)} luminanceThreshold={0.2} intensity={3} levels={3} />
      <Vignette ref={useFilter(1)} />
    </EffectComposer>
  );
}

function Expose() {
  kept.getState = useThree(({ get }) => get);
  return null;
}

function CountedScalable() {
  useEffect(() => void (kept.mounts = (kept.mounts ?? 0) + 1), []);
  return <Scalable quality={quality} />;
}

function Game({ isScaled = true, hasEffects = false, ...canvas }) {
  return (
    <>
      <Canvas
        style={{ width: 96, height: 96 }}
        gl={{ preserveDrawingBuffer: true, antialias: false }}
        dpr={2}
        {...canvas}
      >
        {isScaled && <CountedScalable />}
        <Expose />
        <color attach="background" args={['#345']} />
        {[0, 2].map((detailMode) => (
          <mesh key={detailMode} position-x={detailMode} userData={{ detailMode }}>
            <boxGeometry />
          </mesh>
        ))}
        {hasEffects && <Effects />}
      </Canvas>
      <output>{useCvar(quality.cvar('r.ScreenPercentage'))}</output>
    </>
  );
}

export const root = createRoot(document.body.appendChild(document.createElement('div')));
export const show = (props) =>
  root.render(
    <StrictMode>
      <Game {...props} />
    </StrictMode>,
  );

/** What the canvas shows now. It asks for no frame. */
export function draw() {
  const gl = kept.getState?.().gl;
  return gl && { ...pictureOf(gl.domElement), draws: gl.info.render.calls, frame: gl.info.render.frame };
}
