import { cvar } from 'cvarcade';

export const cvars = {
  'r.Shadows': cvar.enum('soft', {
    values: ['none', 'blobs', 'cast', 'soft'],
    help: 'What things leave on the ground',
  }),
  'r.LightMapScale': cvar.float(0.5, { min: 0.1, max: 1, help: 'Size of the map of shadows and lights, to the scene' }),

  'r.DetailMode': cvar.int(2, { min: 0, max: 2, help: 'Scenery: 0 least, 2 all' }),
  'r.FlameEmitters': cvar.int(3, { min: 1, max: 3, help: 'Engine flames: 1 a jet, 2 with embers, 3 with smoke' }),
  'r.Particles': cvar.int(32, { min: 0, max: 256, help: 'Sparks in a small explosion' }),
  'r.MaxLights': cvar.int(64, { min: 0, max: 1024, help: 'Most lights on the ground' }),
  'r.LightKind': cvar.enum('spot', { values: ['point', 'spot'], help: 'Point lights only, or searchlights too' }),

  'r.ViewDistance': cvar.float(1.2, { min: 0, max: 2, help: 'How far ahead scenery is drawn, in screens' }),
  'r.LODDistance': cvar.float(1, {
    min: 0.1,
    max: 2,
    help: 'Screens ahead at which a model gives way to a simpler one',
  }),
  'r.MinLOD': cvar.int(0, { min: 0, max: 2, help: 'The first level of detail in use: 0 finest, 2 simplest' }),

  'r.TextureSize': cvar.int(2048, { min: 256, max: 4096, help: 'Width of the atlas; the ground gets a quarter of it' }),
  'r.Mipmaps': cvar.enum('trilinear', { values: ['off', 'bilinear', 'trilinear'], help: 'How textures shrink' }),
  'r.Anisotropy': cvar.int(8, { min: 1, max: 16, help: 'Anisotropic filtering, held to r.MaxAnisotropy' }),
  'r.DetailTexture': cvar.bool(true, { help: 'Fine grain over the ground' }),

  'r.GroundShading': cvar.enum('bump', { values: ['flat', 'lit', 'bump'], help: 'How land and sea take the sun' }),
  'r.SceneFormat': cvar.enum('rgba16f', { values: ['rgba8', 'rgba16f'], help: 'An 8-bit or a half-float scene' }),

  'r.Bloom': cvar.bool(true, { player: true, help: 'Glow round bright things' }),
  'r.BloomLevels': cvar.int(3, { min: 1, max: 5, help: 'How many times the glow doubles its reach' }),
  'r.Vignette': cvar.float(1, { min: 0, max: 2, help: 'Dark corners and a haze of sun' }),
  'r.FXAA': cvar.bool(true, { help: 'Smooths jagged edges' }),
  'r.Sharpen': cvar.float(0.2, { min: 0, max: 1, help: 'Sharpening as the scene is scaled to the display' }),

  'r.Clouds': cvar.bool(false, { help: 'Drifting clouds, from r.DetailMode 1' }),
  'r.Letterbox': cvar.bool(false, { help: 'Black bars above and below' }),
  'r.ShowHitbox': cvar.bool(false, { player: true, help: 'Marks the one spot where the ship can be hit' }),
  'r.ScreenShake': cvar.bool(true, { player: true, help: 'Explosions shake the view' }),
  'r.Batching': cvar.bool(true, { help: '0 draws one sprite a call, to show what batching saves' }),
  't.MaxFPS': cvar.float(0, { min: 0, player: true, help: 'Most frames a second; 0 is no limit' }),
};
