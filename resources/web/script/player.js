/** @typedef {import("./figure.js").Showing} Showing */

const travelMilliseconds = 700;
const stepMilliseconds = 1000;

/** The place in a chapter's steps: it steps, asks, and plays on. */
export class Player {
    /**
     * @param {(showing: Showing) => void} onStep
     * @param {() => void} onPlaying
     */
    constructor(onStep, onPlaying) {
        this.onStep = onStep;
        this.onPlaying = onPlaying;
        /** @type {Step[]} */
        this.steps = [];
        this.index = 0;
        this.isAsked = false;
        this.isPredicting = false;
        this.speed = 1;
        /** Not 0 while it plays. */
        this.timer = 0;
    }

    get isAtEnd() {
        return this.index === this.steps.length - 1 && !this.isAsked;
    }

    /** @param {number} index */
    goTo(index) {
        const direction = Math.abs(index - this.index) === 1 ? index - this.index : 0;
        this.pause();
        this.index = Math.min(Math.max(index, 0), this.steps.length - 1);
        this.isAsked = false;
        this.onStep({ isAsked: false, travel: 0, direction });
    }

    forward() {
        this.pause();
        this.advance(true);
    }

    /** @param {boolean} mayAsk */
    advance(mayAsk) {
        if (this.isAtEnd) {
            return;
        }
        const direction = this.isAsked ? 0 : 1;
        this.index += direction;
        const { kind, asks, slowness = 1 } = this.steps[this.index];
        this.isAsked = mayAsk && !this.isAsked && (this.isPredicting ? asks !== undefined : asks === "always");
        const travels = !this.isAsked && (kind === "step" || kind === "fold");
        const travel = travels ? (slowness * travelMilliseconds) / this.speed : 0;
        this.onStep({ isAsked: this.isAsked, travel, direction });
    }

    /** @param {1 | -1} direction */
    changeTrack(direction) {
        let index = this.index + direction;
        while (this.steps[index] && this.steps[index].track === this.steps[index - 1]?.track) {
            index += direction;
        }
        this.goTo(index);
    }

    /**
     * To the next such step or, if there is none, the last before.
     * @param {(step: Step) => boolean} isWanted
     */
    seek(isWanted) {
        const found = [...this.steps.keys()].filter((index) => isWanted(this.steps[index]));
        if (found.length) {
            this.goTo(found.find((index) => index > this.index) ?? found[found.length - 1]);
        }
    }

    pause() {
        clearTimeout(this.timer);
        this.timer = 0;
        this.onPlaying();
    }

    /** At the end, playing starts over. It pauses where there is something to read. */
    togglePlaying() {
        const playOn = () => {
            this.advance(false);
            const { kind, slowness = 1 } = this.steps[this.index];
            this.timer = setTimeout(playOn, (stepMilliseconds + (slowness - 1) * travelMilliseconds) / this.speed);
            if (this.isAtEnd || kind === "finding" || kind === "board") {
                this.pause();
            }
        };
        if (this.timer) {
            this.pause();
        } else if (this.isAtEnd) {
            this.goTo(0);
            this.timer = setTimeout(playOn, (stepMilliseconds - travelMilliseconds) / this.speed);
        } else {
            playOn();
        }
        this.onPlaying();
    }
}
