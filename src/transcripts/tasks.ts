import type { TranscriptEvent } from '../hosts/events.js';

/** A prompt and what followed it. A subagent's work, which no person asked for, is a task without a prompt. */
export interface Task {
  prompt?: Extract<TranscriptEvent, { kind: 'prompt' }>;
  /** Never empty. The prompt, if there is one, is the first. */
  events: [TranscriptEvent, ...TranscriptEvent[]];
}

/** Cuts a stream of events at each prompt and each change of conversation. */
export function* tasksOf(events: Iterable<TranscriptEvent>): Generator<Task> {
  let task: Task | undefined;
  for (const event of events) {
    if (task?.events[0].conversation === event.conversation && event.kind !== 'prompt') {
      task.events.push(event);
      continue;
    }
    if (task) yield task;
    task = { prompt: event.kind === 'prompt' ? event : undefined, events: [event] };
  }
  if (task) yield task;
}
