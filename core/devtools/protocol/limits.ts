// The most that one message carries.
export const MAX_GAMES = 16;
export const MAX_MARKS = 500;
export const MAX_MARK_CHANGES = 24;
export const MAX_SAMPLES = 500;
