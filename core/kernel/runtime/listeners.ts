import type { Log } from './log.ts';

export interface Listeners<T> {
  /** Returns how to stop listening. */
  add(this: void, listener: (value: T) => void): () => void;
  notify(value: T): void;
}

/** A listener that throws is reported and stops no other. One that is added during a round waits for the next. */
export function createListeners<T>(subject: string, log: Log): Listeners<T> {
  const subscriptions = new Set<{ listener: (value: T) => void }>();
  return {
    add(listener) {
      const subscription = { listener };
      subscriptions.add(subscription);
      return () => void subscriptions.delete(subscription);
    },
    notify(value) {
      for (const subscription of Array.from(subscriptions)) {
        try {
          if (subscriptions.has(subscription)) subscription.listener(value);
        } catch (error) {
          log('error', `A listener of ${subject} threw.`, error);
        }
      }
    },
  };
}
