/** English words that carry grammar and no subject. Short words that also name things, such as `go` and `r`, are not here. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  `a about above after again all also am an and any are aren as at be because been before being below between both but by
  can could couldn d did didn do does doesn doing don during e each etc few for from further g had has hasn have haven having
  he her here hers him his how i if in into is isn it its itself just let ll m may me might more most must my myself no nor
  not of on once only or other our ours over own per please re s same shall she should shouldn so some such t than that the
  their theirs them then there these they this those through to too under until us ve very via was wasn we were what when
  where whether which while who whom whose why will with within without won would wouldn you your yours yourself`.split(
    /\s+/,
  ),
);

/** Chinese particles and pronouns, which end a run of characters as a space does. */
export const STOP_CHARACTERS = '的了吗呢吧啊呀哦嘛我你您他她它们这那把和或';
