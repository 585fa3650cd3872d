import { showBytes } from '../../../kernel/support/index.ts';
import { bytesOf, MIB, type Check } from './finding.ts';

const FEWEST_BYTES = 5 * MIB;

export const heavyImages: Check = ({ downloads }) => {
  const images = downloads.filter(
    ({ type, address }) => type.startsWith('image/') || /\.(hdr|exr|ktx2?|dds)(\?|$)/i.test(address),
  );
  if (bytesOf(images) < FEWEST_BYTES) return undefined;
  const [{ address, bytes }] = images as [(typeof images)[number]];
  return {
    // Half is a usual gain. It counts for half of that again, since it is paid once and not in every frame.
    share: (0.25 * bytesOf(images)) / bytesOf(downloads),
    message: `${showBytes(bytesOf(images))} of images are downloaded before play. The largest is ${address}, at ${showBytes(bytes)}.`,
    fix: 'Ship them as WebP, AVIF or KTX2, no larger than they are shown, and load those of later levels later.',
  };
};
