// The script that the tag loads when the settings screen is first opened.
import { openSettings } from '../ui/settings/index.ts';
import type { SettingsScript } from './settings-loader.ts';

(document.currentScript as SettingsScript).openSettings = openSettings;
