/** A file of this name marks a skill's workspace, whose drafts and copies are not skills. */
export const WORKSPACE_MARKER = '.skillwright-workspace';
