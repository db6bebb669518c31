// Where the user is. It lives in the address after `#`, so that back, forward and reload all work.
import { Store } from './store.js';

export type Query = Record<string, string | undefined>;

function read(): { page: string; query: Query } {
  const [path = '', search] = location.hash.slice(2).split('?');
  return { page: path || 'overview', query: Object.fromEntries(new URLSearchParams(search)) };
}

export const place = new Store(read());
addEventListener('hashchange', () => place.set(read()));

export function linkTo(page: string, query: Query = {}): string {
  const search = new URLSearchParams(Object.entries(query).flatMap(([key, value]) => (value ? [[key, value]] : [])));
  return `#/${page}${search.size > 0 ? `?${search}` : ''}`;
}

export const skillLink = (id: string): string => linkTo('skill', { id });

export function go(link: string): void {
  location.hash = link;
  place.set(read());
}

/** Changes part of the query without a new step in the browser's history. */
export function refine(changes: Query): void {
  history.replaceState(null, '', linkTo(place.value.page, { ...place.value.query, ...changes }));
  place.set(read());
}
