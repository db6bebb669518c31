// Trains the small network of src/routing/ranker/confidence.ts, by Adam on weighted samples.
import { seededRandom } from './data.mjs';

const HIDDEN_UNITS = 8;
const STEPS = 4000;
const BATCH = 128;
const DECAY = 0.0005;

const dot = (row, input) => row.reduce((sum, weight, place) => sum + weight * input[place], 0);
const mean = (numbers) => numbers.reduce((sum, number) => sum + number, 0) / numbers.length;

/** A function that draws a row with a chance in proportion to its weight. */
function sampler(rows, random) {
  const total = rows.reduce((sum, { weight }) => sum + weight, 0);
  const copies = rows.flatMap((row) => Array(Math.round((row.weight / total) * 20 * rows.length)).fill(row));
  return () => copies[Math.floor(random() * copies.length)];
}

/** The gradient of the mean log loss over one batch. `layers` are the direct row, the output row, and the hidden rows. */
function gradientOf(layers, draw) {
  const [direct, output, ...hidden] = layers;
  const gradient = layers.map((row) => row.map(() => 0));
  for (let sample = 0; sample < BATCH; sample++) {
    const { input, fits } = draw();
    const active = hidden.map((row) => Math.tanh(dot(row, input)));
    const error = (1 / (1 + Math.exp(-dot(direct, input) - dot(output, active))) - (fits ? 1 : 0)) / BATCH;
    const slopes = [[1, input], [1, active], ...active.map((value, unit) => [output[unit] * (1 - value ** 2), input])];
    for (const [layer, [slope, values]] of slopes.entries()) {
      for (let place = 0; place < values.length; place++) gradient[layer][place] += error * slope * values[place];
    }
  }
  return gradient;
}

/** Rows are `{signals, fits, weight}`. The result takes signals as they are, with their scaling folded in. */
export function trainNetwork(rows) {
  const random = seededRandom(1);
  const centres = rows[0].signals.map((_, place) => mean(rows.map(({ signals }) => signals[place])));
  const spreads = centres.map(
    (centre, place) => Math.sqrt(mean(rows.map(({ signals }) => (signals[place] - centre) ** 2))) || 1,
  );
  const scaled = rows.map((row) => ({
    ...row,
    input: [1, ...row.signals.map((value, place) => (value - centres[place]) / spreads[place])],
  }));
  const draw = sampler(scaled, random);

  const widths = [centres.length + 1, HIDDEN_UNITS, ...Array(HIDDEN_UNITS).fill(centres.length + 1)];
  const filled = (value) => widths.map((width) => Array.from({ length: width }, value));
  const [layers, drift, energy] = [filled(() => (random() - 0.5) / 2), filled(() => 0), filled(() => 0)];
  for (let step = 1; step <= STEPS; step++) {
    for (const [layer, row] of gradientOf(layers, draw).entries()) {
      for (const [place, slope] of row.entries()) {
        const pull = slope + DECAY * layers[layer][place];
        drift[layer][place] = 0.9 * drift[layer][place] + 0.1 * pull;
        energy[layer][place] = 0.99 * energy[layer][place] + 0.01 * pull ** 2;
        layers[layer][place] -=
          (0.02 * (1 - step / STEPS) * drift[layer][place]) /
          (Math.sqrt(energy[layer][place] / (1 - 0.99 ** step)) + 1e-8);
      }
    }
  }

  const rounded = (row) => row.map((value) => Number(value.toFixed(3)));
  const unscaled = ([bias, ...weights]) => {
    const plain = weights.map((weight, place) => weight / spreads[place]);
    return rounded([bias - dot(plain, centres), ...plain]);
  };
  const [direct, output, ...hidden] = layers;
  return { direct: unscaled(direct), hidden: hidden.map(unscaled), output: rounded(output) };
}
