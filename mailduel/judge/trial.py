"""Trying a league's templates on made-up mail, before a real one needs them."""

from collections.abc import Iterator

import msgspec

from mailduel.judge.office import Office
from mailduel.judge.post import shared_data
from mailduel.leagues import commands, endings, matches, postings, sheets, timers
from mailduel.model.duel import Draft, Json
from mailduel.model.errors import Refusal
from mailduel.model.requests import Request
from mailduel.model.text import did_you_mean


def samples(office: Office) -> Iterator[tuple[str, Json]]:
    """Each template with data such as it really gets, from a small league that is then thrown away."""
    kind, game = office.edition.league(), office.game
    league = kind(game, office.rules, office.zone, kind.state_type())
    league.now = league.horizon = office.now
    names = [f"Duelist {seat}" for seat in range(1, game.seats[0] + 1)]
    draft = Draft(dict(enumerate(game.example, 1)), setup=dict(game.example_setup))
    asks = [
        Request(
            sender=f"{seat}@example.org", names=tuple(names[seat:] + names[:seat]), draft=draft, proven=True
        )
        for seat in range(len(names))
    ]
    for request in reversed(asks):
        commands.decide(league, msgspec.structs.replace(request, verb="JOIN"))
    sheets.take_sheet(league, asks[0], draft)
    match = next(iter(league.state.matches.values()))
    matches.invite(league, match)
    timers.remind(league, match)
    for request in asks[1:]:
        sheets.take_sheet(league, request, draft)
    endings.fight_match(league, match)
    postings.post(league)
    for verb in ("HELP", "RULES", "CHECK"):
        commands.decide(league, msgspec.structs.replace(asks[0], verb=verb))
    league.reply(asks[0], "refusal", {"code": "no-sheet", "text": "No sheet was found.", "lost": True})
    for notice in league.notices:
        data = msgspec.json.decode(msgspec.json.encode(notice.data))
        yield (
            notice.template,
            shared_data(office) | data | ({"open": True} if notice.template == "receipt" else {}),
        )


def template_faults(office: Office) -> list[str]:
    templates, faults = office.templates, []
    known = {path.name for folder in templates.built_in for path in folder.iterdir()}
    own = [
        path
        for folder in templates.own
        if folder.is_dir()
        for path in sorted(folder.iterdir())
        if path.is_file()
    ]
    for path in own:
        if path.name not in known and (guess := did_you_mean(path.name.lower(), known)):
            faults.append(f"{path} is not the name of a template, so it is not used.{guess}")
    for name, data in samples(office):
        try:
            templates.mail(name, data)
        except Refusal as broken:
            faults.append(broken.text)
    return list(dict.fromkeys(faults))
