import { createScalability, cvar, readDeviceModel } from 'cvarcade';

const config = `[Web_4K DeviceProfile]
[Web_Battery DeviceProfile]
[DeviceProfileMatchingRules]
+MatchProfile=(Profile="Mobile_Medium",Match=((SourceType=SRC_DeviceModel,CompareType=CMP_Regex,MatchString="^SM-A5")))`;

export const logged: string[] = [];
const keep = (message: string) => void logged.push(message);
export const quality = createScalability({
  id: 'page',
  cvars: { 'r.Bloom': cvar.bool(true, { player: true }) },
  config,
  device: { model: await readDeviceModel() },
  logger: { info: keep, warn: keep, error: keep },
});
if (!('document' in globalThis)) postMessage(quality.tier());
