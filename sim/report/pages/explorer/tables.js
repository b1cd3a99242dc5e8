// The explorer's tables, made from a tally. Names are only ever added as text.
function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// As the rest of the page rounds: an exact half goes to the even digit.
function fixed(value, digits) {
  const exact = value.toFixed(40), cut = exact.indexOf(".") + digits + 1;
  const down = /^50*$/.test(exact.slice(cut)) && exact[cut - 1] % 2 === 0;
  return down ? exact.slice(0, cut) : value.toFixed(digits);
}

function percent(share, proved) {
  if (proved && (share === 0 || share === 1)) return `${100 * share}%`;
  return share < 0.0005 ? "<0.1%" : share >= 0.9995 ? ">99.9%" : `${fixed(100 * share, 1)}%`;
}

function textCell(...content) {
  return make("td", {}, ...content);
}

function numberCell(value, text) {
  const cell = make("td", { className: "number" }, text);
  cell.dataset.value = value;
  return cell;
}

// `before` is the share without the picks, if there are any.
function oddsCell(share, proved, before) {
  const cell = numberCell(share, percent(share, proved));
  cell.style.background = `rgb(66 146 218 / ${0.6 * share})`;
  if (before === undefined) return cell;
  const points = 100 * (share - before), sign = points > 0 ? "+" : "\u2212";
  const change = Math.abs(points) < 0.5 ? "" : sign + Math.abs(points).toFixed(0);
  cell.append(" ", make("small", { className: "change" }, change));
  return cell;
}

function table(caption, headings, rows) {
  const heads = headings.map((heading, place) =>
    make("th", { scope: "col", className: rows[0][place].className }, heading));
  return make("table", {}, make("caption", {}, caption), make("thead", {}, make("tr", {}, ...heads)),
    make("tbody", {}, ...rows.map((cells) => make("tr", {}, ...cells))));
}

// Each figure is its heading, its name among those that can be settled, and how to count it.
const ROUNDS = input.rounds.map(([name, exit, heading]) => [heading, name, (count) => count.reached[exit]]);
const [PLAYOFFS, DIVISION, TOP_SEED, FIRST_PICK] = [
  ["Playoffs", "playoff"], ["Division", "div1"], ["Top seed", "seed1"], ["First pick", "draft1"],
].map(([heading, name]) => [heading, name, (count) => count[name]]);
const MAIN_ODDS = ROUNDS.length ? [PLAYOFFS, DIVISION, TOP_SEED, ["Title", ...ROUNDS.at(-1).slice(1)]] : [DIVISION, TOP_SEED];

function oddsCells(figures, team, count, before) {
  return figures.map(([, name, counted]) => oddsCell(
    counted(count) / count.seasons, team.settled.includes(name), before && counted(before) / before.seasons));
}

function meanCell(count, name) {
  return numberCell(count[name] / count.seasons, fixed(count[name] / count.seasons, 1));
}

// Once the regular season is over, only the playoff teams' rounds and picks are left to move.
function leagueTables(now, base, picked) {
  const inPlayoffs = ROUNDS.length > 1 && !games.some((game) => game.regular);
  const figures = inPlayoffs ? ROUNDS.slice(1) : MAIN_ODDS;
  const merit = (count) => (inPlayoffs ? count.reached.at(-1) : 100 * count.playoff) + count.wins / base.seasons;
  const order = [...teams.keys()].filter((number) => !inPlayoffs || base.counts[number].playoff)
    .sort((a, b) => merit(base.counts[b]) - merit(base.counts[a]));
  return [...new Set(teams.map((team) => team.conf))].sort().map((conf) => {
    const rows = order.filter((number) => teams[number].conf === conf).map((number) => {
      const team = teams[number], count = now.counts[number];
      const odds = oddsCells(figures, team, count, picked ? base.counts[number] : undefined);
      return [textCell(team.code), meanCell(count, "wins"), ...odds, meanCell(count, "pick")];
    });
    return table(conf, ["Team", "Wins", ...figures.map(([heading]) => heading), "Mean pick"], rows);
  });
}

// The places that a team ever took, a few to a table so that a phone can show them.
function placeTables(caption, counted, seasons, isProved, most = Infinity) {
  const places = Object.keys(counted).filter((place) => place <= most), tables = [];
  for (let first = 0; first < places.length; first += 7) {
    const some = places.slice(first, first + 7);
    const cells = some.map((place) => oddsCell(counted[place] / seasons, isProved(place)));
    tables.push(table(first ? `${caption}, continued` : caption, some, [cells]));
  }
  return tables;
}

function teamTables(number, now, base, picked) {
  const team = teams[number], count = now.counts[number], before = picked ? base.counts[number] : undefined;
  const figures = (caption, chosen) =>
    table(caption, chosen.map(([heading]) => heading), [oddsCells(chosen, team, count, before)]);
  const totals = Object.entries(count.byWins).reverse().map(([halfWins, given]) => [
    numberCell(halfWins / 2, String(halfWins / 2)),
    Object.assign(numberCell(given.seasons, given.seasons.toLocaleString("en")), { className: "number optional" }),
    oddsCell(given.seasons / count.seasons, !games.some((game) => game.regular)),
    ...oddsCells(MAIN_ODDS, team, given),
  ]);
  const guide = team.rooting.map(([caption, headings, rows]) => table(caption, headings, rows.map((row) =>
    row.map((text, place) => make("td", { className: place === 0 || place === 2 ? "guide" : "number guide" }, text)))));
  const standing = [team.record, team.mark, `${fixed(count.wins / count.seasons, 1)} wins on average`];
  return [
    make("h3", {}, team.name || team.code),
    make("p", {}, `${standing.filter(Boolean).join(", ")}.`),
    figures("Odds", [...MAIN_ODDS, FIRST_PICK]),
    ...(ROUNDS.length ? [figures("Reaching each round", ROUNDS)] : []),
    ...placeTables("Seed", count.seeds, count.seasons, (seed) => team.settled.includes(seed), input.seeds),
    table("Final wins, and the odds given them", ["Wins", "Seasons", "Chance", ...MAIN_ODDS.map(([heading]) => heading)], totals),
    ...placeTables("Draft pick", count.picks, count.seasons, () => team.settled.includes("pick")),
    ...(guide.length ? [make("p", { className: "soft" }, `The rooting guide does not follow your picks. ${input.rootingBasis}`)] : []),
    ...guide,
  ];
}
