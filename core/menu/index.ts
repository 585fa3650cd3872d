export { deviceReport } from '../tools/index.ts';
export { settingsMenu, type Menu, type MenuItem } from './settings-menu.ts';
