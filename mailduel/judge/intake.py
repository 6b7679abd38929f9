"""Step one of a run: new mail goes into the journal, before anything is made of it."""

import hashlib
from collections.abc import Iterable, Sequence
from pathlib import Path

from mailduel.judge.office import Office
from mailduel.judge.progress import Progress, batches
from mailduel.mail import arrival, folder, mime
from mailduel.mail.folder import Item
from mailduel.mail.letter import Letter, open_letter, unwrapped
from mailduel.model.times import DAY


def from_files(office: Office, path: Path, progress: Progress, only: Sequence[Path] = ()) -> None:
    files = only or folder.files_in(path, leave_out=office.folder)
    items = (item for file in progress(files, len(files), "Reading") for item in folder.read_file(file, path))
    for batch in batches(items):
        with office.db.atomic():
            journal(office, batch)


def from_mailbox(office: Office, since: int | None) -> None:
    """A batch and the cursor that passes it commit together, so a dropped connection loses nothing."""
    from mailduel.mail.imap import Cursor, open_mailbox

    settings = office.settings.imap
    assert settings
    key = f"imap {settings.user.lower()} {settings.host.lower()}"
    # A mailbox that takes over from another starts where that one was last read.
    known = office.db.get(key) or {
        "since": office.db.get("fetched") or office.db.get("created"),
        "cursors": {},
    }
    if since is not None:
        known = {"since": since, "cursors": {}}
    with open_mailbox(settings, office.folder) as mailbox:
        for name in mailbox.folders():
            old = Cursor(*known["cursors"].get(name, ()))
            for items, cursor in mailbox.new_mail(name, old, known["since"]):
                rebuilt = old.validity not in (0, cursor.validity)
                with office.db.atomic():
                    journal(
                        office,
                        [item for item in items if _is_for_league(office, item, known["since"], rebuilt)],
                    )
                    known["cursors"][name] = cursor
                    office.db.put(key, known)
    office.db.put("fetched", office.now)


def _is_for_league(office: Office, item: Item, since: int, rebuilt: bool) -> bool:
    """Rebuilding a mailbox can stamp years of old mail with today's date, but its own headers tell."""
    only_ours = office.settings.imap and office.settings.imap.only_to_league
    if not rebuilt and not only_ours:
        return True
    head = mime.parse_head(item.raw)
    recipients = " ".join(
        str(value) for name in ("To", "Cc", "Delivered-To") for value in head.get_all(name, [])
    )
    if only_ours and office.settings.league.address.lower() not in recipients.lower():
        return False
    written = arrival.written(head) if rebuilt else None
    return written is None or written > since - DAY


def journal(office: Office, items: Iterable[Item]) -> None:
    for item in items:
        # Files with nothing in them are all alike, but each is to be reported by its own name.
        named = item.source.encode() if item.error or not item.raw.strip() else b""
        digest = hashlib.sha256(named + item.error.encode() + item.raw).hexdigest()
        if office.journal.has_raw(digest):
            continue
        letters = [
            (part, letter, _identity(letter, digest)) for part, letter in enumerate(_letters(office, item))
        ]
        if not (new := [entry for entry in letters if not office.journal.has(entry[2])]):
            continue
        raw = office.journal.add_raw(digest, item.raw, item.size)
        for part, letter, identity in new:
            arrived = item.arrived or arrival.arrival(letter.forwarder or letter, office.zone, office.now)
            inner = part if letter.forwarder else None
            office.journal.add(
                identity, raw, inner, item.source, item.arrived is None, letter.sender, arrived, item.error
            )


def _letters(office: Office, item: Item) -> list[Letter]:
    try:
        return unwrapped(open_letter(item.raw, item.size), office.settings.league.official)
    except Exception:  # it is journalled all the same, and set aside with its error when its turn comes
        return [Letter()]


def _identity(letter: Letter, digest: str) -> str:
    return letter.identity() if letter.bodies or letter.message_id else digest
