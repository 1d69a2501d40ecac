"""From a message to the function that carries it out, if its sender may."""

import inspect
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from typing import Any, TypeVar, get_type_hints

from pydantic import BaseModel, ConfigDict, ValidationError, create_model

from controller.core.errors import not_awaited, quoted
from controller.core.phrase import Phrase
from controller.web.client import Client, Role
from controller.web.console import Console
from controller.web.message import Message
from controller.web.questions import answers, command_name, open_questions
from controller.web.refusals import Code, Refusal

_Handler = TypeVar("_Handler", bound=Callable[..., Any])

SEATS = frozenset({Role.PLAYER, Role.FACILITATOR})


_CONTEXT = ("console", "client", "session", "self")
"""A handler's parameters that no message gives. `self` is the session, for a method of Session."""


@dataclass(frozen=True)
class Command:
    roles: Set[Role]
    handler: Callable[..., Any]
    context: list[str]
    """The names of the handler's first parameters, from `_CONTEXT`."""
    arguments: type[BaseModel]


def arguments_of(function: Callable[..., Any], after: int) -> type[BaseModel]:
    """A model that checks a message against the function's parameters, less the first so many."""
    hints = get_type_hints(function, include_extras=True)
    fields: dict[str, Any] = {
        it.name: (hints[it.name], ... if it.default is it.empty else it.default)
        for it in list(inspect.signature(function).parameters.values())[after:]
    }
    config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)
    return create_model(function.__name__, __config__=config, **fields)


COMMANDS: dict[str, Command] = {}
"""Those that every game has, by name."""


def open_to(roles: Set[Role]) -> Callable[[_Handler], _Handler]:
    """Register a handler. It takes what it needs of `_CONTEXT`, then the command's arguments."""

    def register(handler: _Handler) -> _Handler:
        context = [it for it in inspect.signature(handler).parameters if it in _CONTEXT]
        arguments = arguments_of(handler, after=len(context))
        COMMANDS[command_name(handler)] = Command(roles, handler, context, arguments)
        return handler

    return register


for_facilitator = open_to({Role.FACILITATOR})


def carry_out(
    commands: Mapping[str, Command], console: Console, client: Client, message: Message
) -> Any:
    """The command's result, or something to await for it."""
    if message.refusal:
        raise message.refusal
    name = message.fields.get("do")
    if not isinstance(name, str) or name not in commands:
        words = f"{quoted(str(name))} is not a command. See docs/reference/api.md."
        raise Refusal(Code.MALFORMED, words)
    command = commands[name]
    if client.role not in command.roles:
        raise Refusal(Code.FORBIDDEN, Phrase("This device may not do that."))
    given = {key: value for key, value in message.fields.items() if key not in ("id", "do")}
    question = given.pop("question", None) if name in answers() else None
    if question is not None and question != open_questions(console, client)[name]:
        raise not_awaited()
    try:
        arguments = command.arguments.model_validate(given)
    except ValidationError as error:
        first = error.errors()[0]
        where = quoted(".".join(map(str, first["loc"])))
        raise Refusal(Code.MALFORMED, f"{name}, {where}: {first['msg']}.") from None
    at_hand = {"console": console, "client": client}
    context = [at_hand.get(it) or console.session for it in command.context]
    return command.handler(*context, **dict(arguments))
