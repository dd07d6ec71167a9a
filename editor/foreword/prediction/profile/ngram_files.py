"""The user's n-grams in every language, each in a file of its own."""

from collections.abc import Callable
from pathlib import Path

from foreword.prediction.profile.store import Store
from foreword.prediction.profile.user_ngrams import UserNgrams

_CURRENT, _WITHOUT_IMPORT = ".habits", ".without-import"
_NONE = UserNgrams()
Change = Callable[[UserNgrams], UserNgrams]


class NgramFiles:
    """A store for each language, and a twin of it that the last import has not touched.

    Every other change goes to both, so taking the import back loses nothing that was typed since.
    """

    def __init__(self, folder: Path | None, report: Callable[[str], None]) -> None:
        self._folder, self._report = folder, report
        # By file name. Replaced whole, for the threads that read it.
        self._stores: dict[str, Store[UserNgrams]] = {}
        self.sync()

    @property
    def has_import(self) -> bool:
        return bool(self._named(_WITHOUT_IMPORT))

    def of(self, language: str) -> UserNgrams:
        store = self._stores.get(language + _CURRENT)
        return store.value if store else _NONE

    def by_language(self) -> dict[str, UserNgrams]:
        return {code: store.value for code, store in self._named(_CURRENT).items()}

    def sync(self) -> None:
        for suffix in (_CURRENT, _WITHOUT_IMPORT):
            for path in self._folder.glob(f"*{suffix}") if self._folder else ():
                self._store(path.name)
        for store in self._stores.values():
            store.sync()
        self._stores = {name: store for name, store in self._stores.items() if store.exists}

    def change(self, language: str, change: Change, is_import: bool = False) -> None:
        self.sync()
        current, twin = self._store(language + _CURRENT), language + _WITHOUT_IMPORT
        if is_import and twin not in self._stores:
            self._put(self._store(twin), current.value)
        elif not is_import and twin in self._stores:
            self._stores[twin].change(change)
        current.change(lambda old: change(old).prepared())

    def change_all(self, change: Change) -> None:
        self.sync()
        for store in self._stores.values():
            store.change(change)

    def drop_unsaved(self) -> None:
        for store in self._stores.values():
            store.drop_unsaved()

    def keep_import(self) -> None:
        self.sync()
        for twin in self._named(_WITHOUT_IMPORT).values():
            twin.remove()
        self.sync()

    def take_back_import(self) -> None:
        self.sync()
        for language, twin in self._named(_WITHOUT_IMPORT).items():
            self._put(self._store(language + _CURRENT), twin.value)
        self.keep_import()

    @staticmethod
    def _put(store: Store[UserNgrams], value: UserNgrams) -> None:
        store.change(lambda _: value)

    def _named(self, suffix: str) -> dict[str, Store[UserNgrams]]:
        stores = self._stores.items()
        return {name.removesuffix(suffix): store for name, store in stores if name.endswith(suffix)}

    def _store(self, name: str) -> Store[UserNgrams]:
        if name not in self._stores:
            path = self._folder and self._folder / name
            self._stores = self._stores | {name: Store(UserNgrams, path, self._report)}
        return self._stores[name]
