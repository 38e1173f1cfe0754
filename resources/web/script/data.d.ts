// What ui/web writes. Lengths in forms and strips are in tenths of a pixel, and all others in pixels.

/** A position in a pool, which holds a T. Position 0 holds null. */
type Ref<T> = number & { readonly holds?: T };
/** Numbers, as a list of lists of pieces. */
type Sequence = Ref<Ref<Ref<number[]>[]>[]>;
/** A sequence of records: the position of a T, and the way to its place from that of the one before. */
type Strip<T> = Sequence & { readonly places?: T };

/** In CSS, for the light theme and the dark one. */
type Colour = Ref<[string, string] | null>;
type Stroke = Ref<[Colour, number, CanvasLineCap, number, number] | null>;
/** Each x and y, told from the form's place. A path or a route starts at that place. */
type Points = Ref<number[]>;

type Shape =
    | [kind: "box", width: number, height: number, radius: number, fill: Colour, outline: Stroke, crisp: boolean]
    | [kind: "path", points: Points, fill: Colour, stroke: Stroke]
    | [kind: "text", words: string, size: number, weight: number, isCode: boolean, colour: Colour]
    | [kind: "gradient", width: number, height: number, radius: number, ends: Points, from: Colour, to: Colour]
    | [kind: "mosaic", width: number, height: number, columns: number, palette: Ref<Colour[]>, tiles: Ref<string>];
type MotionForm = [
    kind: "motion", appears: number, vanishes: number, opaque: number, route: Points, leaves: number, arrives: number,
    firstScale: number,
];
/** All but shapes hold for the shapes that follow. */
type Form =
    | Shape
    | MotionForm
    | [kind: "layer", moves: boolean, clip: [number, number] | null]
    | [kind: "opacity", opacity: number];

/** A cell, or with no size an edge. Its looks are for the relations from 1 on, unless it is never lit here. */
type PartForm = [width: number, height: number, isPickable: boolean, looks: Strip<Form>[]];

/** One step at one size. */
interface Frame {
    plain: Strip<Form>;
    /** Without what the step makes, if there is a question. */
    withheld?: Strip<Form>;
    /** With nothing lit. It and the parts are left out if the page has no room. */
    faded?: Strip<Form>;
    parts?: Strip<PartForm>;
    /** The number of the thing in each part, as differences. */
    things?: Sequence;
    /** Left, top, width and height of what holds the values. */
    plot: [number, number, number, number];
    /** How far the picture has moved down since the step before. */
    glide: number;
    /** How far to the right the step takes place. */
    focus: number;
}

/**
 * A text, or a tag with its classes and its nodes. Those of "a" follow its address. An "img" has a source for each
 * theme and a description, and a "meter" its value.
 */
type Prose = string | [string, ...Prose[]];

/** What one run shows at one step. */
interface Shot {
    caption: string;
    detail: string;
    /** For the class, before the step is shown. It may be empty. */
    question: string;
    isProblem: boolean;
    pass: number;
    /** A position in the run's findings. */
    finding?: number;
    source?: SourcePlace;
    /** For each of the run's sizes. */
    frames: Ref<Frame | null>[];
}

/** The lines of the statement or, at the start of a pass, of the kernel's head. They count from 1. */
interface SourcePlace {
    file: Ref<SourceFile>;
    first: number;
    last: number;
    isStatement: boolean;
    faulty: number[];
    note: string;
}

interface SourceFile {
    name: string;
    lines: Prose[][];
    unreached: number[];
}

/** How dark a tint is, in hundredths, or a name for the look. */
type BufferCell = [text: string, look: number | "changed" | "wrong" | "unset"];

interface BufferRow {
    title: string;
    details: string;
    /** The index of the first cell that is listed. */
    first: number;
    /** 0 for a list. */
    columns: number;
    cells: Ref<BufferCell[]>;
    /** For each cell, or -1, as differences. */
    things: Sequence;
    more: Ref<Prose[]>;
}

/** Its last part has runs of things: how many, and their relation, from 0 for none to 3 for the subject itself. */
type Answer = [
    title: string, writer: string, gap: string, statement: string, operands: [string, number][], moreOperands: number,
    behind: string, ahead: string, relations: Sequence,
];

type Tone = "plain" | "muted" | "good" | "bad";

interface Run {
    title: string;
    origin: string;
    verdict: [string, Tone];
    sizes: [number, number][];
    omissions: string[];
    about: Prose[];
    /** For each pass. */
    buffers: Ref<BufferRow>[][];
    /** A wrong result, and the right one. */
    reference: Ref<BufferRow>[];
    findingsTitle: string;
    findings: { heading: string; message: string; remedy: string }[];
    checks: Prose[];
    charts: Ref<Prose[]>;
    /** For each thing its subject, or -1, and for the first subjects their answers, both as differences. */
    inquiries: { subjects: Sequence; answers: Sequence };
}

interface Step {
    kind: "start" | "step" | "fold" | "finding" | "board";
    /** "step=3" */
    address: string;
    /** It grows from step to step, and is the same whether folds are open or closed. */
    place?: number;
    /** Steps with the same label stand together in the scrubber. */
    track: string;
    /** For each run. */
    shots: Ref<Shot>[];
    /** How many times as long as usual it plays, because work-items take turns. */
    slowness?: number;
    asks?: "always" | "if predicting";
    /** It takes the place of the pictures. */
    board?: { caption: string; prose: Prose[] };
}

/** The last value of a pool. */
interface Chapter {
    note: Prose[];
    runs: Run[];
    steps: Step[];
}
