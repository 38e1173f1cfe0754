import { find, findAs, nodesOf } from "./dom.js";
import { Player } from "./player.js";
import { Pool } from "./pool.js";
import { RunView } from "./run.js";
import { Scrubber } from "./scrubber.js";

/** @typedef {import("./figure.js").Showing} Showing */

/** Browsers limit how often a page may change its address. */
const addressDelay = 200;

/** The chapter on show, with its runs, its place and its address. A lecture has a chapter for each stop. */
export class Stage {
    constructor() {
        this.main = find(document, "main");
        this.archives = [...document.querySelectorAll("script.chapter")];
        /** The only chapter again, with its folds open. */
        this.unfolded = document.querySelector("script.unfolded");
        this.isUnfolded = false;
        find(document, "#unfold").hidden = !this.unfolded;
        this.picker = findAs(document, "#stops", HTMLSelectElement);
        this.player = new Player((showing) => this.showStep(showing), () => this.showTransport());
        this.scrubber = new Scrubber(find(document, "#scrubber"), (index) => {
            if (index !== this.player.index || this.player.isAsked) {
                this.player.goTo(index);
            }
        });
        /** @type {Pool | undefined} */
        this.pool = undefined;
        /** @type {RunView[]} */
        this.views = [];
        this.chapter = -1;
        this.addressTimer = 0;
        /** Presses wait for a chapter that is being unpacked, so that none is lost. */
        this.queue = Promise.resolve();
        this.picker.hidden = this.archives.length < 2;
        this.picker.addEventListener("change", () => {
            const chapter = this.picker.selectedIndex;
            this.inTurn(() => this.open(chapter, () => 0));
        });
    }

    /** @param {() => unknown} action */
    inTurn(action) {
        this.queue = this.queue.then(action).then(() => undefined, (error) => {
            find(document, "#failure").hidden = false;
            console.error(error);
        });
    }

    /**
     * @param {number} chapter
     * @param {(steps: Step[]) => number} choose
     * @param {boolean} isUnfolded
     */
    async open(chapter, choose, isUnfolded = false) {
        if (chapter !== this.chapter || isUnfolded !== this.isUnfolded) {
            this.isUnfolded = isUnfolded;
            find(document, "#unfold").ariaPressed = `${isUnfolded}`;
            this.player.pause();
            const pool = Pool.unpack((isUnfolded ? this.unfolded : this.archives[chapter])?.textContent ?? "");
            // A canvas does not wait for its fonts.
            await Promise.allSettled([...document.fonts].map((font) => font.load()));
            this.load(await pool);
            this.picker.selectedIndex = this.chapter = chapter;
        }
        this.player.goTo(choose(this.player.steps));
    }

    /** @param {Pool} pool */
    load(pool) {
        const { runs, steps, note } = pool.chapter;
        this.pool = pool;
        this.views.forEach((view) => view.root.remove());
        this.views = runs.map((run, side) => new RunView(pool, run, (isWanted) =>
            this.player.seek((step) => !step.board && isWanted(pool.get(step.shots[side])))));
        find(this.main, "#transport").before(...this.views.map((view) => view.root));
        this.main.dataset.runs = `${runs.length}`;
        find(document, "#note").replaceChildren(...nodesOf(note));
        find(document, "#origin").textContent = [...new Set(runs.map((run) => run.origin))].join(" and ");
        find(document, "#verdict").replaceChildren();
        this.views.forEach((view) =>
            (runs.length > 1 ? find(view.root, ".owner") : find(document, "#verdict")).append(view.verdict));
        this.scrubber.load(steps);
        this.player.steps = steps;
    }

    /**
     * It opens on the first step of the fold on show, and closes on the fold that holds the step.
     * @param {boolean} isUnfolded
     */
    async setUnfolded(isUnfolded) {
        const { steps, index } = this.player;
        const least = steps[index].kind === "fold" ? (steps[index - 1]?.place ?? -1) + 1 : steps[index].place ?? 0;
        if (this.unfolded && isUnfolded !== this.isUnfolded) {
            await this.open(0, (others) => others.findIndex(({ place = 0 }) => place >= least), isUnfolded);
        }
    }

    /** "#step=3", or in a lecture "#stop=2&step=3". A step past the last is the last. */
    async followAddress() {
        const wanted = new URLSearchParams(location.hash.slice(1));
        const stop = Math.floor(Number(wanted.get("stop"))) || 1;
        const isUnfolded = this.unfolded !== null && wanted.has("unfold");
        wanted.delete("stop");
        wanted.delete("unfold");
        await this.open(Math.min(Math.max(stop, 1), this.archives.length) - 1, (steps) => {
            const named = steps.findIndex((step) => step.address === wanted.toString());
            /** @param {Step} step */
            const isEarlier = (step) => wanted.has("step") && step.address.startsWith("step=") &&
                Number(step.address.split("=")[1]) <= Number(wanted.get("step"));
            return named >= 0 ? named : steps.map(isEarlier).lastIndexOf(true);
        }, isUnfolded);
    }

    /** @param {1 | -1} direction */
    async step(direction) {
        const leaves = direction > 0 ? this.player.isAtEnd : this.player.index === 0;
        if (!leaves) {
            direction > 0 ? this.player.forward() : this.player.goTo(this.player.index - 1);
        } else if (this.archives[this.chapter + direction]) {
            await this.open(this.chapter + direction, (steps) => (direction > 0 ? 0 : steps.length - 1));
        }
    }

    /** At the end of a lecture's stop, it leads to the next. */
    async togglePlaying() {
        if (this.player.isAtEnd && this.archives[this.chapter + 1]) {
            await this.step(1);
        } else {
            this.player.togglePlaying();
        }
    }

    /** @param {Showing} showing */
    showStep(showing) {
        const { steps, index, isPredicting, isAtEnd } = this.player;
        const step = steps[index];
        const board = find(document, "#board");
        board.hidden = !step.board;
        find(board, ".caption").textContent = step.board?.caption ?? "";
        find(board, ".prose").replaceChildren(...nodesOf(step.board?.prose ?? []));
        // Verdicts, buffers and findings quote the answers.
        const isGuessing = isPredicting || steps.slice(index + 1).some((later) => later.asks === "always");
        document.body.classList.toggle("guessing", showing.isAsked || (isGuessing && !isAtEnd));
        this.views.forEach((view, side) => {
            const shot = this.pool?.get(step.shots[side]);
            if (shot) {
                view.show(shot, showing);
            }
        });
        const words = [...(step.board ? [board] : this.views.map((view) => find(view.root, ".heading")))]
            .flatMap((part) => [...part.querySelectorAll(".caption, .detail")].map((line) => line.textContent));
        find(document, "#announcer").textContent = words.join(". ");
        this.scrubber.show(index, `${index + 1} of ${steps.length}`);
        this.showTransport();

        const stop = this.archives.length > 1 && `stop=${this.chapter + 1}`;
        const address = [stop, this.isUnfolded && "unfold", step.address].filter(Boolean).join("&");
        clearTimeout(this.addressTimer);
        // A frame that was given its text, and no address, cannot have one.
        if (location.protocol !== "about:") {
            this.addressTimer = setTimeout(() => history.replaceState(null, "", `#${address}`), addressDelay);
        }
    }

    showTransport() {
        const { index, isAtEnd, timer } = this.player;
        const play = find(document, "#play");
        play.classList.toggle("playing", timer !== 0);
        play.ariaLabel = timer ? "Pause" : "Play";
        // A disabled button would drop the focus.
        for (const [buttons, isIdle] of /** @type {const} */ ([
            ["#first, #previous-pass", index === 0],
            ["#last, #next-pass", isAtEnd],
            ["#back", index === 0 && this.chapter === 0],
            ["#forward", isAtEnd && this.chapter === this.archives.length - 1],
        ])) {
            document.querySelectorAll(buttons).forEach((each) => (each.ariaDisabled = `${isIdle}`));
        }
    }

    redraw() {
        this.views.forEach((view) => {
            view.fitHeading();
            view.figure.refresh();
        });
    }
}
