"""The bench's 14-block games, with MuJoCo's bodies in place of the simulator's own.

python -m tests.tools.rigid_games 900 20 --floor carpet
"""

import argparse

from controller.bench import starts
from controller.cli.bench import describe
from drivers.registry import MODELS
from tests.support.rigid_body import FLOORS, on_floor


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("first_seed", type=int)
    parser.add_argument("seeds", type=int)
    parser.add_argument("--floor", choices=FLOORS, default="paper")
    parser.add_argument("--model", choices=MODELS, default="mbot")
    options = parser.parse_args()
    seeds = range(options.first_seed, options.first_seed + options.seeds)
    for figure in starts.games(seeds, on_floor(options.floor), options.model):
        print(describe(figure), flush=True)


if __name__ == "__main__":
    main()
