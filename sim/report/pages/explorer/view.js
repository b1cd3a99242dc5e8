// The controls: a team to follow, and three radio buttons for each game.
const FEWEST_SEASONS = 100; // with fewer, odds can have a standard error above five points
const element = (id) => document.getElementById(id);
const picks = new Map(), base = tally(picks);
const counted = (number, thing) => `${number.toLocaleString("en")} ${thing}${number === 1 ? "" : "s"}`;

function gameRow(game, number) {
  const [away, home] = [teams[game.away], teams[game.home]];
  const choice = (value, label, ...shown) => {
    const radio = make("input", { type: "radio", name: `game-${number}`, value, autocomplete: "off" });
    Object.assign(radio, { checked: value === "", disabled: game.forced });
    radio.setAttribute("aria-label", label);
    radio.onchange = () => {
      if (value === "") picks.delete(number);
      else picks.set(number, value);
      update();
    };
    return make("label", { className: value === "" ? "open" : "" }, radio, make("span", {}, ...shown));
  };
  const row = make("div", { className: "game" },
    choice(AWAY_WON, `${away.code} wins`, away.code, make("small")),
    choice("", "No pick", "at"),
    choice(HOME_WON, `${home.code} wins`, home.code, make("small")));
  row.setAttribute("role", "radiogroup");
  row.setAttribute("aria-label", `Week ${game.week}: ${away.code} at ${home.code}`);
  return row;
}

const rows = games.map(gameRow);

// With a team chosen, its own games come first.
function layOutGames(team) {
  const groups = new Map();
  const isOwn = (game) => game.away === team || game.home === team;
  if (games.some(isOwn)) groups.set(`${teams[team].code}'s games`, rows.filter((_, number) => isOwn(games[number])));
  games.forEach((game, number) => {
    const title = game.regular ? `Week ${game.week}` : "Playoffs";
    if (!isOwn(game)) groups.set(title, [...(groups.get(title) ?? []), rows[number]]);
  });
  element("games").replaceChildren(...[...groups].map(([title, members], place) =>
    make("details", { open: place === 0 }, make("summary", {}, title), ...members)));
}

function chosenTeam() {
  return element("team").value === "" ? null : Number(element("team").value);
}

function pickedResults() {
  return [...picks].sort(([a], [b]) => a - b).map(([number, result]) => {
    const { away, home, week } = games[number], [winner, loser] = result === HOME_WON ? [home, away] : [away, home];
    return `${teams[winner].code} beats ${teams[loser].code} in week ${week}`;
  });
}

function status(now, team) {
  const stored = input.stored < input.sims ? `the first ${counted(input.stored, "season")}` : counted(input.stored, "season");
  let words = picks.size
    ? `${now.seasons.toLocaleString("en")} of ${stored} ${now.seasons === 1 ? "matches" : "match"} your ${counted(picks.size, "pick")}.`
    : `No picks: ${stored}.`;
  if (picks.size && now.seasons < FEWEST_SEASONS) words += " Too few: see the command below.";
  else if (picks.size) words += ` Standard errors are at most ${(50 / Math.sqrt(now.seasons)).toFixed(1)} points.`;
  if (team === null || !now.seasons) return words;
  const [heading, name, count] = games.some((game) => game.regular) ? MAIN_ODDS[0] : MAIN_ODDS.at(-1);
  const odds = percent(count(now.counts[team]) / now.seasons, teams[team].settled.includes(name));
  return `${teams[team].code} ${heading.toLowerCase()}: ${odds}. ${words}`;
}

function update() {
  const now = picks.size ? tally(picks) : base, team = chosenTeam(), results = pickedResults();
  const few = picks.size > 0 && now.seasons < FEWEST_SEASONS;
  element("matches").textContent = status(now, team);
  element("picked").textContent = results.length ? `Picked: ${results.join("; ")}.` : "";
  element("bar").classList.toggle("used", picks.size > 0 || team !== null);
  element("few").hidden = !few;
  element("command").textContent = [input.command, ...results.map((result) => `--force "${result}"`)].join(" ");
  element("odds").classList.toggle("rough", few);
  const shown = !now.seasons ? [make("p", {}, "No stored season has all these results.")]
    : team === null ? leagueTables(now, base, picks.size) : teamTables(team, now, base, picks.size);
  element("odds").replaceChildren(...shown);
  rows.forEach((row, number) => row.querySelectorAll("small").forEach((chance, side) => {
    const share = (now.results[number][side] + now.results[number][TIED] / 2) / now.seasons;
    const rounded = side === AWAY_WON ? Math.round(100 * share) : Math.ceil(100 * share - 0.5); // to add up
    const whole = share < 0.01 ? "<1" : share > 0.99 ? ">99" : rounded;
    const settled = games[number].forced && share === 1 ? "forced" : "";
    chance.textContent = games[number].forced ? settled : picks.has(number) || !now.seasons ? "" : `${whole}%`;
  }));
}

element("advice").textContent = input.saved
  ? "Too few seasons match to trust the odds. To play every season with these results, run this in the folder that holds the run:"
  : "Too few seasons match to trust the odds. To play every season with these results, run this with the options that made the run:";
element("team").append(...teams.map((team, number) => new Option(`${team.code} ${team.name}`.trim(), number)));
element("team").onchange = () => { layOutGames(chosenTeam()); update(); };
element("clear").hidden = !games.length;
element("clear").onclick = () => {
  picks.clear();
  for (const row of rows) row.querySelector(".open input").checked = true;
  update();
};
layOutGames(chosenTeam());
update();
