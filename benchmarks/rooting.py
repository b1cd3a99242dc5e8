"""Whether the games that the rooting guide says matter really do, and how many it finds.

    python benchmarks/rooting.py --schedule games.csv

Short runs on twelve seeds are judged against one long run on another.
"""

import argparse
import time

import pandas as pd

import sim

KEYS = ["game_id", "goal", "team"]
SEEDS = range(1, 13)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--schedule", required=True, help="nflverse's games.csv")
    parser.add_argument("--league", default="nfl-2025")
    parser.add_argument("--through-week", type=int, default=14)
    parser.add_argument("--truth", type=int, default=10_000, help="seasons in the long run")
    parser.add_argument("--threads", type=int)
    given = parser.parse_args()

    def project(sims: int, seed: int):
        options = {"schedule": given.schedule, "through_week": given.through_week}
        options |= {"sims": sims, "seed": seed, "threads": given.threads}
        return sim.project(sim.simulate_season(given.league, **options))

    long_run = project(given.truth, 0)
    started = time.process_time()
    guide = long_run.rooting(sims=given.truth, threads=given.threads)
    rankings = guide["game_id"].nunique() * given.truth
    print(f"{rankings / (time.process_time() - started):,.0f} seasons x games a CPU second")
    truth = guide.set_index(KEYS)["swing"]
    berths = truth.xs("playoff", level="goal", drop_level=False).abs()

    for sims, seeds, points in ((200, SEEDS, 15), (1000, SEEDS[:3], 3)):
        guides = pd.concat(project(sims, seed).rooting(threads=given.threads) for seed in seeds)
        said = guides[guides["clear"]].set_index(KEYS)["swing"]
        ratio = truth[said.index] / said
        real = berths.index[berths >= points / 100]
        found = said.index.isin(real).sum() / (len(real) * len(seeds))
        print(f"\n{len(seeds)} seeds of {sims:,} seasons: true effect over the effect shown")
        table = ratio.groupby("goal").agg(["size", "min", "median", lambda r: (r < 1 / 3).sum()])
        print(table.set_axis(["said", "least", "median", "under a third"], axis=1).round(2))
        print(
            f"Found {found:.1%} of the {len(real)} effects of {points} points or more on a berth."
        )


if __name__ == "__main__":
    main()
