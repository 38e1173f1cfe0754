import { darkScheme, find, findAs, isDark } from "./dom.js";
import { Stage } from "./stage.js";

const speeds = [1, 2, 4, 0.5];
const stage = new Stage();
const player = stage.player;

/** @param {boolean} isPresenting */
function present(isPresenting) {
    document.body.classList.toggle("presenting", isPresenting);
    find(document, "#present").ariaPressed = `${isPresenting}`;
    stage.redraw();
    if (isPresenting && document.fullscreenEnabled) {
        // A browser that refuses still shows the large picture, within its window.
        document.documentElement.requestFullscreen().catch(() => undefined);
    } else if (document.fullscreenElement) {
        document.exitFullscreen();
    }
}

function isPresenting() {
    return document.body.classList.contains("presenting");
}

/**
 * By the id of its button, if it has one, with its keys.
 * @type {Record<string, [keys: string[], action: () => unknown]>}
 */
const commands = {
    "first": [["Home"], () => player.goTo(0)],
    "previous-pass": [["["], () => player.changeTrack(-1)],
    "back": [["ArrowLeft", "PageUp", "Backspace"], () => stage.step(-1)],
    "play": [[" "], () => stage.togglePlaying()],
    "forward": [["ArrowRight", "PageDown"], () => stage.step(1)],
    "next-pass": [["]"], () => player.changeTrack(1)],
    "last": [["End"], () => player.goTo(player.steps.length - 1)],
    "unfold": [[], () => stage.setUnfolded(!stage.isUnfolded)],
    "step-into": [["i"], () => stage.setUnfolded(true)],
    "step-out": [["u"], () => stage.setUnfolded(false)],
    "speed": [[], () => {
        player.speed = speeds[(speeds.indexOf(player.speed) + 1) % speeds.length];
        find(document, "#speed").textContent = `${player.speed}×`;
    }],
    "predict": [["p"], () => {
        player.isPredicting = !player.isPredicting;
        find(document, "#predict").ariaPressed = `${player.isPredicting}`;
        player.isAsked ? player.forward() : player.goTo(player.index);
    }],
    "present": [["f"], () => present(!isPresenting())],
    "leave": [[], () => present(false)],
    "theme": [["t"], () => {
        document.documentElement.dataset.theme = isDark() ? "light" : "dark";
        stage.redraw();
    }],
    "help": [["?"], () => findAs(document, "#keys", HTMLDialogElement).showModal()],
    "dismiss": [["Escape"], () => {
        const open = stage.views.filter((view) => !view.inquiry.card.hidden);
        open.length ? open.forEach((view) => view.inquiry.pick(undefined)) : present(false);
    }],
};

for (const [id, [, action]] of Object.entries(commands)) {
    document.getElementById(id)?.addEventListener("click", () => stage.inTurn(action));
}

document.addEventListener("keydown", (event) => {
    const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
    const command = Object.values(commands).find(([keys]) => keys.includes(key));
    const target = event.target instanceof Element ? event.target : document.body;
    const isTaken = event.defaultPrevented || target.closest(key === " " ? "dialog, button, select" : "dialog");
    if (command && !isTaken && !event.ctrlKey && !event.altKey && !event.metaKey) {
        event.preventDefault();
        // A key that is held a little too long must not give the answer away.
        if (!event.repeat || !player.isAsked) {
            stage.inTurn(command[1]);
        }
    }
});

// After a click, Space is to play and the arrows to step, whichever control was pressed.
document.addEventListener("click", (event) => {
    if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) {
        document.activeElement.blur();
    }
});
document.addEventListener("fullscreenchange", () => document.fullscreenElement || present(false));
darkScheme.addEventListener("change", () => stage.redraw());
visualViewport?.addEventListener("resize", () => stage.redraw());
addEventListener("hashchange", () => stage.inTurn(() => stage.followAddress()));

stage.inTurn(async () => {
    await stage.followAddress();
    document.body.classList.add("ready");
});
