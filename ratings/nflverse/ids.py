"""Joins Pro Football Reference's player ids to the NFL's own (gsis), by table or by name."""

import pandas as pd

_SUFFIX = r"\s+(?:jr|sr|ii|iii|iv|v)$"
UNLINKED = "pfr-"  # begins the player_id of a man who could not be found
_IDS = ["pfr_id", "player_id"]
_UNITS = {
    "skill": "QB RB HB FB WR TE",
    "line": "T OT G OG C OL LS",
    "defense": "DE DT NT DL LB OLB ILB MLB CB DB S SS FS SAF",
    "kicking": "K P",
}
_UNIT_OF = {position: unit for unit, names in _UNITS.items() for position in names.split()}

# From the surest match to the loosest; each needs exactly one candidate on both sides.
_MATCHES = (
    ["name", "team", "unit"],
    ["name", "team"],
    ["name", "unit"],
    ["initial", "surname", "team", "unit"],
    ["surname", "team", "unit"],
    ["name"],
)


def plain_names(names: pd.Series) -> pd.Series:
    """In lower case, without accents, marks or a suffix such as Jr."""
    plain = names.astype(object).fillna("").astype("str").str.normalize("NFKD").str.lower()
    words = plain.str.replace(r"[^a-z0-9 ]", "", regex=True).str.strip()
    return words.str.replace(_SUFFIX, "", regex=True)


def _name_keys(people: pd.DataFrame) -> pd.DataFrame:
    words = plain_names(people["player_name"])
    return people.assign(
        name=words.str.replace(" ", ""),
        initial=words.str[:1],
        surname=words.str.replace(r"^.* ", "", regex=True),
        unit=people["position"].map(_UNIT_OF).fillna(""),
    )


def link_ids(wanted: pd.DataFrame, links: pd.DataFrame, named: pd.DataFrame) -> dict[str, str]:
    """A `player_id` for every `pfr_id` in `wanted`; "pfr-" and the id if he cannot be found.

    `links` has pfr_id and player_id, the most trusted rows first. `wanted` (with pfr_id) and
    `named` (with player_id) both have player_name, team and position. A link whose two ends differ
    in team or position gives way to a man who fits better.
    """
    links = links.dropna().drop_duplicates("pfr_id").drop_duplicates("player_id")
    # Arrow's text is slow to look up in long lists.
    links, wanted, named = (
        t.astype(object) for t in (links, _name_keys(wanted), _name_keys(named))
    )
    links = links[links["pfr_id"].isin(wanted["pfr_id"])]
    doubts = sum(_disagree(links, wanted, named, column) for column in ("team", "unit"))
    found = dict(links.loc[doubts == 0, _IDS].to_numpy())
    for keys in _MATCHES:
        left = wanted.loc[~wanted["pfr_id"].isin(list(found)), [*keys, "pfr_id"]]
        if left.empty:
            break
        right = named.loc[~named["player_id"].isin(list(found.values())), [*keys, "player_id"]]
        pairs = left.merge(right, on=keys)[_IDS].drop_duplicates()
        sure = ~pairs.duplicated("pfr_id", keep=False) & ~pairs.duplicated("player_id", keep=False)
        found |= dict(pairs[sure].to_numpy())
        if keys == _MATCHES[0]:  # nobody fits better, so he only changed his team or position
            found = _with_free(found, links[doubts == 1])
    found = _with_free(found, links)
    return {pfr_id: found.get(pfr_id, UNLINKED + pfr_id) for pfr_id in wanted["pfr_id"].unique()}


def _disagree(
    links: pd.DataFrame, wanted: pd.DataFrame, named: pd.DataFrame, column: str
) -> pd.Series:
    """Whether both ends of a link have values in the column, and share none."""
    left, right = (
        people.loc[people[column].fillna("") != "", [key, column]].drop_duplicates()
        for people, key in zip((wanted, named), _IDS, strict=True)
    )
    agreed = links[_IDS].merge(left).merge(right)["pfr_id"]
    both = links["pfr_id"].isin(left["pfr_id"]) & links["player_id"].isin(right["player_id"])
    return (both & ~links["pfr_id"].isin(agreed)).astype(int)


def _with_free(found: dict[str, str], links: pd.DataFrame) -> dict[str, str]:
    free = ~links["pfr_id"].isin(list(found)) & ~links["player_id"].isin(list(found.values()))
    return found | dict(links.loc[free, _IDS].to_numpy())
