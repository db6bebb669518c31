/** Each folder on the way to a path with `/`, and then the path. */
export const stepsTo = (route: string): string[] =>
  route.split('/').map((_, end, parts) => parts.slice(0, end + 1).join('/'));
