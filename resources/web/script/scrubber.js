import { element } from "./dom.js";

/** More tracks than this have no room for a label each. */
const mostLabels = 6;

/** A track for each pass, with a segment for each step. */
export class Scrubber {
    /**
     * @param {HTMLElement} root
     * @param {(step: number) => void} onScrub
     */
    constructor(root, onScrub) {
        this.root = root;
        /** @type {HTMLElement[]} */
        this.segments = [];
        /** @param {PointerEvent} event */
        const scrub = (event) => {
            const beyond = this.segments.findIndex((segment) => segment.getBoundingClientRect().left > event.clientX);
            onScrub(beyond < 0 ? this.segments.length - 1 : Math.max(beyond - 1, 0));
        };
        root.addEventListener("pointerdown", (event) => {
            if (event.button === 0) {
                root.setPointerCapture(event.pointerId);
                scrub(event);
            }
        });
        root.addEventListener("pointermove", (event) => root.hasPointerCapture(event.pointerId) && scrub(event));
    }

    /** @param {Step[]} steps */
    load(steps) {
        this.segments = steps.map((step) => element("i", step.kind));
        /** @type {{label: string, segments: HTMLElement[]}[]} */
        const tracks = [];
        steps.forEach((step, index) => {
            if (step.track !== steps[index - 1]?.track) {
                tracks.push({ label: step.track, segments: [] });
            }
            tracks[tracks.length - 1].segments.push(this.segments[index]);
        });
        this.root.replaceChildren(...tracks.map(({ label, segments }) => {
            const track = element("div", "track", element("span", "", label), element("div", "", ...segments));
            // Half the room is shared equally, so that a short pass beside a long one keeps its label.
            track.style.flexGrow = `${steps.length / tracks.length + segments.length}`;
            track.style.setProperty("--steps", `${segments.length}`);
            return track;
        }));
        this.root.style.setProperty("--tracks", `${tracks.length}`);
        this.root.classList.toggle("crowded", tracks.length > mostLabels);
        this.root.style.visibility = steps.length > 1 ? "" : "hidden";
        this.root.ariaValueMax = `${steps.length - 1}`;
    }

    /**
     * @param {number} current
     * @param {string} words
     */
    show(current, words) {
        this.segments.forEach((segment, index) => {
            segment.classList.toggle("past", index < current);
            segment.classList.toggle("current", index === current);
        });
        for (const track of this.root.children) {
            track.classList.toggle("current", track.contains(this.segments[current]));
        }
        this.root.ariaValueNow = `${current}`;
        this.root.ariaValueText = words;
    }
}
