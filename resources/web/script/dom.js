/**
 * Strings become text, never markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
    const made = document.createElement(tag);
    if (className) {
        made.className = className;
    }
    made.append(...children);
    return made;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function button(className, action, ...children) {
    const made = element("button", className, ...children);
    made.addEventListener("click", action);
    return made;
}

/**
 * @template {Element} Kind
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => Kind} kind
 */
export function findAs(parent, selector, kind) {
    const found = parent.querySelector(selector);
    if (!(found instanceof kind)) {
        throw new Error(`The page lacks ${selector}.`);
    }
    return found;
}

/**
 * @param {ParentNode} parent
 * @param {string} selector
 */
export function find(parent, selector) {
    return findAs(parent, selector, HTMLElement);
}

/**
 * @param {Prose} prose
 * @returns {Node | string}
 */
function nodeOf(prose) {
    if (typeof prose === "string") {
        return prose;
    }
    const [name, ...rest] = prose;
    if (name === "a") {
        return Object.assign(element("a", "", ...nodesOf(rest.slice(1))), { href: rest[0] });
    }
    if (name === "img") {
        const images = ["in-light", "in-dark"].map((theme, source) =>
            Object.assign(element("img", theme), { src: rest[source] || rest[0], alt: rest[2] }));
        return element("span", "image", ...images);
    }
    if (name === "meter") {
        return Object.assign(element("meter", ""), { value: rest[0], ariaHidden: "true" });
    }
    const [tag, ...classes] = name.split(".");
    return element(/** @type {keyof HTMLElementTagNameMap} */ (tag), classes.join(" "), ...nodesOf(rest));
}

/** @param {Prose[]} prose */
export function nodesOf(prose) {
    return prose.map(nodeOf);
}

export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
export const darkScheme = matchMedia("(prefers-color-scheme: dark)");

export function isDark() {
    const chosen = document.documentElement.dataset.theme;
    return chosen ? chosen === "dark" : darkScheme.matches;
}
