export { attachWebGL } from 'cvarcade/webgl';
export { findContext } from '../../../core/webgl/index.ts';
export { realSizeOf } from '../engines/picture.ts';
export { withRig } from './rig.ts';
