"""Classroom 50 runs this in the student's checkout, and reads result.json afterwards."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
GRADED = (0, 1, 4)


def grade(flags: list[str], variables: dict[str, str]) -> None:
    """Ends the script if there is no grade, so that a fault is an error and not a zero."""
    seed = (HERE / "seed.txt").read_text().strip()
    command = [str(HERE / "grader"), "run", ".", "--suite", str(HERE / "suite"), "--seed", seed]
    done = subprocess.run(command + flags, env=os.environ | variables, check=False)
    if done.returncode not in GRADED:
        sys.exit(f"The grader failed with exit code {done.returncode}. This is not a score.")


def as_test(item: dict[str, Any]) -> dict[str, Any]:
    """Classroom 50 takes whole numbers only, so points are given in hundredths."""
    suffix = " (awaiting review)" if item["status"] == "review" else ""
    return {
        "test-name": (item["title"] or item["id"]) + suffix,
        "passed": item["status"] == "pass",
        "score": round(item["score"] * 100),
        "max-score": round(item["max"] * 100),
    }


def result_of(report: dict[str, Any]) -> dict[str, Any]:
    """The runner adds the owner and the kind of assignment. No score may pass its maximum."""
    counted = [item for item in report["items"] if item["status"] != "skipped" and not item["extra"]]
    tests = [as_test(item) for item in counted]
    return {
        "schema": "classroom50/result/v1",
        "classroom": os.environ["CLASSROOM"],
        "assignment": os.environ["ASSIGNMENT"],
        "submission": os.environ["SUBMISSION_TAG"],
        "commit": os.environ["COMMIT_URL"],
        "release": os.environ["RELEASE_URL"],
        "review": os.environ.get("REVIEW_URL") or os.environ["COMMIT_URL"],
        "datetime": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "score": sum(test["score"] for test in tests),
        "max-score": sum(test["max-score"] for test in tests),
        "tests": tests,
    }


def main() -> None:
    result, body = Path("result.json"), Path("release-body.md")
    # Whatever the student committed under these names, a link included, makes way.
    result.unlink(missing_ok=True)
    body.unlink(missing_ok=True)
    (HERE / "grader").chmod(0o755)
    with tempfile.TemporaryDirectory() as scratch:
        report, summary = Path(scratch, "report.json"), Path(scratch, "summary.md")
        grade(["--output", str(report)], {})
        grade(["--format", "github"], {"GITHUB_STEP_SUMMARY": str(summary), "GITHUB_OUTPUT": ""})
        body.write_bytes(summary.read_bytes())
        result.write_text(json.dumps(result_of(json.loads(report.read_bytes())), indent=2))


if __name__ == "__main__":
    main()
