export { createPageSettings, type PageSettings } from './page-settings.ts';
