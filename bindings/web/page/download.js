// Handing files to the player.

/**
 * @param {string} name
 * @param {BlobPart[]} parts
 */
export function download(name, parts) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Uint8Array} bytes */
function crc32(bytes) {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = (crc >>> 1) ^ (crc & 1 ? 0xedb88320 : 0);
  }
  return ~crc >>> 0;
}

/**
 * A ZIP archive without compression.
 * @param {[path: string, text: string][]} files
 * @returns {BlobPart[]}
 */
export function zip(files) {
  /** @type {(...values: number[]) => Uint16Array<ArrayBuffer>} */
  const shorts = (...values) => Uint16Array.from(values);
  /** @type {(...values: number[]) => Uint32Array<ArrayBuffer>} */
  const longs = (...values) => Uint32Array.from(values);
  const [ENTRY, LISTING, END, VERSION, UTF8_NAMES] = [0x04034b50, 0x02014b50, 0x06054b50, 20, 0x800];
  const now = new Date();
  const time = (now.getHours() << 11) | (now.getMinutes() << 5) | (now.getSeconds() >> 1);
  const date = ((now.getFullYear() - 1980) << 9) | ((now.getMonth() + 1) << 5) | now.getDate();
  /** @type {BlobPart[]} */
  const entries = [];
  /** @type {BlobPart[]} */
  const listings = [];
  for (const file of files) {
    const [name, bytes] = file.map((text) => new TextEncoder().encode(text));
    const facts = [shorts(VERSION, UTF8_NAMES, 0, time, date), longs(crc32(bytes), bytes.length, bytes.length), shorts(name.length, 0)];
    listings.push(longs(LISTING), shorts(VERSION), ...facts, shorts(0, 0, 0), longs(0, new Blob(entries).size), name);
    entries.push(longs(ENTRY), ...facts, name, bytes);
  }
  const sizes = longs(new Blob(listings).size, new Blob(entries).size);
  return [...entries, ...listings, longs(END), shorts(0, 0, files.length, files.length), sizes, shorts(0)];
}
