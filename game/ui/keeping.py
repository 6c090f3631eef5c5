"""What every editor does to keep a player's work: a draft at each change, saving, and leaving."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial
from typing import Any, Generic, TypeVar

from game.engine.text import count, typed
from game.storage.documents import Clash, Document
from game.storage.saves.drafts import DraftWriter, Recovered
from game.tiled.art import Art
from game.ui.app import App
from game.ui.kit.controls import Callback

T = TypeVar("T")
W = TypeVar("W")
TROUBLE_SECONDS = 9
_MOST_NAMED = 8


def save_document(app: App, document: Document[T], value: T, then: Callable[[T], object]) -> None:
    """`then` gets the value as it was saved. If that would replace other work, the player decides."""

    def settle(save: Callable[[], object]) -> None:
        try:
            save()
        except Clash as clash:
            answers: dict[str, Callback] = {
                "Keep both": lambda: then(document.save_copy(value)),
                "Replace": partial(settle, partial(document.replace, value, clash)),
            }
            advice = "Keep both saves this one with a number after its name. Replace loses the other."
            app.ask(f"Keep both {document.kind.noun}s?", f"{typed(str(clash))} {advice}", answers)
        else:
            then(value)

    settle(partial(document.save, value))


def once_pictures_named(app: App, art: Art | None, then: Callback) -> None:
    """A map from a stranger can name any picture on this computer, so none is copied unasked."""
    if not (art and art.outside):
        then()
        return
    files = [*map(typed, art.outside[:_MOST_NAMED]), *(["…"] if art.outside[_MOST_NAMED:] else [])]
    question = f"This map shows {count(len(art.outside), 'picture')} from outside its own folder:"
    advice = "Whoever gets what you are about to save will see that too."
    app.ask("Copy from outside the map’s folder?", "\n".join((question, *files, advice)), {"Copy": then})


class Keeper(Generic[T, W]):
    """For one document in one editor. W is the work as the editor holds it; `pack` makes it storable."""

    def __init__(
        self,
        app: App,
        document: Document[T],
        recovered: Recovered | None = None,
        pack: Callable[[W], object] = lambda work: work,
    ) -> None:
        self._app, self.document, self._pack = app, document, pack
        self._writer = DraftWriter(document.kind.noun, recovered.entry if recovered else None)
        self._name, self._work = "", list[W]()
        """What the draft holds, if there is one."""
        self._done = False

    def captioned(self, caption: str) -> str:
        return f"{caption} · not saved" if self._work else caption

    def follow(self, name: str, unsaved: W | None) -> None:
        """Call it in every frame, and when the editor closes."""
        work = [] if unsaved is None else [unsaved]
        if work != self._work and not self._done:
            self._name, self._work = name, work
            self._write(put_aside=False)
        if trouble := self._writer.trouble():
            self._app.toast(typed(trouble), TROUBLE_SECONDS)

    def _write(self, put_aside: bool) -> None:
        if self._work:
            work = partial(self._pack, self._work[0])
            self._writer.keep(self._name, self.document.origin, work, put_aside)
        else:
            self._writer.discard()

    def save(self, value: T, then: Callable[[T], object], copy: Document[T] | None = None) -> None:
        """With a `copy`, the work goes on in that once it is saved."""
        document = copy or self.document

        def saved(value: T) -> None:
            self.document, self._work = document, []
            self._writer.discard()
            then(value)

        save_document(self._app, document, value, saved)

    def leave(self, save: Callable[[Callback], object] | None, then: Callback) -> None:
        """Asks first, if there is unsaved work. Without `save`, that work cannot be saved as it stands."""

        def go() -> None:
            self.close()
            then()

        def put_aside() -> None:
            self._write(put_aside=True)
            self.secure()
            self._app.toast("It is kept under Unsaved work, on the menu.")
            go()

        def discard() -> None:
            self._writer.discard()
            go()

        if not self._work:
            go()
            return
        noun = self.document.kind.noun
        answers: dict[str, Callback] = {"Save": partial(save, go)} if save else {}
        answers |= {"Keep for later": put_aside, "Discard": discard}
        cause = "" if save else " It cannot be saved until what is wrong with it is mended."
        self._app.ask(
            f"Save this {noun}?" if save else f"Keep this {noun}?",
            f"It has changes that are not saved.{cause}",
            answers,
        )

    def secure(self) -> None:
        """Raises a UserError if the draft is not on the disk."""
        self._writer.secure()

    def close(self) -> None:
        """Whatever is unsaved stays as a draft."""
        if not self._done:
            self._done = True
            self._writer.close()


class KeepsWork(ABC):
    """For an editor's screen: its draft is brought up to date before it is secured or closed."""

    _keeper: Keeper[Any, Any]

    @abstractmethod
    def _follow(self) -> None:
        """Tells the keeper what is unsaved."""

    def secure(self) -> None:
        self._follow()
        self._keeper.secure()

    def closed(self) -> None:
        self._follow()
        self._keeper.close()
