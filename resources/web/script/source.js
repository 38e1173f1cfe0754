import { element, find, nodesOf } from "./dom.js";

/** @typedef {import("./pool.js").Pool} Pool */

/** The kernel, with the lines of the step marked. */
export class Source {
    /**
     * @param {HTMLElement} card
     * @param {Pool} pool
     * @param {(file: number, line: number) => void} onLine
     */
    constructor(card, pool, onLine) {
        this.card = card;
        this.pool = pool;
        this.listing = find(card, ".listing");
        this.file = 0;
        /** @type {HTMLElement[]} */
        this.lines = [];
        /** @type {HTMLElement[]} */
        this.marked = [];
        /** @type {HTMLElement[]} */
        this.wanted = [];
        new ResizeObserver(() => this.reveal()).observe(this.listing);
        this.listing.addEventListener("click", ({ target }) => {
            const line = this.lines.findIndex((each) => target instanceof Node && each.contains(target)) + 1;
            if (line && getSelection()?.isCollapsed) {
                onLine(this.file, line);
            }
        });
    }

    /** @param {SourcePlace | undefined} place */
    show(place) {
        this.card.hidden = !place;
        if (!place) {
            return;
        }
        if (this.file !== place.file) {
            this.load(place.file);
        }
        find(this.card, ".note").textContent = place.note;
        this.marked.forEach((line) => line.classList.remove("current", "faulty"));
        const current = place.isStatement ? this.lines.slice(place.first - 1, place.last) : [];
        const faulty = place.faulty.flatMap((number) => this.lines[number - 1] ?? []);
        current.forEach((line) => line.classList.add("current"));
        faulty.forEach((line) => line.classList.add("faulty"));
        this.marked = [...current, ...faulty];
        this.wanted = current.length ? current : this.lines.slice(place.first - 1, place.first + 2);
        this.reveal();
    }

    /** @param {Ref<SourceFile>} position */
    load(position) {
        const file = this.pool.get(position);
        this.file = position;
        this.lines = file.lines.map((pieces) => element("div", "", ...nodesOf(pieces)));
        file.unreached.forEach((number) => this.lines[number - 1]?.classList.add("unreached"));
        const code = element("code", "");
        this.lines.forEach((line) => code.append(line));
        code.style.setProperty("--digits", `${String(this.lines.length).length}`);
        const columns = this.lines.reduce((most, line) => Math.max(most, line.textContent?.length ?? 0), 0);
        code.style.setProperty("--columns", `${columns}`);
        this.listing.replaceChildren(code);
        find(this.card, "h3").textContent = file.name;
    }

    /** Scrolls the listing alone. scrollIntoView would move a course page around the frame, too. */
    reveal() {
        const [first, last] = [this.wanted[0], this.wanted[this.wanted.length - 1]];
        const { scrollTop, clientHeight } = this.listing;
        const [top, bottom] = first ? [first.offsetTop, last.offsetTop + last.offsetHeight] : [scrollTop, scrollTop];
        if (top < scrollTop || bottom > scrollTop + clientHeight) {
            this.listing.scrollTop = Math.min((top + bottom - clientHeight) / 2, top);
        }
    }
}
