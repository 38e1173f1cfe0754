import { button, element, find } from "./dom.js";

/** @typedef {import("./pool.js").Pool} Pool */

/** The card that says where a value came from. The answers are in the page's data. */
export class Inquiry {
    /**
     * @param {HTMLElement} card
     * @param {Pool} pool
     * @param {Run} run
     * @param {(relations?: Uint8Array) => void} onLight Gets a relation for each thing.
     */
    constructor(card, pool, run, onLight) {
        this.card = card;
        this.pool = pool;
        this.onLight = onLight;
        this.subjects = pool.sums(run.inquiries.subjects);
        /** @type {Ref<Answer>[]} */
        this.answers = pool.sums(run.inquiries.answers);
        find(card, ".close").addEventListener("click", () => this.pick(undefined));
    }

    /** @param {number | undefined} thing */
    pick(thing) {
        if (thing === undefined) {
            this.card.hidden = true;
            this.onLight(undefined);
        } else {
            this.ask(this.subjects[thing]);
        }
    }

    /** @param {number} subject */
    ask(subject) {
        this.card.hidden = false;
        if (subject >= this.answers.length) {
            this.tell("Left out", [element("p", "", "This run is too large for the page to follow every value.")]);
            this.onLight(undefined);
            return;
        }
        const [title, writer, gap, statement, operands, moreOperands, behind, ahead, runs] =
            this.pool.get(this.answers[subject]);
        const links = operands.map(([name, operand]) => button("link", () => this.follow(operand), name));
        const parts = [
            element("p", "", writer),
            element("p", "remark", gap),
            element("pre", "", statement),
            element("p", "operands", ...(links.length ? ["From ", ...links] : []),
                moreOperands ? ` and ${moreOperands} more` : ""),
            element("p", "behind", behind),
            element("p", "ahead", ahead),
        ];
        this.tell(title, parts.filter((part) => part.textContent));
        this.onLight(this.relationsOf(subject, this.pool.numbers(runs)));
    }

    /**
     * The button that was pressed goes, so the focus needs another place.
     * @param {number} operand
     */
    follow(operand) {
        this.ask(operand);
        this.card.focus({ preventScroll: true });
    }

    /**
     * @param {string} title
     * @param {HTMLElement[]} parts
     */
    tell(title, parts) {
        find(this.card, "h3").textContent = title;
        find(this.card, ".prose").replaceChildren(...parts);
    }

    /**
     * @param {number} subject
     * @param {number[]} runs
     */
    relationsOf(subject, runs) {
        const itself = 3;
        const relations = new Uint8Array(this.subjects.length);
        for (let run = 0, thing = 0; run < runs.length; run += 2) {
            relations.fill(runs[run + 1], thing, (thing += runs[run]));
        }
        return relations.map((relation, thing) => (this.subjects[thing] === subject ? itself : relation));
    }
}
