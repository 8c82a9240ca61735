"use strict";
const element = id => document.getElementById(id);
const rows = element("screen").querySelectorAll("text");

const pieces = [];
const lessons = [];
for (const item of JSON.parse(element("data").textContent).slice(1)) {
    if (typeof item === "string") {
        pieces.push(item);
        continue;
    }
    if (item.lesson || lessons.length === 0)
        lessons.push({title: item.lesson, shots: [], chapters: []});
    const {shots, chapters} = lessons[lessons.length - 1];
    if (item.chapter)
        chapters.push(shots.length);
    shots.push(item);
}

let lesson = -1;
let at = 0;
let timer = null;

const lastShot = () => lessons[lesson].shots.length - 1;

function openLesson(index) {
    lesson = element("lessons").selectedIndex = index;
    element("slider").max = lastShot();
    element("chapters").replaceChildren(...lessons[lesson].chapters.map(start => {
        const button = document.createElement("button");
        button.textContent = lessons[lesson].shots[start].chapter;
        button.onclick = () => go(start);
        return button;
    }));
}

// The pieces are markup that jvmscope wrote, with all text escaped.
function fill(parent, piece) {
    if (parent.piece !== piece)
        parent.innerHTML = pieces[parent.piece = piece];
}

function draw() {
    const {shots, chapters} = lessons[lesson];
    const shot = shots[at];
    fill(element("shapes"), shot.shapes);
    shot.rows.forEach((piece, y) => fill(rows[y], piece));
    element("caption").textContent = shot.caption || "";
    element("slider").value = at;
    element("count").value = `${at + 1} / ${shots.length}`;
    element("play").textContent = element("play").dataset[timer ? "pause" : "play"];
    element("back").setAttribute("aria-disabled", at === 0 && lesson === 0);
    element("step").setAttribute("aria-disabled", at === lastShot() && lesson === lessons.length - 1);
    const current = chapters.filter(start => start <= at).length - 1;
    [...element("chapters").children].forEach((button, i) => button.setAttribute("aria-current", i === current));
}

function go(shot, index = lesson, playing = false) {
    if (index !== lesson)
        openLesson(index);
    at = Math.max(0, Math.min(shot, lastShot()));
    clearTimeout(timer);
    timer = playing && at < lastShot() ? setTimeout(() => go(at + 1, lesson, true), lessons[lesson].shots[at].time) : null;
    draw();
    remember();
}

// The address names the screen, as #LESSON.SCREEN. Browsers limit how often it may change.
function remember() {
    clearTimeout(remember.timer);
    remember.timer = setTimeout(() => history.replaceState(null, "", `#${lesson + 1}.${at + 1}`), 300);
}

function followAddress() {
    const [, index = 1, shot = 1] = /^#(\d+)(?:\.(\d+))?$/.exec(location.hash) || [];
    go(shot - 1, lessons[index - 1] ? index - 1 : 0);
}

const step = () => at === lastShot() && lessons[lesson + 1] ? go(0, lesson + 1) : go(at + 1);
const back = () => at === 0 && lesson > 0 ? go(Infinity, lesson - 1) : go(at - 1);
const play = () => go(!timer && at === lastShot() ? 0 : at, lesson, !timer);

const keys = {
    "ArrowRight": step, "PageDown": step, "s": step,
    "ArrowLeft": back, "PageUp": back, "b": back,
    " ": play,
    "Home": () => go(0),
    "End": () => go(Infinity),
    "]": () => go(lessons[lesson].chapters.find(start => start > at) ?? at),
    "[": () => go(lessons[lesson].chapters.filter(start => start < at).pop() ?? 0),
};

document.onkeydown = event => {
    const isForList = event.target === element("lessons") && event.key === " ";
    if (keys[event.key] && !event.ctrlKey && !event.metaKey && !event.altKey && !isForList) {
        event.preventDefault();
        keys[event.key]();
    }
};
// Firefox would also click the button that has the focus.
document.onkeyup = event => {
    if (event.key === " " && event.target.matches("button"))
        event.preventDefault();
};

// A swipe turns the page, unless it is part of zooming in or selecting text.
let touch = null;
element("screen").addEventListener("touchstart", event => {
    touch = event.touches.length === 1 && visualViewport.scale < 1.05 ? event.touches[0] : null;
}, {passive: true});
element("screen").addEventListener("touchend", event => {
    const across = touch ? event.changedTouches[0].clientX - touch.clientX : 0;
    const down = touch ? event.changedTouches[0].clientY - touch.clientY : 0;
    if (Math.abs(across) > Math.max(40, 2 * Math.abs(down)) && getSelection().isCollapsed)
        (across < 0 ? step : back)();
});

element("step").onclick = step;
element("back").onclick = back;
element("play").onclick = play;
element("slider").oninput = event => go(Number(event.target.value));
element("lessons").onchange = event => go(0, event.target.selectedIndex);
element("lessons").append(...lessons.map(each => new Option(each.title)));
element("lessons").hidden = lessons.length < 2;
window.onhashchange = followAddress;
followAddress();
