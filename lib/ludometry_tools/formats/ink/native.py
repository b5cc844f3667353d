"""The ctypes binding to bink, with the calls made at every choice written out for speed."""

from collections.abc import Callable
from ctypes import byref, c_bool, c_char_p, c_float, c_int, c_int32, c_size_t, c_void_p
from typing import Any

import psutil
from bink import LIB, _ffi
from bink.story import _EXTERNAL_FUNCTION, Story

SLICE_MILLISECONDS = 5.0
_READERS: dict[int, tuple[Any, Any]] = {
    _ffi.BINK_VALUE_BOOL: (LIB.bink_value_get_bool, c_bool()),
    _ffi.BINK_VALUE_INT: (LIB.bink_value_get_int, c_int32()),
    _ffi.BINK_VALUE_FLOAT: (LIB.bink_value_get_float, c_float()),
}
_MAKERS = {bool: LIB.bink_value_new_bool, int: LIB.bink_value_new_int}


class Native(Story):  # type: ignore[misc]
    """A bink story whose calls share their out-parameters, where bink's allocate them each time."""

    def __init__(self, program: str) -> None:
        super().__init__(program)
        self._flag = c_bool()
        self._text = c_char_p()
        self._error = c_char_p()
        self._list, self._length = c_void_p(), c_size_t()
        self._to_flag = byref(self._flag)
        self._to_text = byref(self._text)
        self._to_error = byref(self._error)

    def _failure(self) -> RuntimeError:
        message = (self._error.value or b"no reason given").decode("utf-8", "replace")
        LIB.bink_cstring_free(self._error)
        self._error.value = None
        return RuntimeError(message)

    def _taken(self) -> bytes:
        text = self._text.value
        LIB.bink_cstring_free(self._text)
        return text or b""

    def play_line(self, milliseconds: float = SLICE_MILLISECONDS) -> str | None:
        """The next line, or None if it is still unfinished after a short slice of time."""
        story, error = self._story, self._to_error
        if LIB.bink_story_continue_async(story, milliseconds, self._to_flag, error):
            raise self._failure()
        if not self._flag.value:
            return None
        if LIB.bink_story_get_current_text(story, self._to_text, error):
            raise self._failure()
        return self._taken().decode()

    @staticmethod
    def memory() -> int:
        """The bytes that this process holds, since bink keeps no count of its own."""
        return int(psutil.Process().memory_info().rss)

    def can_continue(self) -> bool:
        if LIB.bink_story_can_continue(self._story, self._to_flag, self._to_error):
            raise self._failure()
        return self._flag.value

    def choose_choice_index(self, index: int) -> None:
        if LIB.bink_story_choose_choice_index(self._story, index, self._to_error):
            raise self._failure()

    def menu(self) -> list[str]:
        """The text of each choice on offer."""
        choices = self._list
        error = self._to_error
        texts = []
        if LIB.bink_story_get_current_choices(self._story, choices, self._length, error):
            raise self._failure()
        try:
            for index in range(self._length.value):
                if LIB.bink_choices_get_text(choices, index, self._to_text, error):
                    raise self._failure()
                texts.append(self._taken().decode())
        finally:
            LIB.bink_choices_free(choices)
        return texts

    def bind(self, name: str, count: int, answer: Callable[..., Any], in_string: bool) -> None:
        """Answer an external function that has no effects. An answer of None is `void`."""
        value = c_void_p()
        kind = c_int()
        error = self._to_error
        to_value, to_kind = byref(value), byref(kind)

        def argument(given: Any, index: int) -> Any:
            if LIB.bink_fun_args_get(given, index, to_value, error):
                return self._failure()
            found: Any = None  # a divert
            if LIB.bink_value_get_kind(value, to_kind, error):
                self._failure()
            elif kind.value == _ffi.BINK_VALUE_STRING:
                LIB.bink_value_get_string(value, self._to_text, error)
                found = self._taken().decode()
            elif kind.value in _READERS:
                read, into = _READERS[kind.value]
                read(value, byref(into), error)
                found = into.value
            LIB.bink_value_free(value)
            return found

        def called(_name: Any, given: Any, _data: Any) -> int | None:
            result = answer(*[argument(given, index) for index in range(count)])
            if result is None:
                return None
            if isinstance(result, str):
                LIB.bink_value_new_string(result.encode(), to_value, error)
            else:
                _MAKERS[type(result)](result, to_value, error)
            return value.value

        self._callbacks.append(callback := _EXTERNAL_FUNCTION(called))
        # bink has this the wrong way round: it refuses, in a string, just those that are safe.
        bind = LIB.bink_bind_external_function_with_options
        if bind(self._story, name.encode(), callback, None, not in_string, error):
            raise self._failure()
