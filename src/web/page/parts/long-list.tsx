import type { ComponentChildren } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';

const ROW_HEIGHT = 58;
/** Enough that Tab always finds a next row, and that quick scrolling shows no gap. */
const SPARE_ROWS = 10;

/** Draws only the rows in and near the window, however many there are. */
export function LongList<Item>({
  items,
  children,
}: {
  items: readonly Item[];
  children: (item: Item) => ComponentChildren;
}) {
  const list = useRef<HTMLUListElement>(null);
  const [top, setTop] = useState(0);
  const [height, setHeight] = useState(innerHeight);
  useLayoutEffect(() => {
    const measure = (): void => {
      setTop(Math.floor(-(list.current?.getBoundingClientRect().top ?? 0) / ROW_HEIGHT));
      setHeight(innerHeight);
    };
    const listening = new AbortController();
    for (const name of ['scroll', 'resize']) addEventListener(name, measure, { signal: listening.signal });
    measure();
    return () => listening.abort();
  }, [items]);
  const from = Math.max(0, top - SPARE_ROWS);
  const shown = items.slice(from, from + Math.ceil(height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <ul ref={list} class="long-list" style={{ height: `${items.length * ROW_HEIGHT}px` }}>
      {shown.map((item, offset) => (
        <li
          key={from + offset}
          aria-setsize={items.length}
          aria-posinset={from + offset + 1}
          style={{ top: `${(from + offset) * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
        >
          {children(item)}
        </li>
      ))}
    </ul>
  );
}
