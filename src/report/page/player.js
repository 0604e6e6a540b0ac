// Replays the rounds that replay.rs recorded. It moves heads and tails as it is told, and knows no rule.

/** @typedef {[number, number]} Point */
/** @typedef {{name: string, cards: [number, number, number][][]}} Fighter */
/** @typedef {{number: number, ticks: number, isCut: boolean, lengths: number[], seats: number[][], turns: string}} Round */
/** @typedef {{fighters: number[], note: string, rounds: Round[], opening: number}} Bout */
/** @typedef {{field: string, tiles: string, signs: string, fighters: Fighter[], bouts: Bout[]}} Replays */
/** @typedef {{slot: number, loser: number, way: number, isMirrored: boolean, card: number}} Turn */
/** @typedef {{x: number, y: number, way: number}} Segment A cell, and the way into it. */

const DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const FLINCH = 15;
const WAYS = ["up", "right", "down", "left"];
const COLOURS = ["#0f0", "#ff0", "#0ff", "#f0f"];
/** Ticks a second. The first two are the game's. */
const SPEEDS = [6, 16, 60];
const REST_BETWEEN_ROUNDS_MS = 1500;
const FIELD_SIZE = 24;
// The sheets that field.rs and signs.rs draw.
const TILE = 8;
const HEAD_TILE = 16;
const TAIL_TILE = 20;
const ICON = 16;

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${id}`);
  return found;
}

/** @type {(tag: string, className: string, ...children: (Node | string)[]) => HTMLElement} */
function create(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @type {(canvas: HTMLCanvasElement) => CanvasRenderingContext2D} */
function contextOf(canvas) {
  const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  context.imageSmoothingEnabled = false;
  return context;
}

/**
 * Where an offset from a card's head lands once the card's "up" points this way.
 * @type {(way: number, offset: Point) => Point}
 */
function turned(way, [dx, dy]) {
  return way === 0 ? [dx, dy] : turned(way - 1, [-dy, dx]);
}

/** A round that can be looked at after any number of its turns. */
class Recording {
  /** @param {Round} round */
  constructor(round) {
    this.round = round;
    /** @type {Turn[]} */
    this.turns = [];
    /** For each tick from 0, the turns that have been taken when it is over. @type {number[]} */
    this.ends = [];
    /** Each slot's cells in the order in which its head came to them. @type {Segment[][]} */
    this.trails = round.seats.map(([x, y, way, length]) =>
      Array.from({ length }, (_, along) => {
        const [dx, dy] = turned(way, [0, length - 1 - along]);
        return { x: x + dx, y: y + dy, way };
      }),
    );
    /** After each number of turns, the part of each trail that is snake. @type {Point[][]} */
    this.spans = [this.trails.map((trail) => [0, trail.length])];
    for (let at = 0; at < round.turns.length; at += 2) {
      this.add(DIGITS.indexOf(round.turns[at]) * 64 + DIGITS.indexOf(round.turns[at + 1]));
    }
    while (this.ends.length <= round.ticks) this.ends.push(this.turns.length);
  }

  /** @param {number} bits */
  add(bits) {
    if (bits >> 11) this.ends.push(this.turns.length);
    const [slot, loser, way] = [9, 7, 5].map((shift) => (bits >> shift) & 3);
    const spans = this.spans[this.turns.length].map((span) => /** @type {Point} */ ([...span]));
    const card = bits & 15;
    if (card !== FLINCH) {
      const trail = this.trails[slot];
      const [dx, dy] = turned(way, [0, -1]);
      const head = trail[trail.length - 1];
      trail.push({ x: head.x + dx, y: head.y + dy, way });
      spans[slot][1]++;
      spans[loser][0]++;
    }
    this.turns.push({ slot, loser, way, isMirrored: (bits & 16) !== 0, card });
    this.spans.push(spans);
  }

  /** Each slot's cells from tail to head, after so many turns. @param {number} turns */
  bodies(turns) {
    return this.spans[turns].map(([tail, end], slot) => this.trails[slot].slice(tail, end));
  }

  /** The turns of the tick that comes after this one. @param {number} tick */
  after(tick) {
    return this.turns.slice(this.ends[tick], this.ends[tick + 1] ?? 0);
  }

  /**
   * What a snake does after this tick, and how many turns are taken before it does.
   * @param {number} tick
   * @param {number} slot
   */
  next(tick, slot) {
    const turns = this.after(tick);
    const index = turns.findIndex((turn) => turn.slot === slot && turn.card !== FLINCH);
    return {
      move: index < 0 ? undefined : turns[index],
      flinches: turns.some((turn) => turn.slot === slot && turn.card === FLINCH),
      turnsBefore: this.ends[tick] + Math.max(index, 0),
    };
  }
}

/** The canvas with the field on it. */
class Field {
  /** @param {HTMLImageElement[]} pictures */
  constructor([ground, tiles, signs]) {
    this.ground = ground;
    this.tiles = tiles;
    this.signs = signs;
    this.canvas = element("field", HTMLCanvasElement);
    this.context = contextOf(this.canvas);
    this.context.scale(this.canvas.width / FIELD_SIZE, this.canvas.height / FIELD_SIZE);
  }

  /**
   * @param {Segment[][]} bodies
   * @param {{move: Turn, tests: number[][]}} [decision]
   */
  draw(bodies, decision) {
    this.context.drawImage(this.ground, 0, 0, FIELD_SIZE, FIELD_SIZE);
    for (const { x, y } of bodies.flat()) this.fill([x, y], "#000");
    if (decision) this.layCard(bodies, decision.move, decision.tests);
    bodies.forEach((body, slot) => {
      body.forEach(({ x, y, way }, along) => {
        const wayOut = body[along + 1]?.way;
        let tile = 4 * way + wayOut;
        if (along === 0) tile = TAIL_TILE + (wayOut ?? way);
        else if (along === body.length - 1) tile = HEAD_TILE + way;
        this.context.drawImage(this.tiles, tile * TILE, slot * TILE, TILE, TILE, x, y, 1, 1);
      });
    });
    if (decision) this.point(bodies[decision.move.slot], decision.move.way);
  }

  /** @type {(cell: Point, colour: string) => void} */
  fill([x, y], colour) {
    this.context.fillStyle = colour;
    this.context.fillRect(x, y, 1, 1);
  }

  /**
   * The card goes under the snakes, so that they show what it found.
   * @type {(bodies: Segment[][], move: Turn, tests: number[][]) => void}
   */
  layCard(bodies, { slot, way, isMirrored }, tests) {
    const { context } = this;
    const head = bodies[slot][bodies[slot].length - 1];
    const cells = [[0, 0, 0], ...tests].map(([dx, dy, sign]) => {
      const [across, down] = turned(way, [isMirrored ? -dx : dx, dy]);
      return { x: head.x + across, y: head.y + down, sign };
    });
    const [xs, ys] = [cells.map(({ x }) => x), cells.map(({ y }) => y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    context.fillStyle = "#0000d799";
    context.fillRect(left - 1 / 4, top - 1 / 4, Math.max(...xs) - left + 3 / 2, Math.max(...ys) - top + 3 / 2);
    // The cells cover all of this but a line around the outside.
    context.fillStyle = "#fff";
    for (const { x, y } of cells) context.fillRect(x - 1 / 16, y - 1 / 16, 18 / 16, 18 / 16);
    for (const { x, y, sign } of cells) {
      this.fill([x, y], "#0000d7");
      if (!bodies.flat().some((segment) => segment.x === x && segment.y === y)) {
        context.drawImage(this.signs, sign * ICON, 0, ICON, ICON, x, y, 1, 1);
        this.fill([x, y], "#0000d755");
      }
    }
  }

  /** An arrow from a snake's head. @type {(body: Segment[], way: number) => void} */
  point(body, way) {
    const { context } = this;
    const head = body[body.length - 1];
    /** @type {Point[]} */
    const corners = [[-0.34, -0.56], [0, -1], [0.34, -0.56]];
    context.beginPath();
    for (const [dx, dy] of corners.map((corner) => turned(way, corner))) {
      context.lineTo(head.x + 0.5 + dx, head.y + 0.5 + dy);
    }
    context.closePath();
    Object.assign(context, { fillStyle: "#fff", strokeStyle: "#000", lineWidth: 1 / 8 });
    context.stroke();
    context.fill();
  }
}

/** The lengths through a round, one on top of another, behind the slider. @param {Recording} recording */
function drawChart({ ends, spans }) {
  const canvas = element("chart", HTMLCanvasElement);
  canvas.width = ends.length;
  canvas.height = spans[0].reduce((cells, [, length]) => cells + length, 0);
  const context = contextOf(canvas);
  ends.forEach((turns, tick) => {
    let top = 0;
    spans[turns].forEach(([tail, end], slot) => {
      context.fillStyle = COLOURS[slot];
      context.fillRect(tick, top, 1, end - tail);
      top += end - tail;
    });
  });
}

class Player {
  tick = 0;
  roundIndex = 0;
  /** The slot whose cards are shown, or -1. */
  followed = 0;
  speed = 1;
  isPlaying = false;
  /** When the next tick is due, on the animation clock. */
  dueAt = 0;
  frameRequest = 0;
  scrub = element("scrub", HTMLInputElement);

  /**
   * @param {Replays} replays
   * @param {Field} field
   */
  constructor(replays, field) {
    this.replays = replays;
    this.field = field;
    this.bout = replays.bouts[0];
    this.recording = new Recording(this.bout.rounds[0]);
  }

  /** @type {(bout: Bout, followed: number) => void} */
  open(bout, followed) {
    this.bout = bout;
    this.followed = followed;
    element("note", HTMLElement).textContent = bout.note;
    const fighters = bout.fighters.map((_, slot) => {
      const parts = ["length", "bar", "move"].map((part) => create("span", part));
      const name = create("bdi", "name", this.fighter(slot).name);
      const button = create("button", `fighter slot-${slot}`, name, ...parts);
      button.onclick = () => this.follow(slot);
      return button;
    });
    element("fighters", HTMLElement).replaceChildren(...fighters);
    const rounds = bout.rounds.map(({ number, lengths }, index) => {
      const most = Math.max(...lengths);
      const isDrawn = lengths.indexOf(most) !== lengths.lastIndexOf(most);
      const button = create("button", isDrawn ? "" : `slot-${lengths.indexOf(most)}`, `${number}`);
      button.title = `Round ${number} ended ${lengths.join(" to ")}`;
      button.onclick = () => this.showRound(index);
      return button;
    });
    element("rounds", HTMLElement).replaceChildren(...rounds);
    this.showRound(bout.opening);
  }

  /** @param {number} slot */
  fighter(slot) {
    return this.replays.fighters[this.bout.fighters[slot]];
  }

  /** @param {number} index */
  showRound(index) {
    if (!this.bout.rounds[index]) return;
    this.roundIndex = index;
    this.recording = new Recording(this.bout.rounds[index]);
    this.tick = 0;
    this.dueAt = performance.now();
    this.scrub.max = `${this.recording.round.ticks}`;
    drawChart(this.recording);
    [...element("rounds", HTMLElement).children].forEach((button, other) => {
      button.setAttribute("aria-pressed", `${other === index}`);
    });
    this.draw();
  }

  /** Choosing the same snake again takes its card off the field. @param {number} slot */
  follow(slot) {
    if (slot < this.bout.fighters.length) this.followed = slot === this.followed ? -1 : slot;
    this.draw();
  }

  /** Pauses at this tick. @param {number} tick */
  seek(tick) {
    this.tick = Math.max(0, Math.min(tick, this.recording.round.ticks));
    this.isPlaying = false;
    this.draw();
  }

  /** Goes to the moment before the next bite, and shows the biter's card. */
  findBite() {
    for (let tick = this.tick + 1; tick < this.recording.round.ticks; tick++) {
      const bite = this.recording.after(tick).find((turn) => turn.card !== FLINCH && turn.loser !== turn.slot);
      if (bite) {
        this.followed = bite.slot;
        return this.seek(tick);
      }
    }
    this.seek(Infinity);
  }

  changeSpeed() {
    this.speed = (this.speed + 1) % SPEEDS.length;
    this.draw();
  }

  toggle() {
    this.isPlaying = !this.isPlaying;
    if (this.isPlaying && this.tick === this.recording.round.ticks) {
      this.showRound((this.roundIndex + 1) % this.bout.rounds.length);
    }
    this.dueAt = performance.now();
    this.draw();
    if (this.isPlaying) this.awaitFrame();
  }

  awaitFrame() {
    cancelAnimationFrame(this.frameRequest);
    this.frameRequest = requestAnimationFrame((now) => this.isPlaying && this.advance(now));
  }

  /** @param {number} now */
  advance(now) {
    const { ticks } = this.recording.round;
    // A hidden tab gets no frames, and should not make up for them.
    this.dueAt = Math.max(this.dueAt, now - 200);
    if (this.dueAt <= now && this.tick === ticks) this.showRound(this.roundIndex + 1);
    else if (this.dueAt <= now) {
      for (; this.dueAt <= now && this.tick < ticks; this.tick++) this.dueAt += 1000 / SPEEDS[this.speed];
      if (this.tick === ticks) {
        this.dueAt = now + REST_BETWEEN_ROUNDS_MS;
        this.isPlaying = this.roundIndex + 1 < this.bout.rounds.length;
      }
      this.draw();
    }
    this.awaitFrame();
  }

  draw() {
    const { recording, tick, followed } = this;
    const { move, turnsBefore } = recording.next(tick, followed);
    // A card is laid on the field as its snake found it, after those that move first in the tick.
    // At speed it would only flicker.
    const decision =
      move && (!this.isPlaying || this.speed === 0)
        ? { move, tests: this.fighter(followed).cards[move.card - 1] ?? [] }
        : undefined;
    const bodies = recording.bodies(decision ? turnsBefore : recording.ends[tick]);
    this.field.draw(bodies, decision);
    this.drawFighters(bodies.map((body) => body.length));
    this.drawDecision();

    element("round", HTMLElement).textContent = `Round ${recording.round.number}`;
    element("tick", HTMLElement).textContent = `Tick ${tick}/${recording.round.ticks}`;
    this.scrub.value = `${tick}`;
    const play = element("play", HTMLButtonElement);
    play.textContent = this.isPlaying ? "‖" : "▶";
    play.setAttribute("aria-label", this.isPlaying ? "Pause" : "Play");
    element("speed", HTMLButtonElement).textContent = "▶".repeat(this.speed + 1).padEnd(3, "•");
  }

  /** @param {number[]} lengths */
  drawFighters(lengths) {
    const cells = lengths.reduce((sum, length) => sum + length);
    const score = lengths.map((length, slot) => create("b", `slot-${slot}`, `${length}`));
    element("score", HTMLElement).replaceChildren(...score);
    [...element("fighters", HTMLElement).children].forEach((button, slot) => {
      const [, length, bar, card] = button.children;
      const { move } = this.recording.next(this.tick, slot);
      button.setAttribute("aria-pressed", `${slot === this.followed}`);
      length.textContent = `${lengths[slot]}`;
      bar.setAttribute("style", `--share:${(100 * lengths[slot]) / cells}%`);
      card.textContent = !move ? "-" : move.card ? `Card ${move.card}` : "luck";
    });
  }

  drawDecision() {
    const { move } = this.recording.next(this.tick, this.followed);
    const cards = document.getElementById(`cards-${this.bout.fighters[this.followed]}`);
    const picture = cards?.querySelector(`[data-card="${move?.card}"] .card`);
    element("deciding", HTMLElement).replaceChildren(picture?.cloneNode(true) ?? create("div", "card blank"));
    element("caption", HTMLElement).textContent = this.caption();
  }

  caption() {
    const { ticks, lengths, isCut } = this.recording.round;
    if (this.tick === ticks) {
      const most = Math.max(...lengths);
      const leaders = lengths.flatMap((length, slot) => (length === most ? [this.fighter(slot).name] : []));
      const result = leaders.length > 1 ? "The round is drawn" : `${leaders[0]} wins the round`;
      return `${isCut ? "The page has no room for the rest. " : ""}${result}, ${lengths.join(" to ")}.`;
    }
    if (this.followed < 0) return "Choose a snake to see which card decides its move.";
    const { move, flinches } = this.recording.next(this.tick, this.followed);
    const { name } = this.fighter(this.followed);
    const flinch = flinches ? " It flinches, so it cannot bite." : "";
    if (!move) return `${name} cannot move.${flinch}`;
    const cause = move.card ? `Card ${move.card}${move.isMirrored ? ", mirrored," : ""}` : "No card fits, so luck";
    const bite = move.loser === move.slot ? "" : `, to bite ${this.fighter(move.loser).name}`;
    return `${cause} sends ${name} ${WAYS[move.way]}${bite}.${flinch}`;
  }
}

/** A tap plays or pauses, and a drag steps. @param {Player} player */
function listenToField(player) {
  const PIXELS_A_TICK = 10;
  const { canvas } = player.field;
  /** @type {{x: number, tick: number, isDrag: boolean} | undefined} */
  let press;
  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    press = { x: event.clientX, tick: player.tick, isDrag: false };
    canvas.setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    const ticks = press ? Math.trunc((event.clientX - press.x) / PIXELS_A_TICK) : 0;
    if (press && (ticks !== 0 || press.isDrag)) {
      press.isDrag = true;
      player.seek(press.tick + ticks);
    }
  };
  canvas.onpointerup = () => {
    if (press?.isDrag === false) player.toggle();
    press = undefined;
  };
  canvas.onpointercancel = () => (press = undefined);
}

/** @param {Player} player */
function listenToControls(player) {
  /** @type {Record<string, () => void>} */
  const actions = {
    " ": () => player.toggle(),
    arrowleft: () => player.seek(player.tick - 1),
    arrowright: () => player.seek(player.tick + 1),
    home: () => player.seek(0),
    end: () => player.seek(Infinity),
    b: () => player.findBite(),
    s: () => player.changeSpeed(),
    n: () => player.showRound(player.roundIndex + 1),
    p: () => player.showRound(player.roundIndex - 1),
  };
  COLOURS.forEach((_, slot) => (actions[slot + 1] = () => player.follow(slot)));
  const buttons = { play: " ", back: "arrowleft", step: "arrowright", bite: "b", speed: "s" };
  for (const [id, key] of Object.entries(buttons)) element(id, HTMLButtonElement).onclick = actions[key];
  player.scrub.oninput = () => player.seek(player.scrub.valueAsNumber);

  // Space presses a button that was reached by Tab, but not one that was merely clicked.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    isTabbing ||= event.key === "Tab";
    const action = actions[event.key.toLowerCase()];
    const { top, bottom } = element("player", HTMLElement).getBoundingClientRect();
    const isInView = bottom > 0 && top < innerHeight;
    const pressesButton = event.key === " " && isTabbing && event.target instanceof HTMLButtonElement;
    if (!action || !isInView || pressesButton || event.ctrlKey || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  });
}

/** @type {(player: Player, dialog: HTMLDialogElement) => void} */
function listenToCrossTable(player, dialog) {
  for (const cell of document.querySelectorAll("button[data-bout]")) {
    cell.addEventListener("click", () => {
      const bout = player.replays.bouts[Number(cell.getAttribute("data-bout"))];
      player.open(bout, bout.fighters.indexOf(Number(cell.getAttribute("data-fighter"))));
      const [first, second] = [0, 1].map((slot) => create("bdi", `slot-${slot}`, player.fighter(slot).name));
      element("versus", HTMLElement).replaceChildren(first, create("span", "versus", " v "), second);
      dialog.showModal();
      element("play", HTMLButtonElement).focus({ preventScroll: true });
      dialog.scrollTop = 0;
      if (!matchMedia("(prefers-reduced-motion: reduce)").matches) player.toggle();
    });
  }
  element("close", HTMLButtonElement).onclick = () => dialog.close();
  dialog.onclose = () => player.seek(0);
}

/** Where the clipboard is shut, the code is left selected for copying. @param {Element} button */
async function copyCode(button) {
  const code = button.previousElementSibling ?? button;
  getSelection()?.selectAllChildren(code);
  try {
    await navigator.clipboard.writeText(code.textContent ?? "");
    button.textContent = "COPIED";
  } catch {
    button.textContent = "SELECTED";
  }
  setTimeout(() => (button.textContent = "COPY CODE"), 2000);
}

/** @param {string} url */
async function picture(url) {
  const image = new Image();
  image.src = url;
  await image.decode();
  return image;
}

document.documentElement.classList.add("has-script");
for (const button of document.querySelectorAll("button.copy")) {
  button.addEventListener("click", () => copyCode(button));
}
const data = document.getElementById("replays")?.textContent;
if (data) {
  /** @type {Replays} */
  const replays = JSON.parse(data);
  const pictures = await Promise.all([replays.field, replays.tiles, replays.signs].map(picture));
  const player = new Player(replays, new Field(pictures));
  const dialog = document.querySelector("dialog");
  listenToField(player);
  listenToControls(player);
  if (dialog) listenToCrossTable(player, dialog);
  else player.open(replays.bouts[0], 0);
}
