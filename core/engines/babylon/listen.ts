import type { Observable } from '@babylonjs/core';
import type { Undo } from '../kit/index.ts';

export function listen<Value>(observable: Observable<Value>, listener: (value: Value) => void): Undo {
  const observer = observable.add(listener);
  return () => void observable.remove(observer);
}
