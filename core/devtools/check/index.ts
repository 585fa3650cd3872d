export { budgetFaults } from './budgets.ts';
export { check } from './check.ts';
export { levelEntries, profileEntries } from './entries.ts';
export { checkUnapplied } from './unapplied.ts';
