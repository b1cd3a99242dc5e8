// Counts the stored seasons that agree with some picks. data.py says how they are packed.
const input = JSON.parse(document.getElementById("explorer").dataset.input);
const { teams, games } = input;
const AWAY_WON = 0, HOME_WON = 1, TIED = 2;
const RESULT_BYTES = Math.ceil(games.length / 4), SEASON_BYTES = RESULT_BYTES + 2 * teams.length;
const packed = atob(input.seasons);

function resultOf(season, game) {
  return (packed.charCodeAt(season * SEASON_BYTES + (game >> 2)) >> (2 * (game & 3))) & 3;
}

// Seasons are counted in all, and also by seed, by pick and by final half-wins.
function newCount() {
  return { seasons: 0, playoff: 0, div1: 0, seed1: 0, draft1: 0, reached: Array(6).fill(0) };
}

function add(count, seed, pick, exit, division) {
  count.seasons++;
  count.playoff += exit > 0;
  count.div1 += division;
  count.seed1 += seed === 1;
  count.draft1 += pick === 1;
  for (let round = 1; round <= exit; round++) count.reached[round]++;
}

// `picks` maps a game's number to AWAY_WON or HOME_WON.
function tally(picks) {
  const wanted = [...picks];
  const counts = teams.map(() => ({ ...newCount(), wins: 0, pick: 0, seeds: [], picks: [], byWins: [] }));
  const results = games.map(() => [0, 0, 0]);
  let seasons = 0;
  for (let season = 0; season < input.stored; season++) {
    if (!wanted.every(([game, result]) => resultOf(season, game) === result)) continue;
    seasons++;
    const halfWins = teams.map((team) => team.halfWins);
    games.forEach((game, number) => {
      const result = resultOf(season, number), share = result === TIED ? 1 : 2 * result;
      results[number][result]++;
      if (!game.regular) return;
      halfWins[game.home] += share;
      halfWins[game.away] += 2 - share;
    });
    counts.forEach((count, team) => {
      const at = season * SEASON_BYTES + RESULT_BYTES + 2 * team;
      const word = packed.charCodeAt(at) | (packed.charCodeAt(at + 1) << 8);
      const seed = (word & 63) + 1, pick = ((word >> 6) & 63) + 1, exit = (word >> 12) & 7;
      add(count, seed, pick, exit, word >> 15);
      add((count.byWins[halfWins[team]] ??= newCount()), seed, pick, exit, word >> 15);
      count.wins += halfWins[team] / 2;
      count.pick += pick;
      count.seeds[seed] = (count.seeds[seed] ?? 0) + 1;
      count.picks[pick] = (count.picks[pick] ?? 0) + 1;
    });
  }
  return { seasons, counts, results };
}
