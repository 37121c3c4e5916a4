"""Train a network for `strong` from a seed, export it and measure it."""

import argparse
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

from training.recipe import Plan

ROOT = Path(__file__).parent.parent


def measure(weights: Path, climbs: int) -> int:
    """The published measures, one on each core."""

    def run(module: str, *flags: str) -> subprocess.CompletedProcess[str]:
        command = [sys.executable, "-m", f"benchmarks.{module}", "--weights", str(weights.resolve()), *flags]
        return subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, text=True)

    with ThreadPoolExecutor() as pool:
        strength = pool.submit(run, "blacktop_strength")
        climb = pool.submit(run, "blacktop_climb", "--batched", f"--climbs={climbs}")
    report = strength.result().stdout + climb.result().stdout
    weights.with_name("measures.txt").write_text(report, encoding="utf-8")
    print(report, end="")
    return strength.result().returncode or climb.result().returncode


def _count(text: str) -> int:
    if not text.isdecimal():
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(text)


def main() -> int:
    usual = Plan()
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("folder", type=Path, help="for the checkpoint, the weights and their measures")
    parser.add_argument("--seed", type=_count, default=usual.seed)
    parser.add_argument("--steps", type=_count, default=usual.steps)
    parser.add_argument("--climbs", type=_count, default=3, help="to measure it by; 0 measures nothing")
    args = parser.parse_args()
    if not args.steps:
        parser.error("--steps must be at least 1")
    if not (find_spec("jax") and find_spec("optax")):
        parser.error('training needs JAX and Optax: pip install -e ".[training]"')
    from training.train import train

    try:
        weights = train(Plan(args.seed, args.steps), args.folder)
    except KeyboardInterrupt:
        print("\nStopped. The same command goes on from the last checkpoint.", file=sys.stderr)
        return 130
    print(f"The weights are in {weights}", flush=True)
    return measure(weights, args.climbs) if args.climbs else 0


if __name__ == "__main__":
    raise SystemExit(main())
