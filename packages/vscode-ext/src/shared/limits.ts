/** The longest document that is read. VS Code stops sharing a file with extensions at 50 MB. */
export const MAX_CHARACTERS = 25_000_000;
/** The most numbers that are replaced at once: written in full, they still fit in those 50 MB. */
export const MAX_NUMBERS = 2_000_000;

export const USE_COMMAND_LINE = 'The whiten command line (@whiten/cli) takes larger files.';
