/** @jsxImportSource react */
import { Canvas, useThree } from '@react-three/fiber';
import { Bloom, EffectComposer, Vignette } from '@react-three/postprocessing';
import { createScalability } from 'cvarcade';
import { mountOverlay } from 'cvarcade/overlay';
import { Scalable, useCvar, useFilter } from 'cvarcade/r3f';
import { StrictMode, useEffect } from 'react';
import { createRoot } from 'react-dom/client';
import { pixelsOf } from './picture.ts';

const quality = createScalability({ id: 'r3f', store: false, logger: false, device: { renderer: 'RTX 4090' } });
mountOverlay();

function Effects() {
  return (
    <EffectComposer multisampling={0} ref={(composer) => void (window.composer = composer)}>
      <Bloom ref={useFilter(2)} luminanceThreshold={0.2} intensity={3} levels={3} />
      <Vignette ref={useFilter(1)} />
    </EffectComposer>
  );
}

function Expose() {
  window.getState = useThree(({ get }) => get);
  return null;
}

function CountedScalable() {
  useEffect(() => void (window.mounts = (window.mounts ?? 0) + 1), []);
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

const root = createRoot(document.body.appendChild(document.createElement('div')));
const show = (props) =>
  root.render(
    <StrictMode>
      <Game {...props} />
    </StrictMode>,
  );

/** What the canvas shows now. It asks for no frame. */
function draw() {
  const gl = window.getState?.().gl;
  return gl && { ...pixelsOf(gl.domElement), draws: gl.info.render.calls, frame: gl.info.render.frame };
}

Object.assign(window, { quality, root, show, draw });
