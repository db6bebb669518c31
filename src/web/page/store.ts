import { useLayoutEffect, useState } from 'preact/hooks';

/** One value that components can follow. */
export class Store<Value> {
  private readonly followers = new Set<(value: Value) => void>();

  constructor(public value: Value) {}

  set(value: Value): void {
    this.value = value;
    for (const follower of this.followers) follower(value);
  }

  follow(follower: (value: Value) => void): () => void {
    this.followers.add(follower);
    return () => void this.followers.delete(follower);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, show] = useState(store.value);
  useLayoutEffect(() => store.follow(show), [store]);
  return store.value;
}

/** A choice that the browser keeps. */
export function preference<Choice extends string>(
  name: string,
  choices: readonly Choice[],
  usual: Choice,
): Store<Choice> {
  const store = new Store(choices.find((choice) => choice === localStorage.getItem(name)) ?? usual);
  store.follow((choice) => localStorage.setItem(name, choice));
  return store;
}
