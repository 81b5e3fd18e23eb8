"""Currying: with its data a stage runs, and with settings alone it waits."""

import inspect
import reprlib
from collections.abc import Callable
from dataclasses import fields
from functools import cache, partial
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, overload

import numpy as np
from toolz import curry

from woffle._core.texts import Texts, as_texts

__all__ = ["Frozen", "Stage", "freeze", "learns", "pipe", "stage", "stage_with_texts"]

Settings = ParamSpec("Settings")
Data = TypeVar("Data", contravariant=True)
Result = TypeVar("Result", covariant=True)
A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")
D = TypeVar("D")
E = TypeVar("E")
F = TypeVar("F")


class Stage(Protocol[Data, Settings, Result]):
    """What the type checker sees of a curried function."""

    @overload
    def __call__(
        self, data: Data, /, *args: Settings.args, **kwargs: Settings.kwargs
    ) -> Result: ...
    @overload
    def __call__(
        self, *args: Settings.args, **kwargs: Settings.kwargs
    ) -> Callable[[Data], Result]: ...


class StageWithTexts(Protocol[Data, Settings, Result]):
    """What the type checker sees of a stage such as `label`, which takes the texts first."""

    @overload
    def __call__(
        self, texts: Texts, data: Data, /, *args: Settings.args, **kwargs: Settings.kwargs
    ) -> Result: ...
    @overload
    def __call__(
        self, texts: Texts, /, *args: Settings.args, **kwargs: Settings.kwargs
    ) -> Callable[[Data], Result]: ...
    @overload
    def __call__(
        self, *args: Settings.args, **kwargs: Settings.kwargs
    ) -> Callable[[Texts, Data], Result]: ...


@cache
def _arity(function: Callable[..., Any]) -> int:
    """Count a function's data: the parameters before its `/`, and at least the first."""
    kinds = [parameter.kind for parameter in inspect.signature(function).parameters.values()]
    return max(1, kinds.count(inspect.Parameter.POSITIONAL_ONLY))


class Curried(curry):  # type: ignore[misc]
    """A `toolz.curry` that waits for data alone, so that it never swallows a `TypeError`."""

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        if len(self.args) + len(args) >= _arity(self.func):
            return self._partial(*args, **kwargs)
        settings = list(inspect.signature(self.func).parameters)[_arity(self.func) :]
        for name in kwargs:
            if name not in settings:
                valid = ", ".join(settings) or "no settings"
                raise TypeError(f"{self.__name__} has no setting {name!r}; it takes {valid}")
        return self.bind(*args, **kwargs)

    def __repr__(self) -> str:
        data = map(reprlib.repr, self.args)
        settings = (f"{name}={value!r}" for name, value in self.keywords.items())
        bound = ", ".join([*data, *settings])
        return f"{self.__name__}({bound})" if bound else str(self.__name__)


def stage(function: Callable[Concatenate[A, Settings], B]) -> Stage[A, Settings, B]:
    """Make a stage of a function that takes its data first, and has a default for each setting.

    >>> @stage
    ... def shorten(texts, /, length=3):
    ...     return [text[:length] for text in texts]
    >>> shorten(length=2)
    shorten(length=2)
    >>> pipe(["steel"], shorten(length=2))
    ['st']
    """
    return cast("Stage[A, Settings, B]", Curried(function))


class Frozen:
    """What a stage that learns gives: a frozen dataclass that works row by row when it is called.

    A codebook can hold one whose fields are numbers, strings, arrays, plain collections of those,
    or other frozen dataclasses of this kind. Any other function is recorded by its name.
    """

    def __getstate__(self) -> dict[str, Any]:
        """Pickle what was learned, and none of what has been cached since."""
        return {field.name: getattr(self, field.name) for field in fields(cast("Any", self))}


def learns(learned: Any) -> Callable[[A], A]:
    """Mark a function as the way that a stage learns. It takes that stage's data and settings."""

    def mark(learner: A) -> A:
        learned.func.learner = learner
        return learner

    return mark


def freeze(function: Callable[[A], B], data: A, /) -> Callable[[A], B]:
    """Give a stage as it is once it has learned from `data`; most have nothing to learn."""
    learner = getattr(getattr(function, "func", None), "learner", None)
    return learner(data, **getattr(function, "keywords", {})) if learner else function


def arity(function: Callable[..., Any]) -> int:
    """Count the arguments that a stage, or any function, still needs."""
    if isinstance(function, Curried):
        return _arity(function.func) - len(function.args)
    parameters = inspect.signature(function).parameters.values()
    return sum(p.default is p.empty and p.kind <= p.POSITIONAL_OR_KEYWORD for p in parameters)


def configured(function: Callable[..., B], /, **settings: Any) -> Callable[..., B]:
    """Give a stage, or any function, those of some settings that are not None."""
    if not callable(function):
        raise TypeError(f"{function!r} is not a stage; give one, or any function")
    return partial(function, **{key: value for key, value in settings.items() if value is not None})


class _TextsFirst(Curried):
    """A stage that keeps its texts as a list while it waits, and refuses numbers in their place."""

    def bind(self, *args: Any, **kwargs: Any) -> Any:
        if args and isinstance(args[0], np.ndarray) and args[0].dtype.kind in "iuf":
            name = self.__name__
            raise TypeError(f"{name} got numbers and no texts; in a pipe, write {name}(texts)")
        return super().bind(*map(as_texts, args), **kwargs)


def stage_with_texts(
    function: Callable[Concatenate[Texts, A, Settings], B],
) -> StageWithTexts[A, Settings, B]:
    """Make a stage of a function that takes the texts, and then what the pipe has made of them."""
    return cast("StageWithTexts[A, Settings, B]", _TextsFirst(function))


if TYPE_CHECKING:
    To = Callable[[A], B]

    @overload
    def pipe(data: A, a: To[A, B], /) -> B: ...
    @overload
    def pipe(data: A, a: To[A, B], b: To[B, C], /) -> C: ...
    @overload
    def pipe(data: A, a: To[A, B], b: To[B, C], c: To[C, D], /) -> D: ...
    @overload
    def pipe(data: A, a: To[A, B], b: To[B, C], c: To[C, D], d: To[D, E], /) -> E: ...
    @overload
    def pipe(data: A, a: To[A, B], b: To[B, C], c: To[C, D], d: To[D, E], e: To[E, F], /) -> F: ...
    @overload
    def pipe(
        data: A,
        a: To[A, B],
        b: To[B, C],
        c: To[C, D],
        d: To[D, E],
        e: To[E, F],
        f: To[F, Any],
        /,
        *rest: To[Any, Any],
    ) -> Any: ...
    def pipe(data: Any, /, *stages: Any) -> Any: ...
else:
    from toolz import pipe
