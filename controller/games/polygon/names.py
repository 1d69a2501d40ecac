"""What a game file may call Polygon's blocks and events. The first German and French names of most
blocks are those printed in the rulebook."""

from controller.games.vocabulary import MOVES, Names, followed_by

_UNLOAD = (
    "drop",
    "abladen, ausladen, entladen",
    "décharger, décharge, déposer",
    "scarica, scaricare",
    "descargar, descarga",
)

BLOCK_NAMES: Names = {
    **MOVES,
    "wait": (
        "pause",
        "warte, warten",
        "attendre, attends",
        "aspetta, aspettare, attendi",
        "esperar, espera",
    ),
    "collect": (
        "pick up",
        "einsammeln, sammeln, aufheben",
        "collecter, collecte, ramasser, ramasse",
        "raccogli, raccogliere",
        "recoger, recoge",
    ),
    "unload": _UNLOAD,
    **{f"unload {bay}": followed_by(bay, _UNLOAD) for bay in "abc"},
    "laser": (
        "fire laser",
        "laser abfeuern, schießen",
        "lancer laser, tirer",
        "spara laser, spara",
        "disparar láser, disparar",
    ),
    "alpha": (
        "start alpha",
        "starte alpha, alpha starten",
        "lancer alpha",
        "alfa, avvia alfa",
        "iniciar alfa",
    ),
    "beta": (
        "start beta",
        "starte beta, beta starten",
        "lancer bêta",
        "avvia beta",
        "iniciar beta",
    ),
}

SENSOR_NAMES: Names = {
    "object-under": (
        "object under robot",
        "Gegenstand darunter, Objekt unter Roboter",
        "objet dessous, objet sous le robot",
        "oggetto sotto, oggetto sotto il robot",
        "objeto debajo, objeto bajo el robot",
    ),
    "obstacle-ahead": (
        "obstacle in front, obstacle right in front of robot",
        "Hindernis voraus, Hindernis vorne",
        "obstacle devant",
        "ostacolo davanti",
        "obstáculo delante",
    ),
    "opponent-ahead": (
        "robot ahead, opponent right in front of robot",
        "Gegner voraus, Gegner vorne, Roboter voraus",
        "adversaire devant, robot devant",
        "avversario davanti, robot davanti",
        "rival delante, oponente delante, robot delante",
    ),
    "opponent-behind": (
        "robot behind, opponent right behind robot",
        "Gegner dahinter, Gegner hinten, Roboter dahinter",
        "adversaire derrière, robot derrière",
        "avversario dietro, robot dietro",
        "rival detrás, oponente detrás, robot detrás",
    ),
    "opponent-in-view": (
        "robot in view, opponent in field of view",
        "Gegner in Sicht, Roboter in Sicht",
        "adversaire en vue, robot en vue",
        "avversario in vista, robot in vista",
        "rival a la vista, oponente a la vista, robot a la vista",
    ),
}
