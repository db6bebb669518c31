// In every command's JSON, `skill` is a string and `skills` is a list. These bring a result into that shape.

/** For a result that holds more of its skill than the name. */
export function withSkillName<Result extends { skill?: { name: string } }>({ skill, ...rest }: Result): object {
  return { skill: skill?.name, skillDetails: skill, ...rest };
}

/** For a result that counts its skills. */
export function withSkillCount<Result extends { skills: number }>({ skills, ...rest }: Result): object {
  return { skillCount: skills, ...rest };
}
