import { setTimeout } from 'node:timers/promises';
import { DOUBLE_TAP } from '../../../core/ui/settings/dialog.ts';

/** A settings screen that has just opened takes a tap for the second half of a double one. */
export const afterDoubleTap = () => setTimeout(DOUBLE_TAP);
