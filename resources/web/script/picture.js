import { pixels } from "./pool.js";

/**
 * @typedef {import("./pool.js").Pool} Pool
 * @typedef {import("./shapes.js").ShapePainter} ShapePainter
 * @typedef {{form: MotionForm, x: number, y: number}} Motion
 * @typedef {{shape: Shape, x: number, y: number, opacity: number, motion?: Motion}} Item
 * @typedef {{moves: boolean, clip?: [number, number, number, number], items: Item[]}} Layer
 */

const atRest = { opacity: 1, x: 0, y: 0, scale: 1 };

/**
 * @param {number[]} route
 * @param {number} share
 */
function pointAlong(route, share) {
    const corners = [0, 0, ...route.map(pixels)];
    const lengths = [];
    for (let corner = 2; corner < corners.length; corner += 2) {
        lengths.push(Math.hypot(corners[corner] - corners[corner - 2], corners[corner + 1] - corners[corner - 1]));
    }
    let left = share * lengths.reduce((sum, length) => sum + length, 0);
    for (const [segment, length] of lengths.entries()) {
        if (left < length) {
            const [fromX, fromY, toX, toY] = corners.slice(2 * segment);
            return [fromX + ((toX - fromX) * left) / length, fromY + ((toY - fromY) * left) / length];
        }
        left -= length;
    }
    return corners.slice(-2);
}

/** A display list, which is drawn as ui/figure/display/painting.cpp draws it. */
export class Picture {
    /**
     * @param {Pool} pool
     * @param {Strip<Form>} strip
     */
    constructor(pool, strip) {
        this.pool = pool;
        /** @type {Layer[]} */
        this.layers = [];
        let opacity = 1;
        /** @type {Motion | undefined} */
        let motion;
        for (const { form, x, y } of pool.placed(strip)) {
            if (form[0] === "layer") {
                const clip = form[2];
                this.layers.push({
                    moves: form[1],
                    clip: clip ? [x, y, pixels(clip[0]), pixels(clip[1])] : undefined,
                    items: [],
                });
                [opacity, motion] = [1, undefined];
            } else if (form[0] === "opacity") {
                opacity = form[1];
            } else if (form[0] === "motion") {
                motion = { form, x, y };
            } else {
                this.layers[this.layers.length - 1].items.push({ shape: form, x, y, opacity, motion });
            }
        }
    }

    /**
     * @param {MotionForm} motion
     * @param {number} phase
     */
    poseAt([, appears, vanishes, opaque, route, leaves, arrives, firstScale], phase) {
        if (phase < appears || phase >= vanishes) {
            return { ...atRest, opacity: 0 };
        }
        const time = Math.min(Math.max((phase - leaves) / (arrives - leaves), 0), 1);
        const way = time * time * (3 - 2 * time);
        const [x, y] = pointAlong(this.pool.get(route), way);
        const opacity = phase < opaque ? (phase - appears) / (opaque - appears) : 1;
        return { opacity, x, y, scale: firstScale + (1 - firstScale) * way };
    }

    /**
     * Within the context's transform, which may move and scale.
     * @param {CanvasRenderingContext2D} context
     * @param {ShapePainter} painter
     * @param {number} phase
     * @param {boolean} [moving] Only the layers that move, or only the others.
     */
    draw(context, painter, phase, moving) {
        const { a: scale, e: left, f: top } = context.getTransform();
        for (const layer of this.layers.filter((each) => each.moves === (moving ?? each.moves))) {
            context.save();
            context.lineJoin = "bevel";
            context.textRendering = "geometricPrecision";
            if (layer.clip) {
                context.beginPath();
                context.rect(...layer.clip);
                context.clip();
            }
            /** @type {Motion | undefined} */
            let motion;
            let pose = atRest;
            for (const item of layer.items) {
                if (item.motion && item.motion !== motion) {
                    motion = item.motion;
                    pose = this.poseAt(motion.form, phase);
                }
                if (pose.opacity > 0) {
                    const origin = motion ?? item;
                    const x = origin.x + pose.x + pose.scale * (item.x - origin.x);
                    const y = origin.y + pose.y + pose.scale * (item.y - origin.y);
                    const size = scale * pose.scale;
                    context.setTransform(size, 0, 0, size, left + scale * x, top + scale * y);
                    context.globalAlpha = item.opacity * pose.opacity;
                    painter.draw(context, item.shape, size);
                }
            }
            context.restore();
        }
    }
}
