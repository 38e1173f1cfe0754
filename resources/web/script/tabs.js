import { button, element, find } from "./dom.js";

/** Panels that take turns in a card. */
export class Tabs {
    /** @param {HTMLElement} card */
    constructor(card) {
        this.card = card;
        this.bar = find(card, "[role=tablist]");
        /** @type {Map<HTMLElement, HTMLElement>} */
        this.tabs = new Map();
        this.bar.addEventListener("keydown", (event) => {
            const way = ["ArrowLeft", "", "ArrowRight"].indexOf(event.key) - 1;
            const tabs = [...this.tabs.values()];
            const next = tabs[(tabs.findIndex((tab) => tab === event.target) + way + tabs.length) % tabs.length];
            if (Math.abs(way) === 1) {
                event.preventDefault();
                next.focus();
                next.click();
            }
        });
    }

    /**
     * @param {string} title
     * @param {string} className
     * @param {(Node | string)[]} children
     */
    add(title, className, children) {
        const panel = this.card.appendChild(element("div", `panel ${className}`, ...children));
        const tab = this.bar.appendChild(button("", () => this.select(panel), title));
        tab.setAttribute("role", "tab");
        panel.setAttribute("role", "tabpanel");
        panel.ariaLabel = title;
        panel.tabIndex = 0;
        this.tabs.set(panel, tab);
        return panel;
    }

    /** @param {HTMLElement} chosen */
    select(chosen) {
        this.tabs.forEach((tab, panel) => {
            panel.hidden = panel !== chosen;
            tab.ariaSelected = `${!panel.hidden}`;
            tab.tabIndex = panel.hidden ? -1 : 0;
        });
    }
}
