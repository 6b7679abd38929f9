"""simulate and table: finding out what a game's numbers do."""

import os
from functools import partial
from pathlib import Path

import click

from mailduel.cli import options
from mailduel.cli.output import print_json, print_table, progress, say, warn
from mailduel.editions import HOUSE_FILE, DataFiles, edition
from mailduel.judge import simulation, standalone
from mailduel.model.study import RankStudy


@click.command()
@options.game
@click.option(
    "--matches", type=click.IntRange(1, 1_000_000), help="Duels for each match-up.  [default: the game's own]"
)
@click.option("--seed", metavar="TEXT", help="The same seed gives the same figures.")
@click.option(
    "--picture", type=Path, metavar="FILE.svg", help="Save the chart there, where the game has one."
)
@options.as_json
def simulate(
    game: str | None, matches: int | None, seed: str | None, picture: Path | None, as_json: bool
) -> None:
    """Fight many random duels, and report the odds.

    With -C, it uses that league's own tables.

    Example: mailduel simulate --game swords --matches 5000 --seed 1
    """
    name, rules = standalone.game_for(game, options.named_folder())
    study = (edition(name).study or RankStudy)(rules)
    matches, seed = matches or study.matches, os.urandom(4).hex() if seed is None else seed
    found = simulation.simulate(study, matches, seed, partial(progress, long_job=50))
    if picture and found.picture:
        picture.write_text(found.picture, encoding="utf-8")
    if picture:
        warn(f"Saved the chart as {picture}." if found.picture else f"{rules.title} has no chart.")
    if as_json:
        print_json({"game": name, "matches": matches, "seed": seed} | found.facts)
        return
    say(f"{rules.title}: {matches:,} duels for each match-up, with the seed {seed}.", *found.sentences)
    for one in found.tables:
        say("", one.title)
        print_table(one.columns, one.rows)


@click.group()
def table() -> None:
    """Check a result table of your own.

    Example: mailduel -C my-league table check
    """


@table.command("check")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path), required=False)
@options.game
@click.option(
    "--save", type=Path, metavar="FILE", help="Where the house's strategy goes.  [default: beside your table]"
)
@options.as_json
@options.in_league
def check_table(file: Path | None, game: str | None, save: Path | None, as_json: bool) -> None:
    """Name a table's malformed cells and useless moves, and solve it for the house.

    Without FILE it is the league's table.txt, or else the built-in one.

    Example: mailduel table check my-table.csv
    """
    folder = options.league_if_any()
    files = DataFiles(folder, instead=file)
    name, rules = standalone.game_for(game, folder, files)
    solve = edition(name).solve
    if not as_json:
        say("Every cell is well formed.")
    study = solve(rules) if solve else None
    home = file.parent if file else folder
    save = save or (home / HOUSE_FILE if home else None)
    if study and save:
        save.write_text(study.strategy, encoding="utf-8")
    if as_json:
        print_json(
            {"game": name, **(study.facts if study else {}), "saved": str(save) if study and save else None}
        )
    elif study:
        say(*study.sentences, *[f"The house's strategy is saved as {save}."] * bool(save))
