import { element, find, findAs, isDark, reducedMotion } from "./dom.js";
import { Parts } from "./parts.js";
import { ShapePainter } from "./shapes.js";

/**
 * @typedef {import("./pool.js").Pool} Pool
 * @typedef {import("./parts.js").Part} Part
 * @typedef {{isAsked: boolean, travel: number, direction: number}} Showing How long the values travel, in
 *     milliseconds, and whether the step is the next (1) or the previous (-1).
 */

const glideMilliseconds = 350;
/** Below this scale text is hard to read, so the picture scrolls sideways instead. */
const leastScale = 0.8;
const leastScaleForHeight = 0.55;
/** Phones refuse larger canvases. */
const mostPixels = 12e6;
/** @type {Record<string, number[] | undefined>} */
const arrowDirections = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @param {HTMLCanvasElement} canvas */
function clearedContext(canvas) {
    const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    context.resetTransform();
    context.clearRect(0, 0, canvas.width, canvas.height);
    return context;
}

/** The picture of one run: it picks the size that suits its room, plays a step, and finds the cell under a click. */
export class Figure {
    /**
     * @param {HTMLElement} viewport
     * @param {Pool} pool
     * @param {Run} run
     * @param {(thing?: number) => void} onPick
     */
    constructor(viewport, pool, run, onPick) {
        this.viewport = viewport;
        this.pool = pool;
        this.run = run;
        this.onPick = onPick;
        this.canvas = findAs(viewport, "canvas", HTMLCanvasElement);
        this.markBox = find(viewport, ".mark");
        /** What stands still during the step, and the picture that is gliding out of sight. */
        this.still = element("canvas", "");
        this.former = element("canvas", "");
        this.painter = new ShapePainter(pool, isDark());
        /** @type {Shot | undefined} */
        this.shot = undefined;
        /** @type {Showing} */
        this.showing = { isAsked: false, travel: 0, direction: 0 };
        /** @type {Parts | undefined} */
        this.parts = undefined;
        /** @type {Uint8Array | undefined} */
        this.relations = undefined;
        /** @type {Part | undefined} */
        this.mark = undefined;
        this.size = 0;
        this.scale = 1;
        this.density = 1;
        this.started = 0;
        this.glide = 0;
        this.request = 0;

        new ResizeObserver(() => this.refresh()).observe(viewport);
        this.canvas.addEventListener("click", (event) => onPick(this.cellUnder(event)?.thing));
        this.canvas.addEventListener("pointermove", (event) => {
            this.canvas.style.cursor = this.cellUnder(event) ? "pointer" : "";
        });
        viewport.addEventListener("keydown", (event) => this.steerMark(event));
        viewport.addEventListener("blur", () => this.setMark(undefined));
    }

    /**
     * @param {Shot} shot
     * @param {Showing} showing
     */
    show(shot, showing) {
        const [before, sizeBefore] = [this.parts?.frame, this.size];
        this.shot = shot;
        this.showing = showing;
        this.started = performance.now();
        const frame = this.chooseFrame();
        const glide = showing.direction > 0 ? frame?.glide : showing.direction < 0 ? -(before?.glide ?? 0) : 0;
        const glides = glide && !reducedMotion.matches && sizeBefore === this.size && this.canvas.height > 0;
        this.glide = glides && Math.abs(glide) < this.run.sizes[this.size][1] ? glide : 0;
        if (this.glide) {
            Object.assign(this.former, { width: this.canvas.width, height: this.canvas.height });
            clearedContext(this.former).drawImage(this.canvas, 0, 0);
        }
        this.refresh();
        this.bringIntoSight(frame?.focus ?? 0);
    }

    /** @param {Uint8Array | undefined} relations */
    light(relations) {
        this.relations = relations;
        this.draw();
    }

    /** Of the sizes that come out legible here, or nearly as large as any does, the one that fills the room best. */
    chooseFrame() {
        const frames = this.shot?.frames;
        if (!frames) {
            return null;
        }
        const { clientWidth, clientHeight } = this.viewport;
        const choices = this.run.sizes.map(([width, height], size) => {
            const scale = frames[size] ? Math.min(clientWidth / width, clientHeight / height) : -1;
            return { size, scale, worth: scale * width * Math.min(scale, 1) * Math.sqrt(height) };
        });
        const enough = Math.min(leastScale, 0.9 * Math.max(...choices.map((choice) => choice.scale)));
        this.size = choices.filter((choice) => choice.scale >= enough)
            .reduce((best, choice) => (choice.worth > best.worth ? choice : best)).size;
        return this.pool.get(frames[this.size]);
    }

    /** After a change of the step, the room, the zoom or the theme. */
    refresh() {
        const frame = this.chooseFrame();
        if (!frame || !this.viewport.clientWidth) {
            return;
        }
        const [width, height] = this.run.sizes[this.size];
        this.scale = Math.min(Math.max(this.viewport.clientWidth / width, leastScale),
            Math.max(this.viewport.clientHeight / height, leastScaleForHeight));
        const [across, down] = [Math.floor(width * this.scale), Math.floor(height * this.scale)];
        const ratio = Math.min(devicePixelRatio * (visualViewport?.scale ?? 1), Math.sqrt(mostPixels / across / down));
        this.density = this.scale * ratio;
        Object.assign(this.canvas.style, { width: `${across}px`, height: `${down}px` });
        for (const canvas of [this.canvas, this.still]) {
            if (canvas.width !== Math.round(across * ratio) || canvas.height !== Math.round(down * ratio)) {
                Object.assign(canvas, { width: Math.round(across * ratio), height: Math.round(down * ratio) });
            }
        }
        if (this.painter.isDark !== isDark()) {
            this.painter = new ShapePainter(this.pool, isDark());
        }
        if (this.parts?.frame !== frame) {
            this.parts = new Parts(this.pool, frame);
        }
        this.setMark(undefined);
        const context = clearedContext(this.still);
        context.scale(this.density, this.density);
        this.pictureIn(this.parts).draw(context, this.painter, 0, false);
        this.draw();
    }

    /** @param {Parts} parts */
    pictureIn(parts) {
        return parts.pictureOf((this.showing.isAsked && parts.frame.withheld) || parts.frame.plain);
    }

    draw() {
        cancelAnimationFrame(this.request);
        if (!this.parts) {
            return;
        }
        const time = performance.now() - this.started;
        const travel = reducedMotion.matches ? 0 : this.showing.travel;
        const phase = this.showing.isAsked ? 0 : time < travel ? time / travel : 1;
        const left = this.glide * Math.max(0, 1 - time / glideMilliseconds) ** 3;
        const shift = -Math.round(left * this.density);

        const context = clearedContext(this.canvas);
        if (shift) {
            context.drawImage(this.former, 0, shift + Math.round(this.glide * this.density));
            context.clearRect(0, shift, this.canvas.width, this.canvas.height);
        }
        if (this.relations && !this.showing.isAsked) {
            context.setTransform(this.density, 0, 0, this.density, 0, shift);
            this.parts.drawLit(context, this.painter, phase, this.relations);
        } else {
            context.drawImage(this.still, 0, shift);
            context.setTransform(this.density, 0, 0, this.density, 0, shift);
            this.pictureIn(this.parts).draw(context, this.painter, phase, true);
        }
        if (time < travel || left) {
            this.request = requestAnimationFrame(() => this.draw());
        }
    }

    /** @param {number} x */
    bringIntoSight(x) {
        const { scrollLeft, clientWidth } = this.viewport;
        const margin = 40;
        const place = x * this.scale;
        if (place < scrollLeft + margin || place > scrollLeft + clientWidth - margin) {
            this.viewport.scrollTo({ left: place - clientWidth / 2 });
        }
    }

    /** @param {MouseEvent} event */
    cellUnder(event) {
        return this.showing.isAsked
            ? undefined
            : this.parts?.cellAt(event.offsetX / this.scale, event.offsetY / this.scale);
    }

    /** @param {Part | undefined} cell */
    setMark(cell) {
        this.mark = cell;
        this.markBox.hidden = !cell;
        if (cell) {
            const [left, top, width, height] =
                [cell.x, cell.y, cell.width, cell.height].map((length) => `${length * this.scale}px`);
            Object.assign(this.markBox.style, { left, top, width, height });
            this.bringIntoSight(cell.x);
        }
    }

    /**
     * Enter marks a cell and then picks it. While one is marked, the arrows move the mark and do not step.
     * @param {KeyboardEvent} event
     */
    steerMark(event) {
        const direction = arrowDirections[event.key];
        if (event.key === "Enter" && !this.showing.isAsked) {
            if (this.mark) {
                this.onPick(this.mark.thing);
            }
            this.setMark(this.mark ?? this.parts?.cells[0]);
        } else if (this.mark && direction) {
            this.setMark(this.parts?.cellBeyond(this.mark, direction));
        } else if (this.mark && event.key === "Escape") {
            this.setMark(undefined);
        } else {
            return;
        }
        event.preventDefault();
    }
}
