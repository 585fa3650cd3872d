import browser from 'webextension-polyfill';

void browser.devtools.panels.create('Scalability', '/icons/32.png', '/panel.html');
