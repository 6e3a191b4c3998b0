"""How many proof questions has a student seen before? `python -m exams.repeats 1000`"""

import argparse
from random import Random
from statistics import mean

from exams.blueprint import Blueprint
from exams.kind import Kind
from exams.paper import choose
from exams.problem import draw_proofs
from exams.text import Block, blocks

PAPERS = 10  # so many are seen, and so many are then sat
TRIALS = 200  # students, whose shares are averaged


def proof_questions(blueprint: Blueprint, seed: int) -> list[tuple[Kind, Block]]:
    """Without their numbers: a proof with another constant is the same proof."""
    found = []
    for kind in choose(blueprint, seed):
        always = [block for block in blocks(kind.text) if block.role == "argue"]
        found += [(kind, block) for block in always + draw_proofs(kind, seed, blueprint.chapters)]
    return found


def repeat_rate(blueprint: Blueprint, rng: Random, trials: int = TRIALS) -> float:
    def questions_of_new_papers() -> list[tuple[Kind, Block]]:
        seeds = [rng.getrandbits(64) for _ in range(PAPERS)]
        return [question for seed in seeds for question in proof_questions(blueprint, seed)]

    shares = []
    for _ in range(trials):
        seen = set(questions_of_new_papers())
        shares.append(mean(question in seen for question in questions_of_new_papers()))
    return mean(shares)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m exams.repeats", description=__doc__)
    parser.add_argument("seed", type=int, help="chooses the papers")
    rng = Random(parser.parse_args().seed)
    for name, blueprint in {
        "the usual paper": Blueprint(),
        "with Part IV": Blueprint(part_four=True),
        "chapters 1, 2, 3, 6, 7": Blueprint(chapters=(1, 2, 3, 6, 7)),
    }.items():
        print(f"{name}: {repeat_rate(blueprint, rng):.0%}")


if __name__ == "__main__":
    main()
