"""`courtside build`."""

import argparse
from pathlib import Path

from courtside.base.errors import InputError
from courtside.site.build import site_files, write_site


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="where to write the site")


def run(args: argparse.Namespace) -> None:
    try:
        files = site_files()
        write_site(args.folder, files)
    except OSError as error:
        raise InputError(f"{error.filename}: {error.strerror}") from None
    print(f"Wrote {len(files)} files, {sum(map(len, files.values())) / 1e6:.1f} MB, to {args.folder}")
