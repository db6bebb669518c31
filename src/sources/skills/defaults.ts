export const SHORTLIST_DEFAULTS = { limit: 20, perFamily: 2, maxSkills: 50_000, maxBytes: 2 ** 29, seconds: 120 };
