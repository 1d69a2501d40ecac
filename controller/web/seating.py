"""Who may come in, and which device has which seat."""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from controller.core.errors import RuleError
from controller.core.phrase import Phrase
from controller.web.rate_limiter import RateLimiter
from controller.web.refusals import Code, Refusal

_LETTERS = "BCDFGHJKLMNPRSTVWXZ"  # no vowels, so that a code is never a word
_CODE_LETTERS = 6
_GUESSES, _GUESSES_PER_S = 10, 1 / 60
_MOST_TOKENS = 1000


class Seating:
    def __init__(self) -> None:
        self.code = "".join(secrets.choice(_LETTERS) for _ in range(_CODE_LETTERS))
        self._seats: dict[str, str | None] = {}
        """By the token's digest, which is safe to save. With no seat a device may still watch."""
        self._carried: dict[str, str] = {}
        """Seats from before this game, by digest. Each is held only while its device is connected,
        until that device shows that it is awake."""
        self._guesses: dict[str, RateLimiter] = defaultdict(
            lambda: RateLimiter(_GUESSES, _GUESSES_PER_S)
        )

    def seat_of(self, token: str | None) -> str | None:
        return self._seats.get(digest_of(token)) if token else None

    @property
    def seats(self) -> dict[str, str]:
        """Those that are taken, or that a device would get back, by digest."""
        return self._carried | {digest: seat for seat, digest in self.holders.items()}

    @property
    def holders(self) -> dict[str, str]:
        """The digest that has each taken seat."""
        return {seat: digest for digest, seat in self._seats.items() if seat is not None}

    def expect(self, code: str, digests: Collection[str]) -> None:
        """Let the devices of an interrupted game in again, to watch until it is continued."""
        self.code = code
        self._seats |= dict.fromkeys(digests)

    def carry_over(self, people: Collection[str], saved: Mapping[str, str]) -> None:
        """A game begins. If it is continued, the seats that were `saved` with it come first."""
        others = {digest: it for digest, it in self.seats.items() if it not in saved.values()}
        self._carried = {digest: it for digest, it in {**others, **saved}.items() if it in people}
        self._seats = dict.fromkeys(self._seats)

    def follow(self, connected: Iterable[str | None]) -> None:
        """Call it with the connections' tokens whenever those may have changed."""
        if self._carried:
            present = {digest_of(token) for token in connected if token}
            for digest, seat in self._carried.items():
                self._seats[digest] = seat if digest in present else None

    def confirm(self, token: str | None) -> None:
        """This device is awake, so it keeps its seat for the whole game."""
        if token and self.seat_of(token):
            self._carried.pop(digest_of(token), None)

    def check_code(self, code: str, address: str) -> None:
        guesses = self._guesses[address]
        if guesses.is_spent:
            raise Refusal(Code.TOO_FAST, Phrase("Too many wrong codes. Wait a minute."))
        if not secrets.compare_digest(ascii(code.strip().upper()), ascii(self.code)):
            guesses.spend()
            raise Refusal(Code.FORBIDDEN, Phrase("That is not the code. Look at the big screen."))

    def knows(self, token: str) -> bool:
        return digest_of(token) in self._seats

    def claim(self, seat: str, token: str | None) -> str:
        """For the device with this token, or else with a new one, which is returned."""
        if seat in self.holders:
            raise RuleError(
                Phrase("Somebody is already playing as {player}. Choose another.", player=seat)
            )
        if len(self._seats) >= _MOST_TOKENS:
            del self._seats[next(digest for digest, it in self._seats.items() if it is None)]
        self.free(seat)
        token = token or new_token()
        self._seats[digest_of(token)] = seat
        return token

    def free_all(self) -> None:
        self._seats, self._carried = dict.fromkeys(self._seats), {}

    def free(self, seat: str) -> None:
        self._seats = {digest: None if it == seat else it for digest, it in self._seats.items()}
        self._carried = {digest: it for digest, it in self._carried.items() if it != seat}


def new_token() -> str:
    return secrets.token_urlsafe(18)


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
