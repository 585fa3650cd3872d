import type { ThreeAdapter } from 'cvarcade/three';
import * as THREE from 'three';

/** Spreads things evenly over a ring, as seeds lie in a sunflower. */
function scatter(count: number, inner: number, outer: number, make: (index: number) => THREE.Object3D): THREE.Group {
  const group = new THREE.Group();
  for (let index = 0; index < count; index++) {
    const thing = make(index);
    const radius = Math.sqrt(THREE.MathUtils.lerp(inner ** 2, outer ** 2, index / count));
    thing.position.setFromCylindricalCoords(radius, index * 2.4, thing.position.y);
    group.add(thing);
  }
  return group;
}

function solid(geometry: THREE.BufferGeometry, material: THREE.Material, height = 0): THREE.Mesh {
  const mesh = new THREE.Mesh(geometry, material);
  mesh.position.y = height;
  mesh.castShadow = mesh.receiveShadow = true;
  return mesh;
}

const matte = (color: string): THREE.Material => new THREE.MeshLambertMaterial({ color, flatShading: true });

/** Large, with thin lines, so that `r.MaxTextureSize` and `r.MaxAnisotropy` show. */
function createGround(): THREE.Mesh {
  const canvas = Object.assign(document.createElement('canvas'), { width: 2048, height: 2048 });
  const pen = canvas.getContext('2d')!;
  Object.assign(pen, { fillStyle: '#e9c9a0', strokeStyle: '#c39a72', lineWidth: 3 });
  pen.fillRect(0, 0, 2048, 2048);
  for (let radius = 14; radius < 1024; radius += 14) {
    pen.beginPath();
    pen.arc(1024, 1024, radius, 0, 2 * Math.PI);
    pen.stroke();
  }
  const map = new THREE.CanvasTexture(canvas);
  map.colorSpace = THREE.SRGBColorSpace;
  const ground = solid(new THREE.CircleGeometry(60).rotateX(-Math.PI / 2), new THREE.MeshLambertMaterial({ map }));
  ground.castShadow = false;
  return ground;
}

function createSculpture(adapter: ThreeAdapter): THREE.LOD {
  const color = '#d8435e';
  const lacquer = new THREE.MeshPhysicalMaterial({ color, roughness: 0.4, clearcoat: 1, clearcoatRoughness: 0.15 });
  adapter.variants(lacquer, {
    medium: new THREE.MeshPhongMaterial({ color }),
    low: new THREE.MeshLambertMaterial({ color }),
  });
  return new THREE.LOD()
    .addLevel(solid(new THREE.TorusKnotGeometry(1.5, 0.45, 160, 24), lacquer, 2.9), 0)
    .addLevel(solid(new THREE.TorusKnotGeometry(1.5, 0.45, 40, 6), lacquer, 2.9), 40);
}

function createSun(): THREE.DirectionalLight {
  const sun = new THREE.DirectionalLight('#fff0d8', 2.4);
  sun.position.set(16, 16, 12);
  sun.castShadow = true;
  sun.shadow.mapSize.set(4096, 4096);
  sun.shadow.normalBias = 0.06;
  Object.assign(sun.shadow.camera, { left: -24, right: 24, top: 24, bottom: -24 });
  return sun;
}

/** A raked garden, made as for the best device: the adapter takes away from it. */
export function createGarden(adapter: ThreeAdapter): THREE.Scene {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color('#f6d9c4');
  scene.fog = new THREE.Fog(scene.background, 25, 75);

  const [cone, pebble] = [new THREE.ConeGeometry(1.3, 5, 7), new THREE.DodecahedronGeometry(0.5)];
  const [pine, stone, petal] = [matte('#2f7d6b'), matte('#8d89a6'), matte('#ff9fb8')];
  const trees = scatter(40, 19, 42, () => solid(cone, pine, 2.5));
  const stones = scatter(16, 4, 12, () => solid(pebble, stone, 0.2));
  const bud = new THREE.OctahedronGeometry(0.16);
  const petals = scatter(60, 2, 13, (index) => solid(bud, petal, 0.2 + ((index * 0.7) % 4)));
  stones.userData.detailMode = 1;
  petals.userData.detailMode = 2;

  const sky = new THREE.HemisphereLight('#dfe6ff', '#c79a80', 1.4);
  return scene.add(sky, createSun(), createGround(), createSculpture(adapter), trees, stones, petals);
}
