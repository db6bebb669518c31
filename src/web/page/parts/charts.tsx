import { number } from '../words.js';

interface Column {
  label: string;
  value: number;
  /** How much of the value is drawn solid. All of it unless given. */
  part?: number;
}

export function Columns({ title, columns, bare }: { title: string; columns: Column[]; bare?: boolean }) {
  const most = Math.max(1, ...columns.map(({ value }) => value));
  const figure = ({ value, part }: Column): string =>
    part === undefined ? number(value) : `${number(part)}/${number(value)}`;
  const said = columns.map((column) => `${column.label} ${figure(column)}`).join(', ');
  return (
    <div class={bare ? 'columns bare' : 'columns'} role="img" aria-label={`${title}: ${said}`}>
      {columns.map((column, place) => (
        <div key={place} title={`${column.label} ${figure(column)}`}>
          <div class="plot">
            {!bare && column.value > 0 && <small>{figure(column)}</small>}
            <div class="bar" style={{ height: `${((bare ? 100 : 82) * column.value) / most}%` }}>
              <div style={{ height: `${(100 * (column.part ?? column.value)) / (column.value || 1)}%` }} />
            </div>
          </div>
          {!bare && <small>{column.label}</small>}
        </div>
      ))}
    </div>
  );
}
