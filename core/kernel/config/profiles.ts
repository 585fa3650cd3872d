import { keyOf, LEVEL_NAMES, quoted, TIERS, type Tier } from '../cvars/index.ts';
import { namesIn, type Bind } from './catalog.ts';
import type { Complain, Place } from './diagnostic.ts';
import type { Entry } from './entry.ts';
import { layer, withKey } from './layering.ts';
import { splitAssignment } from './lines.ts';
import { profileName, type Section, type Statement } from './sections.ts';

/** A profile that comes before another in its chain, and the line that says so. Stock profiles have no line. */
export interface Parent {
  profile: Profile;
  place?: Place;
}

export interface Profile {
  name: string;
  entries: Entry[];
  /** Its base, then the profiles that are duplicated to it. */
  parents: Parent[];
  /** What one of the eight stock leaves says about the device. */
  stock?: { handheld: boolean; tier: Tier };
  /** Its header, or else the line that duplicates to it. */
  place?: Place;
}

/** By key. */
export type Profiles = Map<string, Profile>;

export const profileKey = (name: string): string => keyOf(profileName(name));

export const findProfile = (profiles: Profiles, name: string): Profile | undefined => profiles.get(profileKey(name));

export const stockProfileName = (handheld: boolean, tier: Tier): string =>
  `${handheld ? 'Mobile' : 'Desktop'}_${LEVEL_NAMES[TIERS.indexOf(tier)]}`;

function cvarIdentity(assignment: string): string {
  const [name, value] = splitAssignment(assignment);
  return `${keyOf(name)}=${value}`;
}

/** `A, B` and `(A, B)` are the same as one statement for each name. */
export function oneForEachName(statement: Statement): Statement[] {
  const names = (statement.value ?? '').replace(/^\(|\)$/g, '').split(',');
  return names.map((name) => ({ ...statement, value: name.trim().replace(/^["']|["']$/g, '') }));
}

function readEntries({ statements }: Section, source: string, bind: Bind, complain: Complain): Entry[] {
  const read = (statement: Statement, assignment: string): Entry | undefined => {
    const [name, value] = splitAssignment(assignment);
    if (value !== undefined) return bind(name, value, { layer: 'profile', source }, statement);
    return complain(statement, 'syntax', `${quoted(name)} has no value.`);
  };
  return layer(withKey(statements, 'cvars'), read, cvarIdentity);
}

export function readProfiles(sections: Section[], bind: Bind, complain: Complain): Profiles {
  const profiles: Profiles = new Map();
  const open = (name: string, base?: Profile): Profile => {
    const profile = findProfile(profiles, name) ?? { name, entries: [], parents: base ? [{ profile: base }] : [] };
    profiles.set(profileKey(name), profile);
    return profile;
  };

  const web = open('Web');
  for (const handheld of [false, true]) {
    const form = open(handheld ? 'Mobile' : 'Desktop', web);
    for (const tier of TIERS) open(stockProfileName(handheld, tier), form).stock = { handheld, tier };
  }

  // Bases are looked up last, since they may be defined further down or exist only as a duplicate.
  const duplicates: [target: Statement, source: Profile][] = [];
  const bases: [base: Statement, child: Profile][] = [];
  for (const section of sections) {
    if (section.kind !== 'profile') continue;
    const profile = open(section.name);
    profile.place = section;
    profile.entries = readEntries(section, profile.name, bind, complain);
    const base = layer(withKey(section.statements, 'baseprofilename'), (statement) => statement).at(-1);
    if (base) bases.push([base, profile]);
    const targets = withKey(section.statements, 'duplicatetoprofiles').flatMap(oneForEachName);
    for (const target of layer(targets, (statement, name) => (name ? statement : undefined), profileKey)) {
      duplicates.push([target, profile]);
    }
  }
  for (const [place] of duplicates) open(profileName(place.value!)).place ??= place;
  for (const [place, child] of bases) {
    const name = place.value!;
    const profile = findProfile(profiles, name);
    child.parents = profile ? [{ profile, place }] : [];
    if (name && !profile) {
      complain(place, 'missing-parent', `Unknown parent profile ${quoted(name)}.`, [name, namesIn(profiles)]);
    }
  }
  for (const [place, profile] of duplicates) open(place.value!).parents.push({ profile, place });
  return profiles;
}
