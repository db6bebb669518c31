/** The styles of `components.ts`, for whatever lies inside an element of class `eval`. */
export const REPORT_STYLES = `
.eval {
  --ink: light-dark(#1c2128, #e4e8ed); --faint: light-dark(#59636e, #9aa4af); --line: light-dark(#d9dee4, #343b44);
  --panel: light-dark(#f5f7f9, #1b2027); --good: light-dark(#17732f, #56d07a); --bad: light-dark(#c22a2a, #ff8882);
  --unsure: light-dark(#8a5d00, #e3b341); --current: light-dark(#0b62c9, #6cb2ff); --candidate: light-dark(#8040d0, #c9a0ff);
  color: var(--ink); font: 15px/1.5 system-ui, sans-serif; overflow-wrap: anywhere;
  & section { margin: 1.5rem 0; }
  & h1, & h2, & h3, & p { margin: 0.3rem 0; }
  & h3 { font-size: 1rem; }
  & small, & .remark, & .missing, & .baseline { color: var(--faint); }
  & .current { color: var(--current); }
  & .candidate { color: var(--candidate); }
  & .passed, & .keep h2 { color: var(--good); }
  & .failed, & .reject h2 { color: var(--bad); }
  & .error, & .inconclusive h2 { color: var(--unsure); }
  & .verdict { background: var(--panel); border-radius: 8px; padding: 0.8rem 1.2rem; }
  & .charts, & .arms { display: grid; gap: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(18rem, 100%), 1fr)); }
  & figure { margin: 0; max-width: 40rem; }
  & figcaption, & caption { font-weight: 600; margin-bottom: 0.5rem; text-align: left; }
  & svg { width: 100%; font-size: 15px; fill: currentColor; }
  & .tick { fill: var(--faint); font-size: 13px; }
  & .grid { stroke: var(--line); }
  & .zero { stroke: var(--faint); }
  & .range { stroke: currentColor; stroke-width: 5; stroke-linecap: round; opacity: 0.4; }
  & .scroll { overflow-x: auto; margin-bottom: 1.5rem; }
  & table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; white-space: nowrap; }
  & th, & td { border-bottom: 1px solid var(--line); padding: 0.25rem 0.6rem; text-align: right; }
  & th { color: var(--faint); font-weight: 500; }
  & td:nth-child(-n + 2) { text-align: left; }
  & details { border-bottom: 1px solid var(--line); padding: 0.35rem 0; }
  & summary { cursor: pointer; display: flex; gap: 0.8rem; align-items: baseline; white-space: nowrap; }
  & .prompt { flex: 1; overflow: hidden; text-overflow: ellipsis; }
  & .score { width: 2.8rem; text-align: right; font-weight: 600; font-variant-numeric: tabular-nums; }
  & pre { background: var(--panel); border-radius: 6px; font-size: 13px; max-height: 16rem; overflow: auto; padding: 0.6rem; white-space: pre-wrap; }
  & ul { list-style: none; margin: 0 0 1rem; padding: 0; }
}`;
