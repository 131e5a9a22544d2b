// Read what film.py wrote: the state after any step, from the changes that each step made.

/** @import { Table } from "hcteach/table.js" */
/** @typedef {number[]} Packed A cluster, as stretches of the leaf order. */

/**
 * @typedef {{name: string, terms: (string | [string, Packed[]])[], value: string,
 *   about: Packed[]}} Working
 * @typedef {{kind: "edge" | "centre" | "weights", cluster: Packed, xy: number[], name: string,
 *   weights: [string, number][]}} Item
 * @typedef {object} Board
 * @property {string} says
 * @property {string[]} remarks
 * @property {Packed[]} choice
 * @property {Table} table
 * @property {boolean} isExcerpt
 * @property {Working[]} workings
 * @property {number} leftOut
 * @property {[string, Packed][]} groups
 * @property {number[][]} dropped
 * @property {[string, string, number][]} readouts
 * @property {Record<string, Item | null>} changes
 */

export class Film {
  /** @param {any} scene */
  constructor(scene) {
    this.scene = scene;
    /** @type {(Board | null)[]} None at step 0, or far from the step shown during a drag. */
    this.boards = scene.boards;
    this.last = this.boards.length - 1;
  }

  /** @param {Packed} packed @returns {number[]} */
  members = (packed) =>
    packed.flatMap((start, at) =>
      at % 2 ? [] : this.scene.tree.order.slice(start, packed[at + 1]),
    );

  /** Each object's colour number. @param {number} step */
  groups(step) {
    /** @type {number[]} */
    const groups = [];
    for (const [packed, group] of this.scene.formed.slice(0, step + 1).flat()) {
      for (const member of this.members(packed)) groups[member] = group;
    }
    return groups;
  }

  /** The edges, centres and weights in force, the newest last. @param {number} step */
  items(step) {
    /** @type {Map<string, Item>} */
    const items = new Map();
    for (const board of this.boards.slice(0, step + 1)) {
      for (const [key, item] of Object.entries(board?.changes ?? {})) {
        items.delete(key);
        if (item) items.set(key, item);
      }
    }
    return [...items.values()];
  }

  /** @param {Table} table @returns {Table} */
  unpacked(table) {
    const [rows, columns] = [table.rows, table.columns].map((headings) =>
      headings.map(({ text, about }) => ({ text, about: about.map(this.members) })),
    );
    return { ...table, rows, columns };
  }
}
