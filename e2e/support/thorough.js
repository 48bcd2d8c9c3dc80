/** The run before a release, which has no time limit to keep. */
export const IS_THOROUGH = Boolean(process.env.THOROUGH);
