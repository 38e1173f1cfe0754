import { Picture } from "./picture.js";
import { pixels } from "./pool.js";

/**
 * @typedef {import("./pool.js").Pool} Pool
 * @typedef {import("./shapes.js").ShapePainter} ShapePainter
 * @typedef {{x: number, y: number, width: number, height: number, isPickable: boolean, looks: Strip<Form>[],
 *     thing: number}} Part
 */

/** The cells and edges of a frame that an inquiry can light. */
export class Parts {
    /**
     * @param {Pool} pool
     * @param {Frame} frame
     */
    constructor(pool, frame) {
        const things = pool.sums(frame.things ?? 0);
        this.pool = pool;
        this.frame = frame;
        /** @type {Part[]} */
        this.all = pool.placed(/** @type {Strip<PartForm>} */ (frame.parts ?? 0)).map(
            ({ form: [width, height, isPickable, looks], x, y }, index) =>
                ({ x, y, width: pixels(width), height: pixels(height), isPickable, looks, thing: things[index] }));
        this.cells = this.all.filter((part) => part.isPickable);
        /** @type {Map<number, Picture>} */
        this.pictures = new Map();
    }

    /** @param {Strip<Form>} strip */
    pictureOf(strip) {
        const picture = this.pictures.get(strip) ?? new Picture(this.pool, strip);
        this.pictures.set(strip, picture);
        return picture;
    }

    /**
     * @param {number} x
     * @param {number} y
     */
    cellAt(x, y) {
        return this.cells.find((cell) =>
            x >= cell.x && x <= cell.x + cell.width && y >= cell.y && y <= cell.y + cell.height);
    }

    /**
     * The nearest cell in a direction, by preference straight ahead.
     * @param {Part} from
     * @param {number[]} direction
     */
    cellBeyond(from, [across, down]) {
        let [nearest, least] = [from, Infinity];
        for (const cell of this.cells) {
            const [x, y] = [cell.x - from.x, cell.y - from.y];
            const along = x * across + y * down;
            const distance = along + 3 * Math.abs(x * down + y * across);
            if (along > 0.5 && distance < least) {
                [nearest, least] = [cell, distance];
            }
        }
        return nearest;
    }

    /**
     * The faded picture, with the plain one showing through where cells are lit.
     * @param {CanvasRenderingContext2D} context
     * @param {ShapePainter} painter
     * @param {number} phase
     * @param {Uint8Array} relations
     */
    drawLit(context, painter, phase, relations) {
        const lit = this.all.filter((part) => relations[part.thing] && part.looks.length);
        // The subject goes last, so that no neighbour covers it.
        lit.sort((one, other) => relations[one.thing] - relations[other.thing]);
        const cells = lit.filter((part) => part.width);
        /** @param {Part} part */
        const drawLook = (part) => {
            context.save();
            context.translate(part.x, part.y);
            this.pictureOf(part.looks[relations[part.thing] - 1]).draw(context, painter, phase);
            context.restore();
        };
        this.pictureOf(this.frame.faded ?? this.frame.plain).draw(context, painter, phase);
        context.save();
        context.beginPath();
        const [left, top, width, height] = this.frame.plot;
        context.rect(left - 4, top, width + 8, height + 4);
        context.clip();
        lit.filter((part) => !part.width).forEach(drawLook);

        context.save();
        context.beginPath();
        cells.forEach((cell) => context.rect(cell.x, cell.y, cell.width, cell.height));
        context.clip();
        context.clearRect(...this.frame.plot);
        this.pictureOf(this.frame.plain).draw(context, painter, phase);
        context.restore();

        cells.forEach(drawLook);
        context.restore();
    }
}
