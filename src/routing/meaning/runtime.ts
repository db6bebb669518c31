// ONNX Runtime is large, so it is no part of the default install: it is looked for only once a model is chosen.
import { createRequire } from 'node:module';
import type * as Onnx from 'onnxruntime-web';
import { SkillwrightError } from '../../store/errors.js';

export type Runtime = typeof Onnx;

/** The native one is several times faster, and the WebAssembly one installs anywhere. They have one interface. */
const PACKAGES = ['onnxruntime-node', 'onnxruntime-web'];
const resolver = createRequire(import.meta.url);

function isInstalled(name: string): boolean {
  try {
    return Boolean(resolver.resolve(name));
  } catch {
    return false;
  }
}

export function runtimeName(): string {
  const name = PACKAGES.find(isInstalled);
  if (name) return name;
  throw new SkillwrightError({
    code: 'model_runtime_missing',
    kind: 'blocked',
    message: 'An embedding model is chosen, but ONNX Runtime is not installed, so routing goes by words alone.',
    hint: 'Install it beside Skillwright, as with `npm install --global onnxruntime-web`.',
  });
}

export const loadRuntime = (): Runtime => resolver(runtimeName());
