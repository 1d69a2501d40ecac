"""Movers that people move: a child on floor tiles, or a toy on a mat.

The command is announced, and the camera confirms tile and facing once they stand still. Someone
hidden is waited for, never guessed at. The facilitator's word always counts, and without a camera
it is all there is. Each stand on a tile also teaches the true size of their crown or cap.
"""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass

from calibration.mat import Mat
from calibration.print_scale import PrintScale
from controller.core.grid import Place
from controller.core.phrase import Phrase
from controller.core.tasks import first_of
from controller.motion.facilitator import Announcer, Occasion, Prompt, Steps
from controller.motion.faults import NeedsPerson
from controller.motion.sizing import CHILD_HEIGHTS_MM, TOY_HEIGHTS_MM, Instruction, Sizing, Verdict
from controller.motion.stance import Stance
from controller.motion.track import Track

# Guesses at children's pace; none has been timed.
_ARRIVED_S = 0.8
_MISTAKEN_S = 2.5  # longer than a pause in mid-move
_SECOND_THOUGHTS_S = 6.0
_THINKING_S = 8.0
_HIDDEN_S = 4.0
_HAND_OVER_S = 6.0
_UNATTENDED_S = 120.0
_LOOK_S = 0.25
_BUTTON_S = 2.0  # for a toy to carry out one button, with the pause after it
# Log-odds for the expected tile: even for a step just taken, high for someone who merely stands
# by, since every bystander is judged again after every move.
_STEP_ODDS = 0.5
_BYSTANDER_ODDS = 6.0
_PERHAPS_FROZEN = Phrase("If that is done, the camera's picture is frozen.")


@dataclass(frozen=True)
class WalkerRole:
    who: str
    """What people call them."""
    is_toy: bool
    facing_matters: bool
    needs_person: bool = True
    """Whether it takes a person to carry out their prompts."""


class Walker:
    def __init__(
        self,
        role: WalkerRole,
        mat: Mat,
        track: Track | None,
        announcer: Announcer,
        scale: PrintScale | None = None,
        floor: int = 0,
    ) -> None:
        self.role = role
        self.floor = floor
        self.on_wait: Callable[[Prompt | None], None] = lambda prompt: None
        """Hears each prompt that holds up the game, and None when it no longer does."""
        self._mat = mat
        self._track = track
        self._announcer = announcer
        heights_mm = TOY_HEIGHTS_MM if role.is_toy else CHILD_HEIGHTS_MM
        self._sizing = Sizing(scale, mat, heights_mm) if scale else None
        self._instruction = Instruction.NOTHING
        """What they have been told since the last stand that was learned from."""
        self._clock = asyncio.get_running_loop().time
        self._place: Place | None = None
        """Where they were last confirmed to be."""
        self._excused: Place | None = None
        """What the camera made of it when the facilitator overruled it."""
        self._last_prompt: Prompt | None = None
        self._handed_over_s: float | None = None

    def do_without_camera(self) -> None:
        self._track = None

    def is_astray(self, place: Place) -> bool:
        """Only on clear evidence: a bystander who is hidden or fidgets holds nobody up."""
        if not self._same(self._place, place):
            return True
        self._learn_while_waiting()
        verdict = self._judge(place, _MISTAKEN_S, _BYSTANDER_ODDS)
        if verdict is None:
            return False
        if self._excused and (verdict.place == self._excused or verdict.in_doubt):
            return False
        return not self._accepts(verdict, place)

    async def go_to(self, place: Place) -> None:
        if self._same(self._place, place):
            if not self.is_astray(place):
                return
            verdict = self._judge(place, _MISTAKEN_S, _BYSTANDER_ODDS)
            origin = verdict.place if verdict else None
            self._correct(place, verdict)
        else:
            self._learn_while_waiting()
            self._prompt(Occasion.COMMAND, place, origin := self._place)
        await self._await_arrival(place, origin)

    async def run_programme(self, buttons: tuple[str, ...], place: Place) -> None:
        """A toy pauses after each step, and may pass its goal, so it is judged only at the end."""
        origin = self._place
        self._prompt(Occasion.PROGRAMME, place, buttons=buttons)
        await self._await_arrival(place, origin, self._clock() + _BUTTON_S * len(buttons))

    async def come_on(self, place: Place) -> None:
        """Take a place that no command of the game leads to."""
        handed_over_s, self._handed_over_s = self._handed_over_s, None
        if handed_over_s is not None and self._last_prompt and self._last_prompt.place == place:
            await self._await_arrival(place, None, handed_over_s + _HAND_OVER_S)
            return
        if not self._same(self._place, place):
            self._place = None
        await self.go_to(place)

    def hand_over(self, place: Place) -> None:
        """All teams swap at once; `come_on` then waits for the new child."""
        if not self.role.is_toy:
            self._handed_over_s = self._clock()
            self._prompt(Occasion.HAND_OVER, place)

    def cancel_hand_over(self) -> None:
        """After an undo, a team that was still to swap is only called back to its tile."""
        if self._handed_over_s is not None:
            self._handed_over_s = self._place = None

    async def put_token(self, place: Place) -> None:
        """On the platform ahead. No camera sees a token, so only the facilitator's word counts."""
        if not self.role.needs_person:  # there is nobody to carry a token
            return
        prompt = Prompt(Occasion.TOKEN, self.role.who, place)
        self._announcer.announce(prompt)
        if self._announcer.present:
            self.on_wait(prompt)
            try:
                await self._announcer.vouch()
            finally:
                self.on_wait(None)

    def leave(self) -> None:
        if self._last_prompt and self._last_prompt.place:
            self._place = None
            self._prompt(Occasion.COMMAND, None)

    async def _await_arrival(
        self, place: Place, origin: Place | None, not_before_s: float = 0.0
    ) -> None:
        self._place = self._excused = None
        jobs = [self._vouched(place)] if self._announcer.present else []
        if self._track:
            jobs.append(self._watch(self._track, place, origin, not_before_s))
        if jobs:
            self.on_wait(self._last_prompt)
            try:
                await first_of(jobs)
            finally:
                self.on_wait(None)
        self._place = place

    async def _vouched(self, place: Place) -> None:
        await self._announcer.vouch()
        self._instruction = Instruction.VOUCHED
        self._excused = self._seen(place, _ARRIVED_S, _BYSTANDER_ODDS)

    async def _watch(
        self, track: Track, place: Place, origin: Place | None, not_before_s: float
    ) -> None:
        began_s = called_s = max(self._clock(), not_before_s)
        said_unseen: set[str | None] = set()
        reminded, running_s = False, began_s - self._clock()
        while self._announcer.present or self._clock() - began_s < _UNATTENDED_S:
            await track.next(_LOOK_S)
            if self._is_being_programmed(origin):
                called_s = max(called_s, self._clock() + running_s)
            waited_s = self._clock() - called_s
            if waited_s < _ARRIVED_S:
                continue
            if self._has_arrived(place, waited_s):
                self._learn(place, _ARRIVED_S, place)
                return
            if waited_s > _HIDDEN_S and not track.since(self._clock() - _HIDDEN_S):
                hitch = trouble.words if (trouble := track.camera_trouble()) else None
                if hitch not in said_unseen:
                    self.on_wait(self._prompt(Occasion.UNSEEN, place, hitch=hitch))
                said_unseen.add(hitch)
            elif waited_s > _MISTAKEN_S and (verdict := self._stands_wrongly(place)):
                stands = verdict.place
                # Someone who has not set off, or is still on the way in, has made no mistake.
                waiting = origin is None or self._same(stands, origin)
                if not waiting or waited_s > _THINKING_S:
                    if stands != origin:
                        prompt = self._correct(place, verdict)
                    elif reminded:  # with no steps, which a child who has moved would take again
                        prompt = self._prompt(Occasion.REMINDER, place, hitch=_PERHAPS_FROZEN)
                    else:
                        prompt = self._prompt(Occasion.REMINDER, place, verdict.sure_place)
                    self.on_wait(prompt)
                    origin, reminded, called_s = stands, stands == origin, self._clock()
        raise track.camera_trouble() or NeedsPerson(
            Phrase(
                "The camera has not seen {who} arrive on {cell}.",
                who=self.role.who,
                cell=place.cell,
            )
        )

    def _is_being_programmed(self, origin: Place | None) -> bool:
        """Children may take any time over a toy's buttons. Its run begins when it sets off."""
        if origin is None or not (self._last_prompt and self._last_prompt.buttons):
            return False
        is_there = self._seen(origin, _ARRIVED_S, _STEP_ODDS) == origin
        return is_there and origin != self._last_prompt.place

    def _has_arrived(self, place: Place, waited_s: float) -> bool:
        """A pause on the way must not be taken for a wrong size, so a new size takes longer."""
        verdict = self._judge(place, _ARRIVED_S, _STEP_ODDS)
        if verdict is None or not self._accepts(verdict, place):
            return False
        if self._instruction is Instruction.TILE_AGAIN:
            return waited_s > _SECOND_THOUGHTS_S  # staying put counts only if they had time to move
        if verdict.needs_new_size:
            return waited_s > _MISTAKEN_S and self._stance(_MISTAKEN_S) is not None
        return True

    def _stands_wrongly(self, place: Place) -> Verdict | None:
        verdict = self._judge(place, _MISTAKEN_S, _STEP_ODDS)
        if verdict is None or verdict.place != self._seen(place, _ARRIVED_S, _STEP_ODDS):
            return None
        return None if self._accepts(verdict, place) else verdict

    def _accepts(self, verdict: Verdict, place: Place) -> bool:
        return self._same(verdict.place, place) and not self._needs_naming(verdict)

    def _needs_naming(self, verdict: Verdict) -> bool:
        return verdict.in_doubt and self._instruction is not Instruction.TILE_AGAIN

    def _correct(self, place: Place, verdict: Verdict | None) -> Prompt:
        """Steps would send a child who is right to a wrong tile, so in doubt the tile is named."""
        if verdict and self._needs_naming(verdict):
            self._learn(place, _MISTAKEN_S, place)
            prompt = self._prompt(Occasion.REMINDER, place)
            self._instruction = Instruction.TILE_AGAIN
            return prompt
        stands = verdict.sure_place if verdict else None
        self._learn(place, _MISTAKEN_S, stands if stands and self._takes_steps else place)
        return self._prompt(Occasion.CORRECTION, place, stands)

    def _learn_while_waiting(self) -> None:
        """From a stand that was vouched for, or from a move of their own to the right tile."""
        if (place := self._place) is None:
            return
        if self._instruction is Instruction.VOUCHED:
            self._learn(place, _ARRIVED_S, place)
            return
        verdict = self._judge(place, _MISTAKEN_S, _BYSTANDER_ODDS)
        if verdict and verdict.needs_new_size and self._accepts(verdict, place):
            self._learn(place, _MISTAKEN_S, place)

    def _learn(self, expected: Place, for_s: float, taken_for: Place) -> None:
        if self._sizing and (stance := self._stance(for_s)):
            self._sizing.learn(stance, expected.cell, self._instruction, taken_for.cell)
            self._instruction = Instruction.NOTHING

    def _seen(self, expected: Place, for_s: float, odds: float) -> Place | None:
        verdict = self._judge(expected, for_s, odds)
        return verdict.place if verdict else None

    def _judge(self, expected: Place, for_s: float, odds: float) -> Verdict | None:
        """Where they have stood for the last `for_s`, if they were seen to."""
        if (stance := self._stance(for_s)) is None:
            return None
        if self._sizing:
            return self._sizing.judge(stance, expected, self._instruction, odds)
        return Verdict(stance.place(self._mat, expected, odds))

    def _stance(self, for_s: float) -> Stance | None:
        sightings = self._track.since(self._clock() - for_s) if self._track else []
        return Stance.of(sightings, for_s, self._mat.cell_mm)

    @property
    def _takes_steps(self) -> bool:
        return self.role.facing_matters and not self.role.is_toy

    def _same(self, one: Place | None, other: Place) -> bool:
        if one is None:
            return False
        return one == other if self.role.facing_matters else one.cell == other.cell

    def _prompt(
        self,
        occasion: Occasion,
        place: Place | None,
        origin: Place | None = None,
        hitch: str | None = None,
        buttons: tuple[str, ...] = (),
    ) -> Prompt:
        role, steps = self.role, None
        if origin and place and self._takes_steps:
            steps = Steps.between(origin, place)
        if occasion not in (Occasion.UNSEEN, Occasion.REMINDER):
            self._instruction = Instruction.STEPS if steps else Instruction.TILE
        prompt = Prompt(
            occasion,
            role.who,
            place,
            steps,
            role.facing_matters,
            role.is_toy,
            hitch,
            has_crown=self._track is not None,
            needs_person=role.needs_person,
            buttons=buttons,
        )
        self._last_prompt = prompt
        self._announcer.announce(prompt)
        return prompt
