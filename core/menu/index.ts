export { deviceReport } from './device-report.ts';
export { settingsMenu, type Menu, type MenuItem } from './settings-menu.ts';
