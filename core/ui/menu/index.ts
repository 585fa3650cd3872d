export { deviceReport } from '../../kernel/runtime/index.ts';
export { settingsMenu, type Menu, type MenuItem } from './settings-menu.ts';
