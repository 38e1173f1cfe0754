import { Buffers } from "./buffers.js";
import { button, element, find, findAs, nodesOf } from "./dom.js";
import { Figure } from "./figure.js";
import { Inquiry } from "./inquiry.js";
import { Source } from "./source.js";
import { Tabs } from "./tabs.js";

/**
 * @typedef {import("./pool.js").Pool} Pool
 * @typedef {import("./figure.js").Showing} Showing
 */

/** All that the page shows of one run. A comparison has two. */
export class RunView {
    /**
     * @param {Pool} pool
     * @param {Run} run
     * @param {(wanted: (shot: Shot) => boolean) => void} seek Goes to the next step at which this run's shot is so.
     */
    constructor(pool, run, seek) {
        const template = findAs(document, "#run", HTMLTemplateElement);
        this.root = /** @type {HTMLElement} */ (find(template.content, ".run").cloneNode(true));
        this.run = run;
        /** @type {Shot | undefined} */
        this.shot = undefined;
        find(this.root, ".name").textContent = run.title;
        this.verdict = element("span", `verdict ${run.verdict[1]}`, run.verdict[0]);

        this.inquiry = new Inquiry(find(this.root, ".inquiry"), pool, run, (relations) => this.light(relations));
        this.figure = new Figure(find(this.root, ".viewport"), pool, run, (thing) => this.inquiry.pick(thing));
        this.source = new Source(find(this.root, ".source"), pool, (file, line) => seek(({ source }) =>
            source?.file === file && source.isStatement && source.first <= line && line <= source.last));
        this.findings = run.findings.map(({ heading, message, remedy }, place) =>
            button("finding", () => seek((shot) => shot.finding === place), element("b", "", heading),
                element("span", "", message), element("span", "muted", remedy)));

        const tabs = new Tabs(find(this.root, ".tabs"));
        // Beside another run there is room for one card only.
        const source = pool.chapter.runs.length > 1 && tabs.add("Source", "holder", [this.source.card]);
        const about = tabs.add("About", "prose",
            [...run.omissions.map((sentence) => element("p", "remark", sentence)), ...nodesOf(run.about)]);
        this.buffers = new Buffers(tabs.add("Buffers", "buffers", []), pool, (thing) => this.inquiry.pick(thing));
        const findings = tabs.add(run.findingsTitle, "prose", [...this.findings, ...nodesOf(run.checks)]);
        if (pool.get(run.charts).length) {
            tabs.add("Charts", "prose chart", nodesOf(pool.get(run.charts)));
        }
        tabs.select(source || (run.verdict[1] === "bad" ? findings : about));
    }

    /** @param {Uint8Array | undefined} relations */
    light(relations) {
        this.figure.light(relations);
        this.buffers.light(relations);
    }

    /** Long words are set smaller, as in the window. What still does not fit scrolls. */
    fitHeading() {
        const heading = find(this.root, ".heading");
        for (const shrink of [1, 0.9, 0.8, 0.72]) {
            heading.style.setProperty("--shrink", `${shrink}`);
            if (heading.scrollHeight <= heading.clientHeight) {
                return;
            }
        }
    }

    /**
     * @param {Shot} shot
     * @param {Showing} showing
     */
    show(shot, showing) {
        // A side that has finished waits for the other.
        const waits = String(shot.frames) === String(this.shot?.frames) && !this.figure.showing.isAsked;
        const isAsked = showing.isAsked && shot.question !== "";
        this.shot = shot;
        const caption = find(this.root, ".caption");
        caption.textContent = isAsked ? shot.question : shot.caption;
        caption.dataset.tone = isAsked ? "question" : shot.isProblem ? "bad" : "";
        find(this.root, ".detail").textContent = isAsked ? "The next press shows the answer" : shot.detail;
        this.fitHeading();
        if (isAsked) {
            this.inquiry.pick(undefined);
        }
        this.source.show(shot.source);
        this.buffers.show([...this.run.reference, ...this.run.buffers[shot.pass]]);
        this.findings.forEach((row, place) => (row.ariaPressed = `${place === shot.finding}`));
        this.figure.show(shot, waits ? { isAsked, travel: 0, direction: 0 } : { ...showing, isAsked });
    }
}
