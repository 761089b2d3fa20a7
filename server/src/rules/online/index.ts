import type { Rule } from '../rule';

export const ONLINE_RULES: readonly Rule[] = [];
