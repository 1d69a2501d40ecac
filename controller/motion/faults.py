"""Why the robots cannot go on. Each message is a sentence that a child can act on."""


class NeedsPerson(Exception):
    """The robots cannot mend this by themselves."""


class InTheWay(NeedsPerson):
    """A path is not clear. Putting every robot back on its cell may mend it."""


class Disconnected(NeedsPerson):
    def __init__(self, name: str, cause: Exception) -> None:
        super().__init__(f"The link to {name} is lost. {cause}")
