"""The dialog in which a plain list is typed, pasted or dropped, to be a deck or a random table."""

from collections.abc import Callable
from pathlib import Path

from skirmish.errors import Refusal
from skirmish.storage import plain_lists
from skirmish.storage.plain_lists import PlainList
from skirmish.tabletop.aids.editing import MAX_NAME_LENGTH, NamedAid, PutAid
from skirmish.text import capitalized
from skirmish.ui.art.palette import BAD, GOOD
from skirmish.ui.battle.commander import Commander
from skirmish.ui.toolkit.buttons import button
from skirmish.ui.toolkit.dialogs import Dialog
from skirmish.ui.toolkit.file_dialog import FileDialog
from skirmish.ui.toolkit.layout import Column
from skirmish.ui.toolkit.text_area import TextArea
from skirmish.ui.toolkit.text_field import TextField
from skirmish.ui.toolkit.ui import Ui


class ListDialog(Dialog):
    def __init__(
        self,
        commander: Commander,
        noun: str,
        hint: str,
        make: Callable[[PlainList, str], NamedAid],
        then: Callable[[str], object] = lambda name: None,
    ) -> None:
        """`make` turns a list and a name into the aid. `then` gets its name once it is added."""
        self._commander, self._noun, self._make, self._then = commander, noun, make, then
        self._name = TextField("Name", hint="Its name", longest=MAX_NAME_LENGTH, change=self._read)
        self._text = TextArea(
            "List", hint=hint, change=self._read, longest=plain_lists.MAX_LENGTH + 1
        )
        self._aid: NamedAid | None = None
        self._problem = ""

    def draw(self, ui: Ui) -> None:
        column = self.frame(ui, f"A new {self._noun}", 560, 400)
        self._name.draw(ui, column.take(36))
        foot, words = column.take_last(40), column.take_last(38)
        self._text.draw(ui, column.rest, autofocus=True)
        button(ui, foot.move_to(width=150), "Open a file", self._ask_file)
        self.draw_buttons(ui, Column(foot), "Add", self._add if self._aid else None)
        if aid := self._aid:
            ui.paragraph(words, f"{aid.name}: {aid.detail(self._commander.table)}", 13, GOOD)
        else:
            ui.paragraph(words, self._problem, 13, BAD)

    def dropped(self, path: Path) -> bool:
        self._text.set(plain_lists.list_text(path))
        self._name.set(self._name.text or path.stem[:MAX_NAME_LENGTH])
        self._read()
        return True

    def _ask_file(self) -> None:
        self.app.push(FileDialog("Open a list", plain_lists.SUFFIXES, self.dropped))

    def _read(self, changed: str = "") -> None:
        self._aid, self._problem = None, ""
        try:
            plain = plain_lists.read_list(self._text.text)
            name = self._name.text.strip() or plain.title[:MAX_NAME_LENGTH]
            self._aid = self._make(plain, name or capitalized(self._noun))
        except Refusal as refusal:
            self._problem = str(refusal) * bool(self._text.text.strip())

    def _add(self) -> None:
        if aid := self._aid:
            self._commander.apply(PutAid(aid))
            self.close_then(self._then, aid.name)
