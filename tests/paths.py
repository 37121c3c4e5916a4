from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
SAVES = ROOT / "tests" / "saves"
