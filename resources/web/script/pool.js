/** @param {string} base64 */
export function bytesOf(base64) {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let index = 0; index < text.length; ++index) {
        bytes[index] = text.charCodeAt(index);
    }
    return bytes;
}

/** @param {number} tenths */
export function pixels(tenths) {
    return tenths / 10;
}

/** The data of one chapter: values that refer to each other by position. */
export class Pool {
    /** @param {unknown[]} values */
    constructor(values) {
        this.values = values;
        this.chapter = /** @type {Chapter} */ (values[values.length - 1]);
    }

    /** @param {string} packed */
    static async unpack(packed) {
        const stream = new Blob([bytesOf(packed)]).stream().pipeThrough(new DecompressionStream("deflate"));
        return new Pool(await new Response(stream).json());
    }

    /**
     * @template T
     * @param {Ref<T>} position
     */
    get(position) {
        return /** @type {T} */ (this.values[position]);
    }

    /** @param {Sequence} sequence */
    numbers(sequence) {
        return sequence ? this.get(sequence).flatMap((list) => this.get(list)).flatMap((piece) => this.get(piece)) : [];
    }

    /** @param {Sequence} differences */
    sums(differences) {
        let sum = 0;
        return this.numbers(differences).map((difference) => (sum += difference));
    }

    /**
     * @template T
     * @param {Strip<T>} strip
     * @returns {{form: T, x: number, y: number}[]}
     */
    placed(strip) {
        const numbers = this.numbers(strip);
        const forms = [];
        for (let record = 0, x = 0, y = 0; record < numbers.length; record += 3) {
            x += numbers[record + 1];
            y += numbers[record + 2];
            forms.push({ form: /** @type {T} */ (this.values[numbers[record]]), x: pixels(x), y: pixels(y) });
        }
        return forms;
    }
}
