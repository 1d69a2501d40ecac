"""What a game file may call Program People's cards."""

from controller.games.vocabulary import MOVES, Names, followed_by

CARD_NAMES: Names = {
    **MOVES,
    "forward 2": followed_by("2", MOVES["forward"]),
    "forward 3": followed_by("3", MOVES["forward"]),
    "u-turn": (
        "turn round, turn around",
        "umdrehen, wenden, kehrt",
        "demi-tour, faire demi-tour",
        "dietrofront, inversione",
        "media vuelta, dar la vuelta",
    ),
    "place": (
        "place token",
        "ablegen, legen, platzieren",
        "poser, pose, placer",
        "posa, posare, metti",
        "colocar, coloca, poner",
    ),
    "shoot": (
        "throw",
        "werfen, schießen",
        "lancer, lance, tirer",
        "lancia, lanciare, tira, spara",
        "lanzar, lanza, tirar, disparar",
    ),
}
