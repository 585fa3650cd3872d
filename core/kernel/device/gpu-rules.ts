const LOW = 0;
const MEDIUM = 1;
const HIGH = 2;
const EPIC = 3;

/** How many of the thresholds a number reaches. */
export const reached = (number: number, ...thresholds: number[]): number =>
  thresholds.filter((threshold) => number >= threshold).length;

/**
 * A pattern over the renderer's words (lower case, no punctuation), the family's name, and its level: fixed, or from
 * the model number in capture 1 and the detail in capture 2. A model number past `newest` is judged by its lineage.
 */
export type GpuRule = [
  pattern: RegExp,
  family: string,
  level: number | ((model: number, detail: string) => number),
  newest?: number,
];

export const SOFTWARE = /swiftshader|llvmpipe|softpipe|software|basic render|\bwarp\b/;

export const VIRTUAL = /virgl|virt(?:io|ual)|vmware|svga3d|parallels|emulator|\bgrid |nvidia \w+ \d+[bq]\b/;

/** The first match wins, so each vendor runs from the particular to the general. */
export const GPU_RULES: GpuRule[] = [
  // Qualcomm: the hundreds are the generation, and the rest is the class within it. Mesa writes FD618.
  [/adreno x(\d)|snapdragon x/, 'Adreno', (generation) => (generation > 1 ? HIGH : MEDIUM), 2],
  [/adreno (\d)xx/, 'Adreno', (generation) => reached(generation, 6, 7), 0],
  [
    /(?:adreno |\bfd)(\d{3,4})/,
    'Adreno',
    (n) => (n < 700 ? reached(n, 614) : n % 100 < 23 && n < 900 ? MEDIUM : HIGH),
    850,
  ],

  // Arm: G31 to G78, then G310 to G925 with the class first, then G1 with the class in words.
  [/immortalis|arm gen 5/, 'Mali', HIGH],
  [/mali g(\d)\b( pro)?/, 'Mali', (_, pro) => (pro ? MEDIUM : HIGH), 1],
  [/mali g(\d{3,4})/, 'Mali', (n) => reached(n, 500, 700), 925],
  [/mali g(\d{2})( m[cp][12]\b)?/, 'Mali', (n, small) => (n === 57 && small ? LOW : reached(n, 57))],
  [/mali ?(t?\d+)|arm (?:midgard|bifrost)|panfrost/, 'Mali', LOW],
  [/adreno|mali|valhall|maleoon (?!\d)/, 'mobile', MEDIUM],

  [/(?:powervr|img tec) [c-z](?: series|xt)/, 'PowerVR', HIGH],
  [/(?:powervr|img tec) [ab] series/, 'PowerVR', MEDIUM],
  [/powervr|img tec/, 'PowerVR', LOW],
  [/xclipse (\d+)/, 'Xclipse', (n) => reached(n, 0, 900), 960],
  [/maleoon (\d+)/, 'Maleoon', (n) => reached(n, 0, 920), 935],
  [/apple a(\d+)\w?/, 'Apple', (n) => reached(n, 10, 14), 19],
  [/apple m(\d+)( max| ultra)?/, 'Apple', (_, large) => (large ? EPIC : HIGH), 5],
  [/tegra|videocore|\bv[3c][d4]\b|vivante/, 'embedded', LOW],

  // NVIDIA: each generation is worth about one class, so an RTX 2070, 3060 and 4050 stand level.
  [/rtx (?:pro )?a?(\d{1,2}00)\b/, 'NVIDIA', (n) => reached(n, 0, 0, 4000)],
  [/rtx (\d{4})/, 'GeForce', (n) => reached(Math.floor(n / 100) + (n % 100), 0, 0, 90), 5090],
  [/gtx (\d{4})/, 'GeForce', (n) => (n === 1630 ? MEDIUM : HIGH)],
  [/gtx (\d{3})(m)?/, 'GeForce', (n, laptop) => (n >= (laptop ? 970 : 960) || n === 780 ? HIGH : reached(n, 550))],
  [/geforce mx ?(\d{3})/, 'GeForce', MEDIUM],
  [/geforce gts? (\d+)/, 'GeForce', (n) => reached(n, 740)],
  [/geforce (?:g ?)?(\d+)/, 'GeForce', (n) => (n >= 830 && n < 1000 ? MEDIUM : LOW)],
  [/(?:quadro|nvidia) [ptm](\d{3,4})/, 'NVIDIA', (n) => reached(n, 0, 1000)],
  [/quadro k(\d+)/, 'NVIDIA', (n) => reached(n, 1100)],
  [/quadro (?:fx|\d)|\b(?:nvs|ion|nforce) /, 'NVIDIA', LOW],
  // Mesa numbers them in hex, and before Turing (NV160) leaves them at the clock that they boot with.
  [/\bnv(1[6-9a-f]\w)\b/, 'NVIDIA', MEDIUM],
  [/\bnv([\da-f]{2,3})\b/, 'NVIDIA', LOW],
  // WebGPU names only the architecture. A GRID K, or a slice such as T4-1B, is meant for office work.
  [/nvidia (?:fermi|kepler|grid k|.*\b\db )/, 'NVIDIA', LOW],
  [/nvidia maxwell/, 'NVIDIA', MEDIUM],
  [/nvidia/, 'NVIDIA', HIGH],

  // AMD: the class is the hundreds of an RX 6600, and the tens of an RX 580 or RX 9060.
  [/\brx ?(\d{4})/, 'Radeon', (n) => (n >= 9000 || (n >= 5700 && n % 1000 >= 600) ? EPIC : HIGH), 9070],
  [/(?:\brx ?|radeon pro )(\d{3})x?\b/, 'Radeon', (n) => reached(n % 100, 0, n < 500 ? 70 : 60)],
  [/vega (\d+)/, 'Radeon', (n) => reached(n, 4, 16)],
  [/radeon pro wx (\d+)/, 'Radeon', (n) => reached(n, 0, 4100)],
  [/radeon (?:pro|vii|r9(?! m)|\d{4}s)\b|vega m\b|rdna/, 'Radeon', HIGH],
  [/radeon (\d{3})m/, 'Radeon', (n) => (n % 100 >= 80 || n >= 860 ? HIGH : reached(n, 620)), 890],
  [
    /(?:radeon|amd|ati) hd ?(\d{4})(\w)?/,
    'Radeon',
    (n, laptop) => (n > 5000 && n % 1000 >= 700 && !laptop ? MEDIUM : LOW),
  ],
  [/radeon (?:r[2-6]e?\b|x|[23]\d00)|mobility|terascale/, 'Radeon', LOW],
  // Mesa's code names. Those between the two lists fall to the last rule.
  [/(?:amd|ati) r[csv]?\d{3}|cedar|redwood|palm|sumo|caicos|turks|aruba|kabini|mullins|stoney|hainan/, 'Radeon', LOW],
  [/tahiti|hawaii|tonga|fiji|polaris10|vega[12]0|navi\d/, 'Radeon', HIGH],
  [/radeon|\bamd\b/, 'Radeon', MEDIUM],

  [/arc (?:pro )?[a-z](\d{2,3})/, 'Intel', (n) => (n === 310 ? MEDIUM : reached(n, 0, 0, 570))],
  [/arc (\d{3})[tv]|intel xe ?[2-9]/, 'Intel', HIGH],
  [/uhd graphics p?(\d+)/, 'Intel', (n) => reached(n, 620)],
  [
    /\bhd graphics(?: p?(\d+))?|intel (?:gma|gen [5-9]\b)|express|media acc|\b(?:[gq]\d\d|9\d5gm?|jsl)\b|bridge|haswell|trail|ironlake|pineview/,
    'Intel',
    LOW,
  ],
  [/iris(?: \w+)? graphics (\d{4})/, 'Intel', LOW],
  [/intel/, 'Intel', MEDIUM],
];

/**
 * Safari names no chip, and Firefox names one chip for a whole bucket ("…, or similar").
 * Each is judged by what it usually holds today.
 */
export const BUCKET_RULES: [pattern: RegExp, level: number][] = [
  [/apple|gtx 980|r9 200|arc /, HIGH],
  [/adreno [2-5]|mali [24]|powervr|vivante|videocore|tegra/, LOW],
  [/adreno|mali|xclipse|geforce|radeon|intel/, MEDIUM],
];
