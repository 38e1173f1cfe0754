import { element, nodesOf } from "./dom.js";

/** @typedef {import("./pool.js").Pool} Pool */

const relationNames = ["", "behind", "ahead", "itself"];

/** The buffers before and after the current pass. */
export class Buffers {
    /**
     * @param {HTMLElement} panel
     * @param {Pool} pool
     * @param {(thing: number) => void} onPick
     */
    constructor(panel, pool, onPick) {
        this.panel = panel;
        this.pool = pool;
        /** @type {Map<HTMLElement, number>} */
        this.things = new Map();
        /** @type {Ref<BufferRow>[]} */
        this.rows = [];
        /** @type {Uint8Array | undefined} */
        this.relations = undefined;
        this.builtRows = "";
        // The cells are made only once their tab is chosen.
        new MutationObserver(() => this.show(this.rows)).observe(panel, { attributeFilter: ["hidden"] });
        panel.addEventListener("click", ({ target }) => {
            const cell = target instanceof Element ? target.closest("li") : null;
            const thing = (cell && this.things.get(cell)) ?? -1;
            if (thing >= 0) {
                onPick(thing);
            }
        });
    }

    /** @param {Ref<BufferRow>[]} rows */
    show(rows) {
        this.rows = rows;
        if (!this.panel.hidden && String(rows) !== this.builtRows) {
            this.builtRows = String(rows);
            this.things.clear();
            this.panel.replaceChildren(...rows.map((row) => this.sectionOf(this.pool.get(row))));
            this.light(this.relations);
        }
    }

    /** @param {Uint8Array | undefined} relations */
    light(relations) {
        this.relations = relations;
        this.things.forEach((thing, cell) => (cell.dataset.lit = relationNames[relations?.[thing] ?? 0]));
    }

    /** @param {BufferRow} row */
    sectionOf(row) {
        const things = this.pool.sums(row.things);
        const values = this.pool.get(row.cells);
        const list = element("ol", row.columns ? "cells table" : "cells");
        list.style.setProperty("--columns", `${row.columns}`);
        list.style.setProperty("--letters", `${Math.max(2, ...values.map(([text]) => text.length))}`);
        values.forEach(([text, look], index) => {
            const cell = list.appendChild(element("li", typeof look === "string" ? look : "", text));
            cell.style.setProperty("--heat", `${typeof look === "string" ? 0 : look}%`);
            cell.dataset.index = `${row.first + index}`;
            this.things.set(cell, things[index]);
        });
        const heading = element("h4", "", element("code", "", row.title), " ", element("small", "", row.details));
        return element("section", "buffer", heading, ...nodesOf(this.pool.get(row.more)), list);
    }
}
