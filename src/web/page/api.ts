import { useEffect, useState } from 'preact/hooks';
import type { Input, Output } from '../api/table.js';
import type { EndpointName } from '../endpoints.js';
import { Store, useStore } from './store.js';
import { t } from './words.js';

export type { Output };

export interface Trouble {
  code?: string;
  message: string;
  hint: string;
}

export interface Answer<Data> {
  data?: Data;
  trouble?: Trouble;
  /** A newer answer is on its way. */
  isLoading?: boolean;
}

/** Takes the key out of the address bar. Storage belongs to this one port, and the key dies with the server. */
function takeToken(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given) {
    localStorage.setItem('token', given);
    history.replaceState(null, '', `/${location.hash}`);
  }
  return localStorage.getItem('token') ?? '';
}

const headers = { Authorization: `Bearer ${encodeURIComponent(takeToken())}`, 'Content-Type': 'application/json' };
const MAX_REMEMBERED = 40;
/** Shown at once when the user comes back, while the server is asked again. */
const remembered = new Map<string, unknown>();
const underWay = new Map<string, Promise<Answer<unknown>>>();
/** Rises whenever all that is shown should be read again. */
const revision = new Store(0);
/** The revision at which each answer was given. */
const answeredAt = new Map<string, number>();

export const refresh = (): void => revision.set(revision.value + 1);

export async function ask<Name extends EndpointName>(name: Name, input?: Input<Name>): Promise<Answer<Output<Name>>> {
  try {
    const response = await fetch(`/api/${name}`, { method: 'POST', headers, body: JSON.stringify(input ?? {}) });
    const body = await response.json();
    return response.ok ? { data: body } : { trouble: body.error };
  } catch {
    return { trouble: { message: t('The dashboard has stopped.'), hint: t('Run `skillwright ui` again.') } };
  }
}

/** Carries out an action. Whether it was done or refused, what is shown is read again. */
export async function act<Name extends EndpointName>(name: Name, input: Input<Name>): Promise<Answer<Output<Name>>> {
  const answer = await ask(name, input);
  refresh();
  return answer;
}

function remember(key: string, at: number, { data }: Answer<unknown>): void {
  const forget = (old: string): unknown => remembered.delete(old) && answeredAt.delete(old);
  forget(key);
  if (data === undefined) return;
  remembered.set(key, data);
  answeredAt.set(key, at);
  for (const old of [...remembered.keys()].slice(0, -MAX_REMEMBERED)) forget(old);
}

/**
 * The server's answer, kept current. A `costly` one is asked for again only after an action or a refresh, and none is
 * asked for while it `isHeld`.
 */
export function useData<Name extends EndpointName>(
  name: Name,
  input?: Input<Name>,
  { costly = false, isHeld = false } = {},
): Answer<Output<Name>> {
  const key = `${name} ${JSON.stringify(input)}`;
  const at = useStore(revision);
  const question = `${at} ${key}`;
  const [last, setLast] = useState<Answer<unknown> & { question?: string }>({});
  useEffect(() => {
    if (isHeld) return;
    if (costly && answeredAt.get(key) === at) return setLast({ question, data: remembered.get(key) });
    let isWanted = true;
    const reply = underWay.get(question) ?? ask(name, input);
    underWay.set(question, reply);
    void reply.then((answer) => {
      underWay.delete(question);
      remember(key, at, answer);
      if (isWanted) setLast({ ...answer, question });
    });
    return () => {
      isWanted = false;
    };
  }, [question, isHeld]);
  return (last.question === question ? last : { data: remembered.get(key), isLoading: true }) as Answer<Output<Name>>;
}
