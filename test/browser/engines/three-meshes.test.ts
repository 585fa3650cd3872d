import { describe, expect, it } from 'vitest';
import { exportsOf, host, newPage } from '../../support/browser.ts';
import { bundle, pageWith } from '../../support/site.ts';
import { isOldest } from './game.ts';
import { openStage } from './stage.ts';

type Stage = typeof import('./stage.page.ts');

const { run } = await openStage();

describe('dynamic instancing', () => {
  it('draws 2,000 moving meshes of 100 kinds in 100 draws, and their shadows in 100 more, with the same picture', async () => {
    const seen = await run(({ THREE, start, unlike, MERGE }) => {
      const { scene, set, put, sun, draw, settle } = start();
      sun();
      const shapes = Array.from({ length: 10 }, (_, at) => new THREE.ConeGeometry(0.1, 0.2, 3 + at));
      const paints = shapes.map((_, at) => new THREE.MeshPhongMaterial({ color: 0x193151 * (at + 1) }));
      const meshes = Array.from({ length: 2000 }, (_, at) => {
        const mesh = put(shapes[at % 10], paints[Math.floor(at / 10) % 10], (at % 50) / 4 - 6, at / 250 - 4);
        mesh.scale.set(1, 1 + (at % 3), 1);
        return Object.assign(mesh, { castShadow: true });
      });
      set({ [MERGE]: true });
      settle();
      meshes.forEach((mesh, at) => mesh.rotateX(at).translateY(0.1));
      const merged = draw();
      const children = scene.children.length;
      set({ [MERGE]: false });
      const plain = draw();
      return {
        draws: [plain.draws, merged.draws],
        same: merged.triangles === plain.triangles,
        children,
        unlike: unlike(merged, plain),
      };
    });
    expect(seen).toMatchObject({ draws: [4001, 201], same: true, children: 2002 });
    expect(seen.unlike).toBeLessThan(0.002);
  });

  // Each case starts from eight like boxes.
  it.each([
    ['plain', 1],
    ['far from the origin', 1],
    ['hidden or culled', 1],
    ['with a fragment shader of their own', 1],
    ['in groups', 2],
    ['one mirrored', 2],
    ['one sheared', 2],
    ['one in another order', 2],
    ['one with a second coat', 3],
    ['under an override that knows no instancing', 8],
    ['transparent', 8],
    ['with no depth test', 8],
    ['one with a callback', 8],
    ['with a shader that knows no instancing', 8],
    ['with a patch that reads the matrix', 8],
    ['morphed', 8],
    ['unsorted', 8],
  ])('boxes, %s, look the same in %i draws', async (name, draws) => {
    const seen = await run(({ THREE, start, unlike, MERGE }, name) => {
      const { renderer, scene, camera, set, put, settle } = start();
      scene.add(new THREE.DirectionalLight().translateX(1).translateZ(1));
      const [box, paint] = [new THREE.BoxGeometry(), new THREE.MeshPhongMaterial({ color: 'orange' })];
      const boxes = Array.from({ length: 8 }, (_, at) => put(box, paint, at * 0.9 - 3, 0, -6 - at / 9).rotateX(at));
      const patch = (stage, chunk, more) => {
        paint.onBeforeCompile = (shader) => (shader[stage] = shader[stage].replace(chunk, `${chunk}\n${more}`));
        paint.customProgramCacheKey = () => more;
      };
      const plainShader = new THREE.ShaderMaterial();
      ({
        plain() {},
        'far from the origin': () => [camera, ...boxes].forEach(({ position }) => (position.x += 3e7)),
        'hidden or culled': () => ((boxes[0].visible = false), (boxes[1].position.z = 9), boxes[2].layers.set(3)),
        'with a fragment shader of their own': () =>
          patch('fragmentShader', '<color_fragment>', 'diffuseColor.b = 1.0;'),
        'in groups': () => boxes.forEach((one) => (one.material = [paint, null, null, null, paint])),
        'one mirrored': () => (boxes[3].scale.x = -1),
        'one sheared': () => scene.add(new THREE.Group().add(boxes[3])).children.at(-1).scale.set(1, 2, 1),
        'one in another order': () => (boxes[3].renderOrder = 1),
        'one with a second coat'() {
          scene.add(Object.assign(boxes[3].clone(), { material: new THREE.MeshBasicMaterial({ transparent: true }) }));
        },
        'under an override that knows no instancing': () => (scene.overrideMaterial = plainShader),
        transparent: () => Object.assign(paint, { transparent: true, opacity: 0.5 }),
        'with no depth test': () => (paint.depthTest = false),
        'one with a callback': () => (boxes[3].onBeforeRender = () => {}),
        'with a shader that knows no instancing': () => boxes.forEach((one) => (one.material = plainShader)),
        'with a patch that reads the matrix': () =>
          patch('vertexShader', '<begin_vertex>', 'transformed.y += modelMatrix[3].x;'),
        morphed() {
          box.morphAttributes.position = [box.attributes.normal];
          boxes.forEach((one, at) => (one.morphTargetInfluences = [at / 9]));
        },
        unsorted: () => (renderer.sortObjects = false),
      })[name]();
      const plain = settle();
      set({ [MERGE]: true });
      const merged = settle();
      renderer.sortObjects = true;
      return { draws: merged.draws, same: merged.triangles === plain.triangles, unlike: unlike(merged, plain) };
    }, name);
    expect(seen).toMatchObject({ draws, same: true });
    expect(seen.unlike).toBeLessThan(0.001);
  });

  it('serves a mirror and the six faces of a lamp from one frame, and frees its buffers when it is off', async () => {
    const seen = await run(({ THREE, Reflector, start, unlike, MERGE }) => {
      const { renderer, scene, set, put, sun, settle } = start();
      sun().removeFromParent();
      scene.add(Object.assign(new THREE.PointLight('white', 1, 0, 0), { castShadow: true }));
      scene.add(new Reflector(new THREE.PlaneGeometry(6, 6), {}).translateZ(-9));
      const [box, paint] = [new THREE.BoxGeometry(), new THREE.MeshPhongMaterial()];
      for (let at = 0; at < 60; at++)
        put(box, paint, 6 * Math.sin(at), 6 * Math.cos(3 * at), 7 * Math.cos(at)).castShadow = true;
      const plain = settle();
      const gl = renderer.getContext();
      const [made, create] = [[], gl.createBuffer.bind(gl)];
      gl.createBuffer = () => (made.push(create()), made.at(-1));
      set({ [MERGE]: true });
      const merged = settle();
      settle();
      const settled = made.length;
      settle();
      gl.createBuffer = create;
      set({ [MERGE]: false });
      return {
        share: merged.draws / plain.draws,
        unlike: unlike(merged, plain),
        more: made.length - settled,
        left: made.filter((one) => gl.isBuffer(one)).length,
      };
    });
    expect(seen).toMatchObject({ more: 0, left: 0 });
    expect(seen.share).toBeLessThan(0.2);
    expect(seen.unlike).toBeLessThan(0.002);
  });
});

it('a renderer that lacks a field draws as before, with one warning', async () => {
  const seen = await run(({ THREE, start, MERGE }) => {
    const { renderer } = start();
    const { renderLists } = renderer;
    delete renderer.renderLists;
    const { warnings, set, put, settle } = start();
    const box = put(new THREE.BoxGeometry(), new THREE.MeshBasicMaterial());
    put(box.geometry, box.material, 2);
    set({ [MERGE]: true });
    const { draws } = settle();
    renderer.renderLists = renderLists;
    return [draws, warnings];
  });
  expect(seen).toEqual([2, [expect.stringContaining('renderLists')]]);
});

describe('levels of detail', () => {
  it("a mesh gets coarser with distance, does not flicker, and is still the game's to pick", async () => {
    const seen = await run(async ({ THREE, start, unlike }) => {
      const { scene, set, put, sun, draw, settle, drawCoarser } = start();
      sun();
      const ball = put(new THREE.SphereGeometry(1, 96, 64), new THREE.MeshPhongMaterial(), 0, 0, -6);
      ball.castShadow = true;
      const pick = () =>
        new THREE.Raycaster(new THREE.Vector3(0.3, 0.2, 0), new THREE.Vector3(0, 0, -1)).intersectObject(ball)[0]
          .faceIndex;
      const [full, face] = [settle(), pick()];
      set({ 'r.LODPixelError': 1 });
      const near = await drawCoarser(full);
      const isPickedAlike = pick() === face;
      const at = (distance) => ((ball.position.z = -distance), draw().triangles);
      let boundary = 6;
      while (at(boundary) === near.triangles) boundary *= 1.02;
      const trembling = new Set([0.95, 1, 0.95, 1].map((share) => at(share * boundary)));
      at(6);
      set({ 'r.LODPixelError': 0 });
      return {
        share: near.triangles / full.triangles,
        unlike: unlike(near, full),
        isPickedAlike,
        trembling: trembling.size,
        back: unlike(draw(), full),
        children: scene.children.length,
      };
    });
    expect(seen).toMatchObject({ isPickedAlike: true, trembling: 1, back: 0, children: 3 });
    expect(seen.share).toBeLessThan(0.15);
    expect(seen.unlike).toBeLessThan(0.03);
  });

  it.each(['one instanced mesh', 'meshes that are merged'])('each of %s has its own level', async (kind) => {
    const seen = await run(async ({ THREE, start, unlike, MERGE }, kind) => {
      const { scene, set, put, settle, drawCoarser } = start();
      // It has no index, and its vertices differ by rounding.
      const [ball, paint] = [new THREE.IcosahedronGeometry(1, 3), new THREE.MeshBasicMaterial()];
      const balls = new THREE.InstancedMesh(ball, paint, 200);
      for (let at = 0; at < 200; at++) {
        const place = at ? [(at % 20) * 4 - 40, Math.floor(at / 20) * 6 - 30, -70] : [0, 0, -2.2];
        balls.setMatrixAt(at, new THREE.Matrix4().makeTranslation(...place));
        balls.setColorAt(at, new THREE.Color(at ? 'red' : 'blue'));
        if (kind !== 'one instanced mesh') put(ball, paint, ...place);
      }
      if (kind === 'one instanced mesh') scene.add(balls);
      const full = settle();
      set({ 'r.LODPixelError': 1, [MERGE]: true });
      const coarse = await drawCoarser(full);
      return { share: coarse.triangles / full.triangles, draws: coarse.draws, unlike: unlike(coarse, full) };
    }, kind);
    expect(seen.draws).toBeGreaterThan(1);
    expect(seen.draws).toBeLessThan(4);
    expect(seen.share).toBeLessThan(0.3);
    expect(seen.unlike).toBeLessThan(0.03);
  });

  it('opens no crack between two chunks at different levels', async () => {
    const holes = await run(async ({ THREE, start }) => {
      const { scene, camera, set, put, settle, drawCoarser } = start();
      scene.background = new THREE.Color('red');
      camera.position.set(0, 0, 0);
      for (const [x, z] of [
        [-40, -30],
        [40, -30],
      ]) {
        const chunk = new THREE.PlaneGeometry(80, 80, 48, 48).translate(x, 0, 0);
        const { position } = chunk.attributes;
        for (let at = 0; at < position.count; at++)
          position.setZ(at, Math.sin(position.getY(at)) + (x < 0 ? 0 : Math.sin(position.getX(at))));
        put(chunk.scale(0.1, 0.1, 0.1), new THREE.MeshBasicMaterial({ color: 'blue' }), 0, 0, z);
      }
      camera.fov = 8;
      camera.updateProjectionMatrix();
      const full = settle();
      set({ 'r.LODPixelError': 16 });
      const { pixels } = await drawCoarser({ triangles: full.triangles / 4 });
      return pixels.filter((value, at) => at % 4 === 0 && value).length;
    });
    expect(holes).toBe(0);
  });

  it('leaves alone what is displaced, layered, wired or rewritten', async () => {
    const seen = await run(async ({ THREE, start }) => {
      const { set, put, draw, settle, drawCoarser } = start();
      const ball = () => new THREE.SphereGeometry(1, 48, 32);
      const paint = (options) => new THREE.MeshPhongMaterial(options);
      put(ball(), paint({ displacementMap: new THREE.Texture() }), -6);
      put(ball(), new THREE.ShaderMaterial(), -3);
      put(ball(), Object.assign(paint(), { onBeforeCompile() {} }), 0);
      put(ball(), paint({ wireframe: true }), 3);
      put(ball(), paint(), 6);
      put(ball().scale(1.01, 1.01, 1.01), paint({ transparent: true }), 6);
      const plain = put(ball(), paint(), 0, 3);
      const full = settle();
      set({ 'r.LODPixelError': 1 });
      await drawCoarser(full);
      plain.geometry.attributes.position.needsUpdate = true;
      const rewritten = draw().triangles;
      plain.visible = false;
      const others = draw().triangles;
      set({ 'r.LODPixelError': 0 });
      return [rewritten / full.triangles, others / draw().triangles];
    });
    expect(seen).toEqual([1, 1]);
  });

  it.skipIf(isOldest).each(["default-src 'self'", "default-src 'self'; worker-src blob:"])(
    'draws as before under "%s", and says why once',
    async (policy) => {
      const site = await host({
        '/': { body: pageWith('/page.js'), headers: { 'content-security-policy': policy } },
        '/page.js': await bundle('test/browser/engines/stage.page.ts', { packages: {} }),
      });
      const page = await newPage();
      const errors: unknown[] = [];
      await page.on('pageerror', (error) => errors.push(error)).goto(site.url);
      const seen = await exportsOf<Stage>(page).run(async ({ THREE, start }) => {
        const { warnings, set, put, draw, settle } = start();
        put(new THREE.SphereGeometry(1, 48, 32), new THREE.MeshBasicMaterial());
        const full = settle();
        set({ 'r.LODPixelError': 1 });
        while ((draw(), !warnings.length)) await new Promise((done) => setTimeout(done, 10));
        return [settle().triangles === full.triangles, warnings];
      });
      expect(seen).toEqual([true, [expect.stringContaining('Content-Security-Policy')]]);
      expect(errors).toEqual([]);
    },
  );
});
