import { cvar } from 'cvarcade';

const CVARS = 1000;
const GROUPS = 12;
const PROFILES = 100;

const count = (length: number) => Array.from({ length }, (_, index) => index);

export const cvars = Object.fromEntries(count(CVARS).map((index) => [`r.Value${index}`, cvar.int(0)]));

/** Every cvar is in a group, and the `Boss` state moves every group, so one switch changes nearly every value. */
export const config = [
  ...count(GROUPS).flatMap((group) =>
    ['0', '1', '2', '3', 'Cine'].flatMap((name, level) => [
      `[Group${group}@${name}]`,
      ...count(CVARS).flatMap((index) => (index % GROUPS === group ? `r.Value${index}=${level}` : [])),
    ]),
  ),
  ...count(PROFILES - 1).flatMap((profile) => [
    `[Device${profile} DeviceProfile]`,
    `BaseProfileName=${profile % 5 ? `Device${profile - 1}` : 'Desktop_High'}`,
    ...count(10).map((index) => `+CVars=r.Value${profile * 10 + index}=7`),
  ]),
  '[Web+Boss DeviceProfile]',
  ...count(GROUPS).map((group) => `+CVars=sg.Group${group}=0`),
  '[DeviceProfileMatchingRules]',
  '+MatchProfile=(Profile="Device4",Match=((SourceType=SRC_GpuFamily,CompareType=CMP_Regex,MatchString=".")))',
].join('\n');

/** Shaped like a file that Unreal's editor writes: profiles that are mostly long texture groups, with some cvars. */
export function editorDump(bytes: number) {
  const fields = count(20).map((index) => `Field${index}=TMGS_Value${index}`);
  const profiles: string[] = [];
  for (let size = 0; size < bytes; size += profiles.at(-1)!.length) {
    const lines = [
      `[Dump${profiles.length} DeviceProfile]`,
      'BaseProfileName=Mobile',
      ...count(40).map((index) => `+TextureLODGroups=(Group=TEXTUREGROUP_${index},${fields.join(',')})`),
      ...count(10).flatMap((index) => [`-CVars=r.Value${index}=1.0f`, `+CVars=r.Value${index}=1`]),
    ];
    profiles.push(`${lines.join('\r\n')}\r\n`);
  }
  return profiles.join('');
}

/** The hardest case for layering: one list in which every line must be compared with all before it. */
export function longList(bytes: number) {
  const lines = ['[Web DeviceProfile]\n'];
  for (let size = 0; size < bytes; size += lines.at(-1)!.length) lines.push(`+CVars=r.Listed${lines.length + 1e6}=1\n`);
  return lines.join('');
}
