// Starting the WebAssembly module, and asking things of it. The requests are those of src/app/page.rs.

/** @typedef {{ memory: WebAssembly.Memory, _initialize(): void, mailbox(length: number): number, answer(): number }} Exports */

/** @type {Exports | undefined} Only while it works. */
let wasm;
/** The last thing that the module printed, which after a crash is the reason. */
let printed = "";

/**
 * The element with this id, which the page is known to have.
 * @param {string} id
 */
export const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * The little of WASI that the module needs. It has no files and no environment.
 * @param {() => ArrayBuffer} memory
 * @returns {WebAssembly.ModuleImports}
 */
function system(memory) {
  const [SUCCESS, BAD_DESCRIPTOR] = [0, 8];
  const view = () => new DataView(memory());
  let line = "";
  /** @type {Record<string, (...values: number[]) => number>} */
  const calls = {
    clock_time_get(_clock, _precision, result) {
      view().setBigUint64(result >>> 0, BigInt(Math.round(performance.now() * 1e6)), true);
      return SUCCESS;
    },
    random_get(start, length) {
      crypto.getRandomValues(new Uint8Array(memory(), start >>> 0, length));
      return SUCCESS;
    },
    environ_sizes_get(count, size) {
      for (const result of [count, size]) view().setUint32(result >>> 0, 0, true);
      return SUCCESS;
    },
    fd_write(_file, parts, count, result) {
      let total = 0;
      for (let part = parts >>> 0; count-- > 0; part += 8) {
        const length = view().getUint32(part + 4, true);
        line += new TextDecoder().decode(new Uint8Array(memory(), view().getUint32(part, true), length));
        total += length;
      }
      if (line.endsWith("\n")) {
        console.log(line.trimEnd());
        [printed, line] = [printed + line, ""];
      }
      view().setUint32(result >>> 0, total, true);
      return SUCCESS;
    },
  };
  return new Proxy(calls, { get: (_, name) => calls[String(name)] ?? (() => BAD_DESCRIPTOR) });
}

/** @param {string} base64 The module, gzipped. */
export async function startModule(base64) {
  const text = atob(base64);
  const packed = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) packed[index] = text.charCodeAt(index);
  const bytes = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  const response = new Response(bytes, { headers: { "Content-Type": "application/wasm" } });
  const { instance } = await WebAssembly.instantiateStreaming(response, {
    wasi_snapshot_preview1: system(() => exports.memory.buffer),
    // What Rust expects of a newer C library. With no files and no threads, none has anything to do.
    env: new Proxy({}, { get: () => () => 0 }),
  });
  const exports = /** @type {Exports} */ (instance.exports);
  exports._initialize();
  wasm = exports;
}

export const isRunning = () => wasm !== undefined;

/**
 * The module's memory, as it is until the next request.
 * @param {number} address
 * @param {number} length
 */
export function bytesAt(address, length) {
  return new Uint8ClampedArray(/** @type {Exports} */ (wasm).memory.buffer, address >>> 0, length);
}

/**
 * Gives the reply, or nothing once the module has failed.
 * @param {string | object} request
 * @returns {any}
 */
export function ask(request) {
  if (!wasm) return undefined;
  try {
    printed = "";
    const bytes = new TextEncoder().encode(JSON.stringify(request));
    bytesAt(wasm.mailbox(bytes.length), bytes.length).set(bytes);
    const length = wasm.answer();
    const { reply, error } = JSON.parse(new TextDecoder().decode(bytesAt(wasm.mailbox(length), length)));
    if (error) throw new Error(error);
    return reply;
  } catch (error) {
    wasm = undefined;
    throw printed ? new Error(printed.trim(), { cause: error }) : error;
  }
}
