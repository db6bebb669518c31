const PATHS = {
  overview: 'M3 3h6v8H3zM13 3h4v4h-4zM13 11h4v6h-4zM3 15h6v2H3z',
  library: 'M4 3v14M8 5v12M12 4l4.5 13',
  try: 'M3 4h14v10H9l-4 3v-3H3zM7 9h6',
  map: 'M7 5a2 2 0 1 1-4 0 2 2 0 0 1 4 0M17 7a2 2 0 1 1-4 0 2 2 0 0 1 4 0M11 15a2 2 0 1 1-4 0 2 2 0 0 1 4 0M7 5.4l6 1.2M5.8 7l2.4 6M13.8 8.6l-3.6 4.8',
  review: 'M3 11l2-7h10l2 7v5H3zM3 11h4l1 2h4l1-2h4',
  evals: 'M7 3h6M8 3v5l-4 8a1 1 0 0 0 1 1h10a1 1 0 0 0 1-1l-4-8V3M6 12h8',
  workspace: 'M3 5l1.5 1.5L7 4M10 5h7M3 11l1.5 1.5L7 10M10 11h7M10 16h7M4 16h2',
  history: 'M3.5 8A6.8 6.8 0 1 1 3.5 12M3 4v4h4M10 6.5V10l2.5 1.5',
  refresh: 'M16.5 8A6.8 6.8 0 1 0 16.5 12M17 4v4h-4',
  system: 'M17 10a7 7 0 1 1-14 0 7 7 0 0 1 14 0M10 3v14M10 7l3-3M10 11l5.5-5.5M10 15l7-6',
  light:
    'M13 10a3 3 0 1 1-6 0 3 3 0 0 1 6 0M10 2v2M10 16v2M2 10h2M16 10h2M4.5 4.5l1 1M14.5 14.5l1 1M4.5 15.5l1-1M14.5 5.5l1-1',
  dark: 'M16.5 12A7 7 0 1 1 8 3.5 6 6 0 0 0 16.5 12',
  check: 'M4 10.5l4 4 8-9',
  copy: 'M7 7h10v10H7zM4 13H3V3h10v1',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="icon" viewBox="0 0 20 20" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
