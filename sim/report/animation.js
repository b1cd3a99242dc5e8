"use strict";
// The page's field is in yards: the away team attacks toward x = 100, and y = 0 is the middle.
const element = (id) => document.getElementById(id);
const game = JSON.parse(element("game").textContent);
const canvas = element("board");
const pen = canvas.getContext("2d");

const COLORS = ["#ff9f43", "#54b4ff"];
const END_ZONES = ["#7a4a1c", "#1f5078"];
const SIDELINE = 80 / 3;
const POSTS = 3.08; // from the middle
const APRON = 4.5;
const FALLEN = 1, STATIONARY = 2, PIVOTED = 8;
const HOLD = 0.7, TURN = 0.4, RESULT = 2.2; // seconds for a caption, a pivot and a play's result
const CLOSE_UP = 52; // yards across the narrower side of the picture

const state = { play: 0, at: 0, running: true, whole: false, camera: null, upright: false };
const mix = (a, b, share) => a + (b - a) * share;
const limit = (value, low, high) => Math.max(low, Math.min(value, high));

// Each frame is reached at `arrive` and left at `leave`, in seconds of the animation.
for (const play of game.plays) {
  let clock = 0, last = null, news = "";
  if (play.staged) {
    play.frames = play.staged;
    play.frames[0].caption = "The rules settle this play with no set-up, so the picture is only a sketch.";
  }
  for (const frame of play.frames) {
    const turned = last && frame.pose.some((value, index) => value !== last.pose[index]);
    if (last) clock += frame.time - last.time || (turned ? TURN : 0);
    frame.arrive = clock;
    frame.pivots = turned && frame.time === last.time;
    clock += frame.caption ? HOLD : 0;
    frame.leave = clock;
    frame.places ??= last.places;
    frame.caption ??= news;
    if (!/^(Pivots|Stoppage|Snap|Set for)/.test(frame.caption)) news = frame.caption;
    last = frame;
  }
  play.action = clock;
  play.length = clock + RESULT;
}

function onPage(play, x, y) {
  return play.offense ? [100 - x, -y] : [x, y];
}

function sceneAt(play, at) {
  const index = Math.max(play.frames.findLastIndex((frame) => frame.arrive <= at), 0);
  const frame = play.frames[index], next = play.frames[index + 1] ?? frame;
  const share = limit((at - frame.leave) / (next.arrive - frame.leave || 1), 0, 1);
  const figures = frame.places.map((place, i) => {
    if (!place) return null;
    const [x, y, angle] = [0, 1, 2].map((part) => frame.pose[3 * i + part] / 100);
    const [toX, toY, toAngle] = [0, 1, 2].map((part) => next.pose[3 * i + part] / 100);
    const turn = Math.atan2(Math.sin(toAngle - angle), Math.cos(toAngle - angle));
    const team = play.offense ^ (i >= 11);
    const [number, length, width, jersey] = game.squads[team][place];
    const marks = parseInt(frame.marks[i], 16);
    return {
      spot: onPage(play, mix(x, toX, share), mix(y, toY, share)),
      angle: angle + turn * share + Math.PI * play.offense,
      marks: frame.pivots ? marks : marks & ~PIVOTED,
      carrier: i === frame.carrier,
      team, number, length, width, jersey,
    };
  });
  const flown = play.staged ? frame.ball.map((from, part) => mix(from, next.ball[part], share)) : frame.ball;
  const ball = flown && onPage(play, ...flown);
  const focus = figures[frame.carrier]?.spot ?? ball ?? onPage(play, play.line + 2, 0);
  return { figures: figures.filter(Boolean), ball, focus, caption: frame.caption };
}

function aim(focus, seconds) {
  const ratio = window.devicePixelRatio || 1;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((n) => Math.round(n * ratio));
  if (canvas.width !== width || canvas.height !== height) [canvas.width, canvas.height] = [width, height];
  state.upright = height > width;
  const [along, across] = state.upright ? [height, width] : [width, height];
  const [halfLong, halfWide] = [60 + APRON, SIDELINE + APRON];
  const whole = Math.min(along / halfLong, across / halfWide) / 2;
  // The ball of a sketched kickoff would leave every figure behind.
  const wide = state.whole || (game.plays[state.play].staged && game.plays[state.play].type === "kickoff");
  const scale = wide ? whole : Math.max(across / CLOSE_UP, whole);
  const slackX = Math.max(halfLong - along / scale / 2, 0);
  const slackY = Math.max(halfWide - across / scale / 2, 0);
  const wanted = [limit(focus[0], 50 - slackX, 50 + slackX), limit(focus[1], -slackY, slackY), scale];
  const ease = 1 - Math.exp(-3 * seconds);
  state.camera = wanted.map((value, i) => mix(state.camera?.[i] ?? value, value, ease));

  pen.resetTransform();
  pen.fillStyle = "#16301f";
  pen.fillRect(0, 0, width, height);
  pen.translate(width / 2, height / 2);
  if (state.upright) pen.rotate(-Math.PI / 2);
  pen.scale(state.camera[2], -state.camera[2]);
  pen.translate(-state.camera[0], -state.camera[1]);
}

function line(x, y, toX, toY, color, width) {
  pen.beginPath();
  pen.moveTo(x, y);
  pen.lineTo(toX, toY);
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.stroke();
}

function oval(x, y, long, wide, fill, edge, width = 0.15) {
  pen.beginPath();
  pen.ellipse(x, y, long, wide, 0, 0, 2 * Math.PI);
  if (fill) { pen.fillStyle = fill; pen.fill(); }
  if (edge) { pen.strokeStyle = edge; pen.lineWidth = width; pen.stroke(); }
}

function label(text, x, y, size, color, angle = state.upright ? Math.PI / 2 : 0) {
  pen.save();
  pen.translate(x, y);
  pen.scale(size / 20, -size / 20);
  pen.rotate(angle);
  Object.assign(pen, { font: "bold 20px system-ui, sans-serif", fillStyle: color });
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  pen.fillText(text, 0, 1);
  pen.restore();
}

function drawField(play) {
  for (let x = -10; x < 110; x += 5) {
    pen.fillStyle = x < 0 ? END_ZONES[0] : x >= 100 ? END_ZONES[1] : x % 10 ? "#2b7042" : "#28693e";
    pen.fillRect(x, -SIDELINE, 5.1, 2 * SIDELINE);
  }
  for (let x = 0; x <= 100; x++) {
    if (x % 5 === 0) line(x, -SIDELINE, x, SIDELINE, "#ffffff66", x % 100 ? 0.12 : 0.4);
    else for (const y of [-26, -3.08, 3.08, 26]) line(x, y - 0.35, x, y + 0.35, "#ffffff55", 0.1);
    if (x % 10 === 0 && x % 100) {
      for (const y of [-18, 18]) label(Math.min(x, 100 - x), x, y, 3, "#ffffff55");
    }
  }
  game.teams.forEach((code, side) => {
    label(code, side ? 105 : -5, 0, 5, "#ffffff77", side || state.upright ? Math.PI / 2 : -Math.PI / 2);
  });
  pen.strokeStyle = "#fff";
  pen.lineWidth = 0.3;
  pen.strokeRect(-10, -SIDELINE, 120, 2 * SIDELINE);
  for (const x of [-10, 110]) {
    line(x, -POSTS, x, POSTS, "#ffd21f", 0.5);
    for (const y of [-POSTS, POSTS]) oval(x, y, 0.55, 0.55, "#ffd21f");
  }
  const [scrimmage] = onPage(play, play.line, 0), [toGain] = onPage(play, play.line + play.toGo, 0);
  if (play.type !== "extra_point") line(scrimmage, -SIDELINE, scrimmage, SIDELINE, "#bfe0ff", 0.22);
  if (play.down && play.line + play.toGo < 100) line(toGain, -SIDELINE, toGain, SIDELINE, "#ffe14d", 0.22);
}

function drawFigure(figure) {
  const { length, width, marks } = figure, [x, y] = figure.spot;
  const dark = figure.jersey === "dark", radius = Math.min(length, width) * 0.5;
  pen.save();
  pen.translate(x, y);
  pen.rotate(figure.angle);
  if (figure.carrier) oval(0, 0, length * 0.9, length * 0.9, "#ffe14d44", "#ffe14d", 0.22);
  if (marks & PIVOTED) {
    const tip = length / 2 + 2.6;
    line(length / 2, 0, tip, 0, COLORS[figure.team], 0.16);
    for (const y of [-0.4, 0.4]) line(tip - 0.6, y, tip, 0, COLORS[figure.team], 0.16);
  }
  pen.fillStyle = marks & FALLEN ? "#7d878e" : COLORS[figure.team];
  pen.fillRect(-length / 2, -width / 2, length, width);
  pen.strokeStyle = "#0b1014";
  pen.lineWidth = 0.08;
  pen.strokeRect(-length / 2, -width / 2, length, width);
  if (marks & FALLEN) {
    for (const y of [-width / 2, width / 2]) line(-length / 2, y, length / 2, -y, "#111", 0.18);
  } else {
    if (!(marks & STATIONARY)) line(length / 2 - 0.13, -width / 2, length / 2 - 0.13, width / 2, "#fff", 0.26);
    oval(0, 0, radius, radius, dark ? "#14181d" : "#fafafa");
  }
  pen.restore();
  if (!(marks & FALLEN)) label(figure.number, x, y, radius * 1.4, dark ? "#fff" : "#111");
}

function drawBall([x, y]) {
  oval(x, y, 1.3, 1.3, null, "#ffe14d", 0.14);
  oval(x, y, 0.55, 0.35, "#8a4a1f", "#fff", 0.1);
}

function situation(play) {
  const period = play.quarter > 4 ? "Overtime" : `Q${play.quarter}`, team = game.teams[play.offense];
  if (!play.down) return `${period} · ${team} ${play.type === "kickoff" ? "kickoff" : "try"}`;
  const half = game.teams[play.offense ^ (play.line > 50)];
  const spot = play.line === 50 ? "the 50" : `${half} ${Math.min(play.line, 100 - play.line)}`;
  const toGo = play.line + play.toGo >= 100 ? "goal" : play.toGo;
  return `${period} · ${team} ${["1st", "2nd", "3rd", "4th"][play.down - 1]} & ${toGo} at ${spot}`;
}

function show(id, text) {
  if (element(id).textContent !== text) element(id).textContent = text;
}

function draw(seconds) {
  const play = game.plays[state.play], scene = sceneAt(play, state.at);
  const done = state.at >= play.action, final = done && play === game.plays.at(-1);
  const score = done ? play.score : (game.plays[state.play - 1]?.score ?? [0, 0]);
  aim(scene.focus, seconds);
  drawField(play);
  scene.figures.sort((a, b) => a.carrier - b.carrier).forEach(drawFigure);
  if (scene.ball) drawBall(scene.ball);
  show("away", `${game.teams[0]} ${score[0]}`);
  show("home", `${game.teams[1]} ${score[1]}`);
  show("situation", final ? "Final" : situation(play));
  show("caption", done ? play.text : scene.caption);
  show("run", state.running ? "Pause" : "Play");
  show("view", state.whole ? "Close-up" : "Whole field");
  element("scrub").value = state.at / play.length;
}

function goTo(index) {
  const list = element("plays");
  list.children[state.play].classList.remove("current");
  Object.assign(state, { play: limit(index, 0, game.plays.length - 1), at: 0, camera: null });
  const item = list.children[state.play];
  item.classList.add("current");
  list.scrollTop = item.offsetTop - list.clientHeight / 3;
}

function toggle() {
  if (state.play === game.plays.length - 1 && state.at >= game.plays.at(-1).length) goTo(0);
  state.running = !state.running;
}

let before = null;
function tick(now) {
  const seconds = Math.min((now - (before ?? now)) / 1000, 0.1) * Number(element("speed").value);
  before = now;
  if (state.running) state.at += seconds;
  if (state.running && state.at >= game.plays[state.play].length) {
    if (state.play < game.plays.length - 1) goTo(state.play + 1);
    else state.running = false;
  }
  draw(seconds);
  requestAnimationFrame(tick);
}

game.plays.forEach((play, index) => {
  const [item, button, heading] = ["li", "button", "small"].map((tag) => document.createElement(tag));
  const scored = String(play.score) !== String(game.plays[index - 1]?.score ?? [0, 0]);
  heading.textContent = `${index + 1}. ${situation(play)}${scored ? ` · ${play.score.join("–")}` : ""}`;
  button.append(heading, play.text);
  button.onclick = () => { goTo(index); state.running = true; window.scrollTo(0, 0); };
  item.classList.toggle("home", play.offense === 1);
  item.classList.toggle("scored", scored);
  item.append(button);
  element("plays").append(item);
});
element("back").onclick = () => goTo(state.play - 1);
element("next").onclick = () => goTo(state.play + 1);
element("run").onclick = toggle;
element("view").onclick = () => { state.whole = !state.whole; };
element("scrub").oninput = (event) => {
  Object.assign(state, { running: false, at: event.target.value * game.plays[state.play].length });
};
// Space plays and pauses whatever was clicked last; Enter presses a button.
document.onkeydown = (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (step && !event.target.matches("input, select")) goTo(state.play + step);
  if (event.key !== " ") return;
  event.preventDefault();
  if (!event.repeat) toggle();
};
document.onkeyup = (event) => { if (event.key === " ") event.preventDefault(); };

// An address that ends in #play=12 opens at that play, and #play=12&at=3.5 paused inside it.
const address = new URLSearchParams(location.hash.slice(1));
document.title = `${game.teams.join(" at ")}: Multi-Stop electric football`;
goTo((parseInt(address.get("play"), 10) || 1) - 1);
state.at = Number(address.get("at")) || 0;
state.running = !address.has("at") && !matchMedia("(prefers-reduced-motion: reduce)").matches;
draw(0);
requestAnimationFrame(tick);
