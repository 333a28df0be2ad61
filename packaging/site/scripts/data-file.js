/**
 * SQLite's data file, as blocks in IndexedDB with a copy in memory. Every tab and every job has a copy of its own.
 *
 * What SQLite writes goes into a draft, which nobody else sees. Committing it stores just the blocks that changed, in
 * one transaction, and only if nobody has committed since the copy was made. Each block has the number of its commit,
 * so a copy catches up by reading only what is newer.
 */
const BLOCK = 4096;
const BLANK = new Uint8Array(BLOCK);

const result = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

export class DataFile {
  /** `file` tells this file from one that was begun after the browser erased it. */
  #head = { file: crypto.randomUUID(), commit: 0, size: 0 };
  #blocks = [];
  #draft = null;
  #connection;
  #others;

  constructor(name) {
    this.name = name;
    this.#others = new BroadcastChannel(name);
  }

  whenOthersCommit(then) {
    this.#others.onmessage = () => then();
  }

  /** Each of these two gives "done", "overtaken", "full" or "lost". */
  catchUp() {
    return this.#transact("readonly", async (blocks, head) => {
      if (!head || head.commit === this.#head.commit) return () => {};
      const newer = await result(blocks.index("commit").getAll(IDBKeyRange.lowerBound(this.#head.commit, true)));
      return () => this.#take(head, newer);
    });
  }

  async commit({ from, size, blocks: written }) {
    if (!written.size) return "done";
    const head = { file: from.file, commit: from.commit + 1, size };
    const changed = Array.from(written, ([number, bytes]) => ({ number, commit: head.commit, bytes }));
    return this.#transact("readwrite", (blocks, stored) => {
      if ((stored?.commit ?? 0) !== from.commit) return null;
      for (const block of changed) blocks.put(block);
      if (size < from.size) blocks.delete(IDBKeyRange.lowerBound(Math.ceil(size / BLOCK)));
      blocks.transaction.objectStore("head").put(head, 0);
      return () => {
        this.#take(head, changed);
        this.#others.postMessage(0);
      };
    });
  }

  beginDraft() {
    this.#draft = { from: this.#head, size: this.#head.size, blocks: new Map() };
  }

  /** From here on the file reads as it did before, until the draft is committed. */
  endDraft() {
    const draft = this.#draft;
    this.#draft = null;
    return draft;
  }

  #take(head, changed) {
    if (head.commit <= this.#head.commit) return;
    for (const { number, bytes } of changed) this.#blocks[number] = bytes;
    this.#blocks.length = Math.ceil(head.size / BLOCK);
    this.#head = head;
  }

  /** `work` gives what to do once the transaction is safe, or nothing if it has been overtaken. */
  async #transact(mode, work) {
    let transaction;
    try {
      transaction = await this.#begin(mode);
      const ended = new Promise((resolve) => {
        transaction.oncomplete = transaction.onabort = resolve;
      });
      const head = await result(transaction.objectStore("head").get(0));
      if (this.#head.commit && head?.file !== this.#head.file) return "lost";
      const then = await work(transaction.objectStore("blocks"), head);
      if (mode === "readwrite") transaction.commit(); // or it would first wait to hear of each block
      if ((await ended).type === "abort") throw transaction.error;
      then?.();
      return then ? "done" : "overtaken";
    } catch (error) {
      try {
        transaction.abort(); // or half of a draft would be kept
      } catch {}
      return error?.name === "QuotaExceededError" ? "full" : "lost";
    }
  }

  async #begin(mode) {
    const begin = () => this.#connection.transaction(["blocks", "head"], mode, { durability: "strict" });
    try {
      return begin();
    } catch {} // there is no connection yet, or Safari has dropped it while the tab slept
    const opening = indexedDB.open(this.name);
    opening.onupgradeneeded = () => {
      opening.result.createObjectStore("blocks", { keyPath: "number" }).createIndex("commit", "commit");
      opening.result.createObjectStore("head");
    };
    this.#connection = await result(opening);
    return begin();
  }

  /** Have it appear at this path among Python's files. */
  mount({ FS, ERRNO_CODES }, path) {
    const node = FS.create(path);
    const { getattr } = node.node_ops;
    const size = () => (this.#draft ?? this.#head).size;
    const block = (number) => this.#draft?.blocks.get(number) ?? this.#blocks[number] ?? BLANK;
    const draft = () => {
      if (!this.#draft) throw new FS.ErrnoError(ERRNO_CODES.EROFS);
      return this.#draft;
    };
    node.node_ops = {
      getattr: () => ({ ...getattr(node), size: size() }),
      setattr: (_, changes) => changes.size === undefined || Object.assign(draft(), { size: changes.size }),
    };
    node.stream_ops = {
      llseek: (stream, offset, whence) => offset + [0, stream.position, size()][whence],
      read(_, memory, at, length, position) {
        const count = Math.max(0, Math.min(length, size() - position));
        for (const [number, start, end, done] of pieces(position, count))
          memory.set(block(number).subarray(start, end), at + done);
        return count;
      },
      write(_, memory, at, length, position) {
        for (const [number, start, end, done] of pieces(position, length)) {
          const bytes = block(number).slice();
          bytes.set(memory.subarray(at + done, at + done + end - start), start);
          draft().blocks.set(number, bytes);
        }
        draft().size = Math.max(size(), position + length);
        return length;
      },
    };
  }
}

/** Each block that a stretch of the file touches: its number, the part of it, and how many bytes came before. */
function* pieces(position, length) {
  for (let done = 0; done < length; ) {
    const start = (position + done) % BLOCK;
    const end = Math.min(BLOCK, start + length - done);
    yield [Math.floor((position + done) / BLOCK), start, end, done];
    done += end - start;
  }
}
