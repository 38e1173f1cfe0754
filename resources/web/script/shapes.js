import { bytesOf, pixels } from "./pool.js";

/** @typedef {import("./pool.js").Pool} Pool */

/** Draws shapes at the origin of a context, in one theme. */
export class ShapePainter {
    /**
     * @param {Pool} pool
     * @param {boolean} isDark
     */
    constructor(pool, isDark) {
        this.pool = pool;
        this.isDark = isDark;
        /** @type {Map<Shape, HTMLCanvasElement>} */
        this.mosaics = new Map();
    }

    /** @param {Colour} colour */
    css(colour) {
        return this.pool.get(colour)?.[this.isDark ? 1 : 0] ?? "transparent";
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Shape} shape
     * @param {number} scale Device pixels to one of the picture.
     */
    draw(context, shape, scale) {
        switch (shape[0]) {
            case "box": {
                const [, width, height, radius, fill, outline, crisp] = shape;
                context.beginPath();
                if (crisp) {
                    snapRect(context, pixels(width), pixels(height));
                } else {
                    context.roundRect(0, 0, pixels(width), pixels(height), pixels(Math.max(radius, 0)));
                }
                return this.ink(context, fill, outline, scale);
            }
            case "path": {
                const points = this.pool.get(shape[1]);
                context.beginPath();
                context.moveTo(0, 0);
                for (let point = 0; point < points.length; point += 2) {
                    context.lineTo(pixels(points[point]), pixels(points[point + 1]));
                }
                if (shape[2]) {
                    context.closePath();
                }
                return this.ink(context, shape[2], shape[3], scale);
            }
            case "text": {
                const [, words, size, weight, isCode, colour] = shape;
                context.font = `${weight} ${size}px ${isCode ? codeFamilies : sansFamilies}`;
                context.fillStyle = this.css(colour);
                return context.fillText(words, 0, 0);
            }
            case "gradient": {
                const [, width, height, radius, ends, from, to] = shape;
                const [fromX, fromY, toX, toY] = this.pool.get(ends).map(pixels);
                context.fillStyle = context.createLinearGradient(fromX, fromY, toX, toY);
                context.fillStyle.addColorStop(0, this.css(from));
                context.fillStyle.addColorStop(1, this.css(to));
                context.beginPath();
                context.roundRect(0, 0, pixels(width), pixels(height), pixels(radius));
                return context.fill();
            }
            case "mosaic":
                context.imageSmoothingEnabled = false;
                return context.drawImage(this.tilesOf(shape), 0, 0, pixels(shape[1]), pixels(shape[2]));
        }
    }

    /**
     * @param {CanvasRenderingContext2D} context
     * @param {Colour} fill
     * @param {Stroke} stroke
     * @param {number} scale
     */
    ink(context, fill, stroke, scale) {
        if (fill) {
            context.fillStyle = this.css(fill);
            context.fill();
        }
        const pen = this.pool.get(stroke);
        if (pen) {
            const [colour, width, cap, dash, gap] = pen;
            context.strokeStyle = this.css(colour);
            context.lineWidth = width ? pixels(width) : 1 / scale;
            context.lineCap = cap;
            context.setLineDash(dash ? [pixels(dash), pixels(gap)] : []);
            context.stroke();
        }
    }

    /**
     * A pixel for each tile.
     * @param {Shape & {0: "mosaic"}} mosaic
     */
    tilesOf(mosaic) {
        let canvas = this.mosaics.get(mosaic);
        if (!canvas) {
            const tiles = bytesOf(this.pool.get(mosaic[5]));
            const palette = this.pool.get(mosaic[4]).map((colour) => channelsOf(this.css(colour)));
            const count = tiles.length / (palette.length ? 1 : 3);
            const image = new ImageData(mosaic[3], count / mosaic[3]);
            image.data.fill(255);
            for (let tile = 0; tile < count; ++tile) {
                const channels = palette.length ? palette[tiles[tile]] : tiles.subarray(3 * tile, 3 * tile + 3);
                image.data.set(channels, 4 * tile);
            }
            canvas = Object.assign(document.createElement("canvas"), { width: image.width, height: image.height });
            canvas.getContext("2d")?.putImageData(image, 0, 0);
            this.mosaics.set(mosaic, canvas);
        }
        return canvas;
    }
}

const sansFamilies = '"Lanescope Sans", sans-serif';
const codeFamilies = '"Lanescope Code", monospace';

/** @param {string} css */
function channelsOf(css) {
    return [1, 3, 5].map((digit) => parseInt(css.slice(digit, digit + 2), 16));
}

/**
 * On whole pixels of the device, so that boxes which touch leave no seams.
 * @param {CanvasRenderingContext2D} context
 * @param {number} width
 * @param {number} height
 */
function snapRect(context, width, height) {
    const { a: scale, e: x, f: y } = context.getTransform();
    const [left, top] = [Math.round(x), Math.round(y)];
    context.rect((left - x) / scale, (top - y) / scale, (Math.round(x + width * scale) - left) / scale,
        (Math.round(y + height * scale) - top) / scale);
}
