import { useLayoutEffect } from 'preact/hooks';

/** Single keys, which rest while the user types or a dialog is open. */
export function useKeys(actions: Record<string, (() => void) | undefined>): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const isTyping = event.target instanceof Element && event.target.matches('input, textarea, select');
      const isTaken =
        isTyping || event.ctrlKey || event.metaKey || event.altKey || document.querySelector('dialog[open]');
      // A key that is held down must not decide one thing after another.
      const action = isTaken || event.repeat ? undefined : actions[event.key];
      if (!action) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', press);
    return () => removeEventListener('keydown', press);
  });
}
