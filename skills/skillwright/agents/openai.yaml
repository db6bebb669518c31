interface:
  display_name: Skillwright
  short_description: Build a skill and show that it meets its requirements
  default_prompt: Use $skillwright to make a skill from these documents.
